#include "frontend/check/ground.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frontend/check/build.hpp"
#include "interpret/evaluate.hpp"
#include "model/spelling.hpp"

namespace orcheck::frontend {
namespace {

using Values = std::vector<Value>;
using LineKind = WrittenLine::Kind;
using Origin = Rule::Origin;

constexpr int most_instances = 100'000;
constexpr int too_many = most_instances + 1;
constexpr int sampled_ids = 2;
constexpr Base all_bases[] = {Base::universal, Base::source, Base::effective};

/// How many values the locals can take together, or `too_many`.
int combination_count(const std::vector<Local>& locals) {
  Int count = 1;
  for (const Local& local : locals) {
    count = std::min<Int>(count * std::min<Int>(sampled(local.type, sampled_ids).value_count(), too_many), too_many);
  }
  return static_cast<int>(count.small());
}

/// Each way to go on from `start` with a value for every local. The last varies fastest.
std::vector<Values> combinations(const std::vector<Local>& locals, const Values& start = {}) {
  std::vector<Values> all{start};
  for (const Local& local : locals) {
    const Values values = sampled(local.type, sampled_ids).values();
    std::vector<Values> longer;
    for (const Values& shorter : all) {
      for (const Value& value : values) longer.emplace_back(shorter).push_back(value);
    }
    all = std::move(longer);
  }
  return all;
}

class Grounder {
 public:
  Grounder(const WrittenKnowledge& written, Model& model, Diagnostics& diagnostics)
      : written_(written), model_(model), knowledge_(model.knowledge), diagnostics_(diagnostics) {}

  void ground() {
    note_open_types(model_.context, written_.context);
    if (combination_count(model_.context) == too_many) {
      diagnostics_.fail(written_.context, "the context has too many values: the limit is 100,000");
    }

    list_claims();
    list_items();
    bool sound = true;
    for (const LineKind kind : {LineKind::means, LineKind::asserts, LineKind::supports, LineKind::derives}) {
      for (int item = 0; item < std::ssize(model_.items); ++item) ground_item_lines(item, kind, sound);
      if (!sound) throw Abandoned{};
    }
    add_implicit_items();
    for (const Base base : all_bases) {
      for (const WrittenLine& line : written_.bases.at(static_cast<std::size_t>(base))) ground_rule(base, line);
    }
    for (int claim = 0; claim < std::ssize(model_.claims); ++claim) add_facts_of_claim(claim);
    add_said_facts();
    inherit_rules();
  }

 private:
  /// What a `fact` line can be for: a declared item, or a claim and so its implicit items.
  using Name = std::pair<bool, int>;

  void note_open_types(const std::vector<Local>& locals, const Location& where) {
    for (const Local& local : locals) {
      const Type& type = local.type;
      if (!type.holds(&Type::is_record) && !type.holds(&Type::is_list) && !type.holds(&Type::is_string) &&
          !type.holds(&Type::is_unbounded))
        continue;
      diagnostics_.fail(
          where, fmt::format("the knowledge layer cannot take '{}', which is {}", local.name, type_text(model_, type)),
          "it takes no records, lists, strings, 'int' or 'time'; a claim that only 'requires' and 'current' name takes "
          "them all");
    }
    const auto is_sampled = [](const Local& local) { return !local.type.value_count().is_finite(); };
    if (!knowledge_.sampled_at && std::ranges::any_of(locals, is_sampled)) knowledge_.sampled_at = where;
  }

  void count_instances(int& so_far, const Declaration& declared, const std::vector<Local>& params) {
    note_open_types(params, declared.location);
    so_far += combination_count(params);
    if (so_far <= most_instances) return;
    diagnostics_.fail(
        declared.location,
        fmt::format("with '{}', there are too many instances of claims or items: the limit is 100,000", declared.name),
        "each combination of arguments is one, so give the parameters smaller types");
  }

  void count_lines(int more, const Location& place, std::string_view owner) {
    line_count_ += more;
    if (line_count_ <= most_instances) return;
    diagnostics_.fail(place, fmt::format("with '{}', there are too many facts and rules: the limit is 100,000", owner),
                      "a line counts once for each value of its parameters and 'for' variables");
  }

  void list_claims() {
    int count = 0;
    for (int index = 0; index < std::ssize(model_.claims); ++index) {
      if (!written_.claims[index].mentioned) continue;
      Claim& claim = model_.claims[index];
      count_instances(count, claim, claim.params);
      for (Values& args : combinations(claim.params)) {
        claim.instances.emplace(args, static_cast<int>(knowledge_.claims.size()));
        knowledge_.claims.push_back({index, std::move(args)});
      }
    }
  }

  void list_items() {
    int count = 0;
    for (int index = 0; index < std::ssize(model_.items); ++index) {
      Item& item = model_.items[index];
      count_instances(count, item, item.params);
      for (Values& args : combinations(item.params)) {
        item.instances.emplace(args, static_cast<int>(knowledge_.items.size()));
        knowledge_.items.push_back({index, std::move(args)});
      }
    }
  }

  const std::map<Values, int>& instances_of(const Ref& ref) const {
    return ref.is_item ? model_.items[ref.index].instances : model_.claims[ref.index].instances;
  }

  /// The instance that each literal names. There are none if an argument does not fit: only the line's guard lets
  /// such an argument pass, by being false there.
  std::vector<int> instances_in(const WrittenLine& line, const Values& frame) {
    std::vector<int> found;
    for (const WrittenLiteral& literal : line.literals) {
      Values args;
      for (const Expr& arg : literal.ref.args) {
        std::optional<Value> value = interpret::evaluate_constant(model_, arg, frame);
        if (!value) diagnostics_.fail(arg.location, "this argument takes too long to work out");
        args.push_back(std::move(*value));
      }
      const auto instance = instances_of(literal.ref).find(args);
      if (instance == instances_of(literal.ref).end()) return {};
      found.push_back(instance->second);
    }
    return found;
  }

  void ground_item_lines(int index, LineKind kind, bool& sound) {
    const Item& item = model_.items[index];
    bool has_line = false;
    for (const WrittenLine& line : written_.items[index]) {
      if (line.kind != kind) continue;
      has_line = true;
      note_open_types(line.loops, line.location);
      for (std::size_t i = 0; i < item.instances.size(); ++i)
        count_lines(combination_count(line.loops), line.location, item.name);
      sound &= attempt([&] {
        for (const auto& [args, instance] : item.instances) {
          for (const Values& frame : combinations(line.loops, args)) ground_item_line(instance, line, frame);
        }
      });
    }
    if (has_line || (kind != LineKind::asserts && kind != LineKind::supports)) return;
    for (const auto& [args, instance] : item.instances) {
      for (const int claim : knowledge_.items[instance].claims) provisos(claim, kind).push_back(always(item.location));
    }
  }

  void ground_item_line(int item, const WrittenLine& line, const Values& frame) {
    const std::vector<int> claims = instances_in(line, frame);
    if (claims.empty()) return;
    if (line.kind == LineKind::means) {
      for (std::size_t i = 0; i < claims.size(); ++i) add_meaning(item, claims[i], line.literals[i].location);
    } else if (knowledge_.claims[claims[0]].item != item) {
      if (interpret::evaluate_constant(model_, *line.guard, frame) == Value{0}) return;
      diagnostics_.fail(line.literals[0].location,
                        fmt::format("'{}' does not mean '{}'", item_text(model_, item), claim_text(model_, claims[0])),
                        "'asserts', 'supports' and 'derives' name claims that the item means");
    } else if (line.kind == LineKind::derives) {
      Derivation derivation{claims[0], {}, line.location};
      for (const int hypothesis : std::span(claims).subspan(1)) {
        if (std::ranges::count(derivation.hypotheses, hypothesis) == 0) derivation.hypotheses.push_back(hypothesis);
      }
      knowledge_.items[item].derivations.push_back(std::move(derivation));
    } else {
      provisos(claims[0], line.kind).push_back({line.guard, frame, line.location});
    }
  }

  void add_meaning(int item, int claim, const Location& place) {
    int& owner = knowledge_.claims[claim].item;
    if (owner == item) return;
    if (owner >= 0) {
      diagnostics_.fail(place,
                        fmt::format("both '{}' and '{}' mean '{}'", item_text(model_, owner), item_text(model_, item),
                                    claim_text(model_, claim)),
                        "each claim belongs to one item");
    }
    owner = item;
    knowledge_.items[item].claims.push_back(claim);
  }

  void add_implicit_items() {
    for (int index = 0; index < std::ssize(knowledge_.claims); ++index) {
      ClaimInstance& claim = knowledge_.claims[index];
      if (claim.item >= 0 || written_.claims[claim.claim].ignored) continue;
      claim.item = static_cast<int>(knowledge_.items.size());
      claim.asserted = claim.supported = {always(model_.claims[claim.claim].location)};
      knowledge_.items.push_back({-1, claim.args, {index}});
    }
  }

  /// It goes by names alone, whatever the line's arguments and guard: a claim also stands for each item that means it.
  void note_fact_line(Base base, const Ref& subject) {
    with_fact_line_.emplace(base, Name{subject.is_item, subject.index});
    if (subject.is_item) return;
    for (const auto& [args, instance] : instances_of(subject)) {
      const int atom = atom_of(base, instance);
      if (atom >= 0) with_fact_line_.emplace(base, name_of(base, atom));
    }
  }

  void ground_rule(Base base, const WrittenLine& line) {
    count_lines(combination_count(line.loops), line.location, orcheck::name_of(base));
    note_open_types(line.loops, line.location);
    if (line.kind == LineKind::fact) note_fact_line(base, line.literals.back().ref);
    for (Values& frame : combinations(line.loops)) {
      const std::vector<int> instances = instances_in(line, frame);
      if (instances.empty()) continue;
      std::vector<Literal> literals;
      for (std::size_t i = 0; i < instances.size(); ++i) {
        const WrittenLiteral& literal = line.literals[i];
        literals.push_back({literal.ref.is_item ? instances[i] : atom_of(base, instances[i]), literal.negated});
      }
      const Literal conclusion = literals.back();
      literals.pop_back();
      rules(base).push_back(
          {Origin::written, std::move(literals), conclusion, {line.guard, std::move(frame), line.location}});
    }
  }

  void add_facts_of_claim(int index) {
    const Claim& claim = model_.claims[index];
    const WrittenClaim& written = written_.claims[index];
    const auto add = [&](Base base, Origin origin, Literal fact, Proviso guard) {
      count_lines(1, claim.location, claim.name);
      rules(base).push_back({origin, {}, fact, std::move(guard)});
    };

    if (claim.holds_when) {
      with_fact_line_.emplace(Base::universal, Name{false, index});
      const auto holds = std::make_shared<const Expr>(*claim.holds_when);
      const auto fails =
          std::make_shared<const Expr>(make_boolean(Expr::Op::logical_not, operands(*holds), holds->location));
      for (const auto& [args, instance] : claim.instances) {
        add(Base::universal, Origin::holds_when, {instance, false}, {holds, args, written.holds_line});
        add(Base::universal, Origin::holds_when, {instance, true}, {fails, args, written.holds_line});
      }
    }
    if (claim.witnessed_by.empty()) return;
    const auto seen = std::make_shared<Expr>(make_boolean(Expr::Op::seen, {}, written.witnessed_line));
    seen->pattern = claim.witnessed_by;
    for (const Base base : all_bases) {
      for (const auto& [args, instance] : claim.instances) {
        const int atom = atom_of(base, instance);
        if (atom >= 0 && takes_default_facts(base, atom))
          add(base, Origin::witnessed, {atom}, {seen, args, written.witnessed_line});
      }
    }
  }

  void add_said_facts() {
    std::set<int> added;
    for (const Event& event : model_.events) {
      for (const Saying& saying : event.says) {
        note_open_types(variables_of(saying.loops), saying.location);
        if (!saying.item) continue;
        for (const int item : items_that_may_be_named(*saying.item)) {
          if (!takes_default_facts(Base::effective, item) || !added.insert(item).second) continue;
          count_lines(1, saying.location, "says");
          rules(Base::effective).push_back({Origin::said, {}, {item}, always(saying.location)});
        }
      }
    }
  }

  /// Judged by each argument alone. One too many does no harm: its fact never holds.
  std::vector<int> items_that_may_be_named(const Ref& ref) const {
    std::vector<std::optional<Value>> fixed;
    for (const Expr& arg : ref.args) fixed.push_back(interpret::evaluate_constant(model_, arg));
    std::vector<int> items;
    for (const auto& [args, instance] : instances_of(ref)) {
      bool possible = true;
      for (std::size_t i = 0; i < args.size(); ++i) {
        possible &= fixed[i] ? *fixed[i] == args[i] : ref.args[i].type.contains(args[i]);
      }
      if (possible) items.push_back(ref.is_item ? instance : knowledge_.claims[instance].item);
    }
    return items;
  }

  void inherit_rules() {
    const auto to_item = [&](Literal& literal) {
      literal.atom = knowledge_.claims[literal.atom].item;
      return literal.atom >= 0;
    };
    for (Rule rule : rules(Base::universal)) {
      bool inherited = !rule.premises.empty() && to_item(rule.conclusion);
      for (Literal& premise : rule.premises) inherited &= to_item(premise);
      if (!inherited) continue;
      rule.origin = Origin::inherited;
      count_lines(2, rule.guard.location, "universal");
      rules(Base::source).push_back(rule);
      rules(Base::effective).push_back(std::move(rule));
    }
  }

  std::vector<Rule>& rules(Base base) { return knowledge_.bases.at(static_cast<std::size_t>(base)); }
  int atom_of(Base base, int claim) const { return base == Base::universal ? claim : knowledge_.claims[claim].item; }
  Proviso always(const Location& line) const { return {true_, {}, line}; }
  bool takes_default_facts(Base base, int atom) const { return !with_fact_line_.contains({base, name_of(base, atom)}); }

  std::vector<Proviso>& provisos(int claim, LineKind kind) {
    return kind == LineKind::asserts ? knowledge_.claims[claim].asserted : knowledge_.claims[claim].supported;
  }

  Name name_of(Base base, int atom) const {
    if (base == Base::universal) return {false, knowledge_.claims[atom].claim};
    const ItemInstance& item = knowledge_.items[atom];
    return item.item >= 0 ? Name{true, item.item} : Name{false, knowledge_.claims[item.claims[0]].claim};
  }

  const WrittenKnowledge& written_;
  Model& model_;
  Knowledge& knowledge_;
  Diagnostics& diagnostics_;
  const std::shared_ptr<const Expr> true_ = std::make_shared<const Expr>(make_true());
  std::set<std::pair<Base, Name>> with_fact_line_;
  int line_count_ = 0;
};

}  // namespace

void ground_knowledge(const WrittenKnowledge& written, Model& model, Diagnostics& diagnostics) {
  Grounder(written, model, diagnostics).ground();
}

}  // namespace orcheck::frontend
