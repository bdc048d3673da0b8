// Models with records, lists, optional values, strings, time and rejections. Their types nest, which those of the
// general generator do not.
#include <algorithm>
#include <optional>

#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

struct Form {
  enum class Kind { boolean, small, level, id, string, time, integer, record, list, set, optional };

  Kind kind = Kind::boolean;
  std::string text;
  std::vector<Form> parts;

  bool is_number() const { return kind == Kind::small || kind == Kind::time || kind == Kind::integer; }
  bool is_ordered() const { return is_number() || kind == Kind::level; }
  bool is_collection() const { return kind == Kind::list || kind == Kind::set; }
  bool needs_id() const {
    return kind == Kind::id || (kind == Kind::record && std::ranges::any_of(parts, &Form::needs_id));
  }
  const Form& base() const { return kind == Kind::optional ? parts[0] : *this; }
};

/// Text that reads a value.
struct Typed {
  std::string text;
  Form form;
  std::optional<Form> key;  ///< Of a map.
};

using InScope = std::vector<Typed>;

class Forms {
 public:
  explicit Forms(Dice& dice) : dice_(dice) {}

  std::string model() {
    std::string text = declare_types();
    for (const char* name : {"Tell", "Undo", "Act", "Use"}) {
      InScope& params = events_.emplace_back(name, InScope()).second;
      for (auto left = dice_.between(0, 2); left > 0; --left) {
        const auto index = dice_.between(0, std::ssize(fields_) - 1);
        if (std::ranges::count(params, fields_[index].text, &Typed::text) == 0) params.push_back(fields_[index]);
      }
    }
    text += fill("world {\n$$}\n", {has_ids_ ? "  var home: Order = any\n" : "", variables(world_)});
    text += fill("safeguard {\n$}\n", {variables(safeguard_)});
    for (std::size_t index = 0; index < events_.size(); ++index) {
      const auto& [name, params] = events_[index];
      const InScope scope = with(world_, params);
      text += fill("$ $$$ { $ } }\n", {index < 2 ? "user { event" : "service tool { write", name, declared(params),
                                       dice_.chance(30) ? " when " + test_of(with(world_, searchable(params)), 1) : "",
                                       dice_.chance(70) ? statements(scope, world_, 1) : ""});
    }
    text += rules();
    for (int number = 0; number < 5; ++number) {
      const InScope scope = with(world_, safeguard_);
      text += fill(dice_.chance(50) ? "reachable goal$: $ and $\n" : "invariant goal$: not $ or not $\n",
                   {std::to_string(number), test_of(scope, 1), test_of(scope, 1)});
    }
    // A `progress` is refused if a guard reads too many strings.
    const bool may_be_refused = text.find("string") != std::string::npos && text.find(") when ") != std::string::npos;
    if (dice_.chance(5) && !may_be_refused)
      text += fill("progress later: $ leadsto $\n", {test_of(world_, 0), test_of(world_, 0)});
    return text;
  }

 private:
  using enum Form::Kind;

  static InScope with(InScope scope, const InScope& more) {
    scope.insert(scope.end(), more.begin(), more.end());
    return scope;
  }

  /// A random run tries every value to get past a guard, and there are too many sets of strings or records for that.
  static InScope searchable(InScope scope) {
    std::erase_if(scope, [](const Typed& each) {
      return each.form.kind == set && (each.form.parts[0].kind == string || each.form.parts[0].kind == record);
    });
    return scope;
  }

  static std::string declared(const InScope& params) {
    std::vector<std::string> parts;
    for (const Typed& param : params) parts.push_back(param.text + ": " + param.form.text);
    return with_arguments("", parts);
  }

  std::string fresh(const char* prefix) { return prefix + std::to_string(names_used_++); }
  static Form list_of(const Form& element) { return {list, fill("list[$, 2]", {element.text}), {element}}; }
  static Form set_of(const Form& element) { return {set, fill("set[$]", {element.text}), {element}}; }
  static Form optional_of(const Form& base) { return {optional, base.text + "?", {base}}; }

  std::string declare_types() {
    is_timed_ = dice_.chance(45);
    has_rejections_ = dice_.chance(35);
    has_ids_ = dice_.chance(35);
    std::string text = "type Small = 0..2\nenum Level { low < mid < high }\n";
    keys_ = {{boolean, "bool"}, {small, "Small"}, {level, "Level"}};
    if (has_ids_) {
      keys_.insert(keys_.end(), 2, {id, "Order"});
      text += dice_.word({"type Order = id\n", "type Order = id[2]\n"});
    }
    if (dice_.chance(45)) keys_.insert(keys_.end(), 3, {string, "string"});
    const Form pair{record, "Pair", {dice_.pick(keys_), dice_.pick(keys_)}};
    const Form scalar = dice_.pick(keys_);
    const Form inner =
        dice_.pick<Form>({optional_of(scalar), optional_of(pair), list_of(scalar), pair, set_of(scalar)});
    const Form box{record, "Box", {inner, dice_.pick(keys_)}};
    for (const Form& each : {pair, box})
      text += fill("record $ { a: $, b: $ }\n", {each.text, each.parts[0].text, each.parts[1].text});
    keys_.push_back(pair);
    for (int count = 0; count < 4; ++count) {
      const Form key = dice_.pick(keys_);
      const Form form =
          dice_.pick<Form>({key, key, key, optional_of(key), list_of(key), list_of(key), set_of(key), pair, box,
                            dice_.pick<Form>({optional_of(box), list_of(optional_of(key)), {integer, "int"}})});
      fields_.push_back({fresh("p"), form});
    }
    if (has_ids_) world_.push_back({"home", {id, "Order"}});
    return text;
  }

  std::string variables(InScope& owned) {
    std::string text;
    for (auto left = dice_.between(1, 3); left > 0; --left) {
      const Form instant{time, "time"};
      const Form field = dice_.pick(fields_).form;
      const bool is_key = std::ranges::count(keys_, field.text, &Form::text) > 0;
      Typed variable{fresh("v"), is_timed_ && dice_.chance(35)
                                     ? dice_.pick<Form>({instant, optional_of(instant), list_of(instant)})
                                 : is_key && dice_.chance(60)
                                     ? dice_.pick<Form>({list_of(field), set_of(field), optional_of(field)})
                                     : field};
      if (dice_.chance(25)) variable.key = dice_.pick(keys_);
      text += fill("  var $: $ = $\n",
                   {variable.text,
                    variable.key ? fill("map[$, $]", {variable.key->text, variable.form.text}) : variable.form.text,
                    variable.form.needs_id() || dice_.chance(8) ? "any" : constant(variable.form)});
      owned.push_back(variable);
    }
    return text;
  }

  std::string constant(const Form& form) {
    switch (form.kind) {
      case boolean: return dice_.word({"true", "false"});
      case small:
      case integer: return number(dice_.between(0, 2));
      case level: return dice_.word({"low", "mid", "high"});
      case id: return "home";
      case string: return dice_.word({"\"\"", "\"a\"", "\"ab\"", "\"a/b\""});
      case time: return dice_.word({"0", "2ms", "3ms"});
      case record: return fill("$(a: $, b: $)", {form.text, constant(form.parts[0]), constant(form.parts[1])});
      case list: return form.parts[0].needs_id() || dice_.chance(75) ? "[]" : fill("[$]", {constant(form.parts[0])});
      case set: return "{}";
      case optional: break;
    }
    return "none";
  }

  /// A path through an optional record is optional.
  static void add_paths(const Typed& whole, InScope& paths) {
    paths.push_back(whole);
    for (std::size_t field = 0; whole.form.base().kind == record && field < 2; ++field) {
      const Form& part = whole.form.base().parts[field];
      const bool may_lack = whole.form.kind == optional && part.kind != optional;
      if (!may_lack || !part.is_collection())
        add_paths({whole.text + (field == 0 ? ".a" : ".b"), may_lack ? optional_of(part) : part}, paths);
    }
  }

  InScope paths_in(const InScope& scope, bool with_maps = true) {
    InScope paths;
    for (const Typed& name : scope) {
      if (!name.key) add_paths(name, paths);
      if (name.key && with_maps) add_paths({fill("$[$]", {name.text, value(scope, *name.key, -1)}), name.form}, paths);
    }
    return paths;
  }

  /// It fits the form statically.
  std::string value(const InScope& scope, const Form& form, int depth) {
    const InScope paths = paths_in(scope, depth >= 0);
    const InScope names = filter(paths, [&](const Typed& path) { return path.form.text == form.text; });
    const InScope lists = filter(
        paths, [&](const Typed& path) { return path.form.kind == list && path.form.parts[0].text == form.text; });
    const auto inner = [&](const Form& part) { return value(scope, part, depth - 1); };
    const auto name = [&] { return dice_.pick(names).text; };
    const int nested = depth >= 0 ? 1 : 0;
    const int deep = depth > 0 ? 1 : 0;
    return dice_.one_of({
        {3, [&] { return constant(form); }},
        {names.empty() ? 0 : 14, name},
        {form.kind == time && !in_pattern_of_claim_ ? 14 : 0,
         [&] {
           return dice_.word({"now", "now", "(now + 2ms)"});
         }},
        {lists.empty() ? 0 : 4 * nested,
         [&] {
           return fill("first($ else $)", {dice_.pick(lists).text, inner(form)});
         }},
        {deep,
         [&] {
           return fill("(if $ then $ else $)", {test_of(scope, depth - 1), inner(form), inner(form)});
         }},
        {form.kind == optional ? 8 : 0, [&] { return inner(form.parts[0]); }},
        {form.kind == record ? 6 : 0,
         [&] {
           return fill("$(b: $, a: $)", {form.text, inner(form.parts[1]), inner(form.parts[0])});
         }},
        {form.kind == list ? 4 * nested : 0, [&] { return fill("[$]", {inner(form.parts[0])}); }},
        {form.kind == list ? 2 * nested : 0,
         [&] {
           return fill("([$] + [$])", {inner(form.parts[0]), inner(form.parts[0])});
         }},
        {form.kind == list && !names.empty() ? 4 * nested : 0, [&] { return fill("rest($)", {name()}); }},
        {form.kind == set ? 4 * nested : 0,
         [&] {
           return fill("{$, $}", {inner(form.parts[0]), inner(form.parts[0])});
         }},
        {form.kind == set && !names.empty() ? 6 * nested : 0,
         [&] {
           return fill("($ $ $)", {name(), dice_.word({"&", "+", "-"}), inner(form)});
         }},
        {form.kind == level && !names.empty() ? 4 * nested : 0,
         [&] {
           return fill("$($, $)", {dice_.word({"min", "max"}), name(), inner(form)});
         }},
        {form.kind == small ? 4 * deep : 0, [&] { return fill("min(max($, 0), 2)", {quantity(scope, depth - 1)}); }},
        {form.kind == boolean ? 4 * deep : 0, [&] { return test_of(scope, depth - 1); }},
    });
  }

  std::string text_pattern() {
    return dice_.word({"matches \"^a\"", "matches \"b$\"", "matches \"^(a|b)?$\"", "matches \"\\bb\"",
                       "matches \"(?i)A.\"", "like \"a*\"", "like \"**/b\"", "like \"?\""});
  }

  /// The sign and the right side.
  std::string compared(const InScope& scope, const Form& form, bool is_test, int depth) {
    const Form& base = is_test ? form.base() : form;
    if (base.kind == string && dice_.chance(50)) return text_pattern();
    if (base.is_ordered() && dice_.chance(60))
      return fill("$ $", {dice_.word({"<", "<=", ">", ">="}), value(scope, base, depth)});
    if (form.kind == set && dice_.chance(50)) return fill("$ $", {dice_.word({"<=", ">="}), value(scope, form, depth)});
    return fill("$ $", {dice_.word({"==", "==", "!="}), value(scope, form, depth)});
  }

  std::string match_of(const InScope& scope, std::size_t event) {
    const auto& [name, params] = events_[event];
    std::vector<std::string> tests;
    for (int percent = 65; !params.empty() && dice_.chance(percent); percent = 15) {
      const Typed path = dice_.pick(paths_in(params));
      const bool is_in_scope = std::ranges::count(scope, path.text, &Typed::text) > 0;
      const InScope holders = filter(scope, [&](const Typed& each) {
        return !each.key && each.form.is_collection() && each.form.parts[0].text == path.form.text;
      });
      const std::string test = dice_.one_of({
          {is_in_scope ? 8 : 0, [&] { return path.text; }},
          {holders.empty() ? 0 : 3,
           [&] {
             return fill(".$ $ $", {path.text, dice_.word({"in", "not in"}), dice_.pick(holders).text});
           }},
          {4,
           [&] {
             return fill(".$ $", {path.text, compared(scope, path.form, true, -1)});
           }},
      });
      if (!in_pattern_of_claim_ || test.find("home") == std::string::npos) tests.push_back(test);
    }
    return (has_rejections_ && event >= 2 && dice_.chance(45) ? "rejected " : "") + with_arguments(name, tests);
  }

  std::string pattern_of(const InScope& scope) {
    const std::string one = match_of(scope, dice_.between(0, 3));
    return dice_.chance(15) ? fill("$ | $", {one, match_of(scope, dice_.between(0, 3))}) : one;
  }

  std::string duration() { return dice_.word({"1ms", "2ms", "3ms", "3ms", "1min"}); }

  std::string window(const InScope& scope) {
    return fill("$$", {dice_.chance(30) ? " since " + pattern_of(scope) : "",
                       is_timed_ && dice_.chance(65) ? " within " + duration() : ""});
  }

  /// A part of a field for which `wanted` holds, and `f of P since Q within d`.
  std::optional<Typed> read_of(const InScope& scope, const std::function<bool(const Typed&)>& wanted) {
    const std::size_t event = dice_.between(0, 3);
    const InScope paths = filter(paths_in(events_[event].second), wanted);
    if (paths.empty()) return std::nullopt;
    const Typed path = dice_.pick(paths);
    return Typed{fill("$ of $$", {path.text, match_of(scope, event), window(scope)}), path.form};
  }

  template <class Body>
  std::string bound(const InScope& scope, const Typed& collection, const char* form, Body body) {
    const Typed element{fresh("x"), collection.form.parts[0]};
    return fill(form, {element.text, collection.text, body(with(scope, {element}))});
  }

  std::string quantity(const InScope& scope, int depth) {
    const InScope paths = paths_in(scope);
    const InScope numbers = filter(paths, [](const Typed& path) { return path.form.is_number(); });
    const InScope collections = filter(paths, [](const Typed& path) { return path.form.is_collection(); });
    const std::optional<Typed> summed = read_of(scope, [](const Typed& path) { return path.form.base().is_number(); });
    return dice_.one_of({
        {numbers.empty() ? 0 : 4, [&] { return dice_.pick(numbers).text; }},
        {numbers.empty() || !is_timed_ ? 0 : 5, [&] { return fill("(now - $)", {dice_.pick(numbers).text}); }},
        {is_timed_ ? 1 : 0,
         [&] {
           return dice_.word({"now", "(now % 3)", "(now / 2)"});
         }},
        {collections.empty() ? 0 : 4, [&] { return fill("size($)", {dice_.pick(collections).text}); }},
        {collections.empty() || depth < 0 ? 0 : 2,
         [&] {
           return bound(scope, dice_.pick(collections), "(total ($ in $) if $ then 2 else 1)",
                        [&](const InScope& inside) { return test_of(inside, -1); });
         }},
        {5,
         [&] {
           return fill("count($$)", {pattern_of(scope), window(scope)});
         }},
        {summed ? 4 : 0, [&] { return fill("sum($)", {summed.value().text}); }},
    });
  }

  std::string test_of(const InScope& scope, int depth) {
    const InScope paths = paths_in(scope);
    // The latest name is often a binder's, which should be used.
    const auto path = [&] { return dice_.chance(30) ? paths.back() : dice_.pick(paths); };
    const InScope collections = filter(paths, [](const Typed& each) { return each.form.is_collection(); });
    const InScope optionals =
        filter(paths_in(scope, false), [](const Typed& each) { return each.form.kind == optional; });
    const std::optional<Typed> latest = read_of(scope, [](const Typed&) { return true; });
    const auto part = [&](const InScope& inside) { return test_of(inside, depth - 1); };
    const int nested = depth >= 0 ? 1 : 0;
    return dice_.one_of({
        {10,
         [&] {
           const Typed left = path();
           return fill("($ $)", {left.text, compared(scope, left.form, false, depth - 1)});
         }},
        {collections.empty() ? 0 : 4,
         [&] {
           const Typed each = dice_.pick(collections);
           return fill("($ $ $)",
                       {value(scope, each.form.parts[0], depth - 1), dice_.word({"in", "not in"}), each.text});
         }},
        {collections.empty() ? 0 : 4 * nested,
         [&] {
           return bound(scope, dice_.pick(collections),
                        dice_.chance(50) ? "(forall ($ in $) $)" : "(exists ($ in $) $)", part);
         }},
        {optionals.empty() ? 0 : 4,
         [&] {
           const Typed each = dice_.pick(optionals);
           return fill(dice_.chance(50) ? "($ != none and $ $)" : "($ == none or $ $)",
                       {each.text, each.text, compared(scope, each.form.parts[0], false, -1)});
         }},
        {6 * nested,
         [&] {
           return fill("seen($$)", {pattern_of(scope), window(scope)});
         }},
        {2 * nested, [&] { return fill("just($)", {pattern_of(scope)}); }},
        {6 * nested,
         [&] {
           return fill("($ $ $)",
                       {quantity(scope, depth - 1), dice_.word({"<", "==", ">", ">="}), number(dice_.between(1, 3))});
         }},
        {latest ? 3 * nested : 0,
         [&] {
           const Form& form = latest.value().form;
           return fill("(last($ else $) $)",
                       {latest.value().text, value(scope, form, -1), compared(scope, form, false, -1)});
         }},
        {depth > 0 ? 8 : 0,
         [&] {
           return fill("($$ $ $)", {dice_.word({"", "not "}), part(scope), dice_.word({"and", "or"}), part(scope)});
         }},
    });
  }

  std::string statements(const InScope& scope, const InScope& owned, int depth) {
    InScope places;
    for (const Typed& variable : owned) {
      const std::string whole =
          variable.key ? fill("$[$]", {variable.text, value(scope, *variable.key, -1)}) : variable.text;
      places.insert(places.end(), 2, {whole, variable.form});
      if (variable.form.kind == record) places.push_back({whole + ".a", variable.form.parts[0]});
    }
    const Typed place = dice_.pick(places);
    const std::string& target = place.text;
    const Form& type = place.form;
    const InScope collections = filter(paths_in(scope), [](const Typed& each) { return each.form.is_collection(); });
    const auto block = [&](const InScope& inside) { return statements(inside, owned, depth - 1); };
    const auto element = [&] { return value(scope, type.parts[0], 0); };
    const std::string first = dice_.one_of({
        {8,
         [&] {
           return fill("$ = $", {target, value(scope, type, 1)});
         }},
        {1, [&] { return target + " = any"; }},
        {type.kind == list ? 10 : 0,
         [&] {
           return fill("if size($) == 2 { $ = rest($) } $ += $", {target, target, target, target, element()});
         }},
        {type.kind == list ? 2 : 0,
         [&] {
           return fill("$ += $", {target, element()});
         }},
        {type.kind == set ? 12 : 0,
         [&] {
           return fill("$ $ $", {target, dice_.word({"+=", "+=", "-="}), element()});
         }},
        {depth > 0 ? 3 : 0,
         [&] {
           return fill("if $ { $ }", {test_of(scope, 0), block(scope)});
         }},
        {depth > 0 && !collections.empty() ? 3 : 0,
         [&] { return bound(scope, dice_.pick(collections), "for $ in $ { $ }", block); }},
    });
    return dice_.chance(25) ? fill("$; $", {first, block(scope)}) : first;
  }

  std::string evidence(const char* form, const InScope& params) {
    in_pattern_of_claim_ = true;
    std::string text = fill(form, {declared(params), pattern_of(params), pattern_of(params),
                                   is_timed_ && dice_.chance(70) ? " expires after " + duration() : ""});
    in_pattern_of_claim_ = false;
    return text;
  }

  std::string rules() {
    const InScope& params = events_[2].second;
    std::vector<std::string> names;
    for (const Typed& param : params) names.push_back(param.text);
    const std::string may = with_arguments("May", names);
    const std::string known = with_arguments("Known", names);
    std::string spec = evidence("  authority May$ { granted by $  revoked by $$ }\n", params) +
                       evidence("  claim Known$ { witnessed by $  invalidated by $$ }\n", params);
    std::string checks = "events Both = Act | Use\nsafeguard {\n";
    const auto add = [&](const std::string& subject, const std::string& clause, const std::string& check) {
      spec += fill("  policy $ { $ }\n", {subject, clause});
      if (dice_.chance(90)) checks += fill("  check $ { $ }\n", {subject, check});
    };
    if (dice_.chance(45))
      add("Act", "needs " + may, fill("if not granted($) { reject missing_authority $ }", {may, may}));
    if (dice_.chance(25))
      add("Act", "requires " + known,
          fill("if stale($) { reject stale_witness $ } if not current($) { reject missing_claim $ }",
               {known, known, known, known}));
    for (auto left = dice_.between(1, 2); left > 0; --left) {
      const std::size_t event = dice_.between(2, 4);
      const InScope scope = event == 4 ? world_ : with(world_, events_[event].second);
      const InScope collections = filter(paths_in(scope), [](const Typed& each) { return each.form.is_collection(); });
      const Typed element{fresh("x"), collections.empty() ? Form{} : collections.back().form.parts[0]};
      const bool loops = !collections.empty() && dice_.chance(40);
      const auto around = [&](const std::string& body) {
        return loops ? fill("for $ in $ { $ }", {element.text, collections.back().text, body}) : body;
      };
      const std::string name = fresh("c");
      const std::string holds = test_of(loops ? with(scope, {element}) : scope, 1);
      const std::string checked = dice_.chance(75) ? holds : test_of(with(scope, safeguard_), 0);
      add(event == 4 ? "Both" : events_[event].first, around(fill("provided $: $", {name, holds})),
          around(fill("if not $ { reject unmet $ }", {checked, name})));
    }
    checks += "  check Both { accept }\n";
    for (auto left = dice_.between(1, 3); left > 0; --left) {
      const std::size_t event = dice_.between(0, 3);
      checks += fill("  on $$ { $ }\n",
                     {has_rejections_ && event >= 2 && dice_.chance(60) ? "rejected " : "", events_[event].first,
                      statements(with(with(world_, safeguard_), events_[event].second), safeguard_, 1)});
    }
    return fill("spec {\n$}\n$}\n", {spec, checks});
  }

  Dice& dice_;
  bool is_timed_ = false;
  bool has_rejections_ = false;
  bool has_ids_ = false;
  bool in_pattern_of_claim_ = false;  ///< Where only parameters and constants may be read.
  int names_used_ = 0;
  std::vector<Form> keys_;  ///< What a map key or a set element may be.
  InScope fields_;
  InScope world_;
  InScope safeguard_;
  std::vector<std::pair<std::string, InScope>> events_;  ///< Two of the user's, and two operations.
};

}  // namespace

std::string forms(Dice& dice) { return Forms(dice).model(); }

}  // namespace orcheck::random
