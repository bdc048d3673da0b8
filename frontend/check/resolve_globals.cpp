// Types, constants, variables and definitions.

#include <fmt/core.h>

#include <algorithm>

#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"
#include "frontend/syntax/lexer.hpp"
#include "frontend/syntax/slips.hpp"
#include "frontend/syntax/stray_text.hpp"

namespace orcheck::frontend {
namespace {

constexpr int most_entries = 1'000'000;
constexpr int most_cells = 100'000'000;
constexpr int builtin_symbol_count = 4;

Int entry_count(const std::vector<Type>& keys) {
  Int count = 1;
  for (const Type& key : keys) count = count * sampled(key).value_count();
  return count;
}

std::optional<Int> parse_integer(std::string text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  if (text.starts_with('_') || text.starts_with("-_")) return std::nullopt;
  const bool is_negative = text.starts_with('-');
  const std::optional<Int> number = number_of(std::string_view(text).substr(is_negative ? 1 : 0));
  return number && is_negative ? -*number : number;
}

}  // namespace

Shape Resolver::shape(const Node& node) {
  const auto level = deeper(1, node.location);
  switch (node.kind) {
    case Syntax::name: return named_shape(node);
    case Syntax::optional_type: {
      const Shape base = shape(node[0]);
      if (!base.keys.empty() || base.cell.is_collection()) {
        fail(node.location, fmt::format("'?' cannot add none to a set, a list or a map, and '{}' is one", node.text),
             "a set or a list can be empty instead");
      }
      Type type = with_none(base.cell);
      if (type.name.empty()) type.name = base.cell.name + "?";
      return {{}, std::move(type)};
    }
    case Syntax::range: {
      Type type =
          integer_type({type_bound(node[0], "the start of a range"), type_bound(node[1], "the end of a range")});
      type.name = fmt::format("{}..{}", type.range.lo.str(), type.range.hi.str());
      if (type.range.empty()) {
        fail(node.location, fmt::format("the range {} is empty", type.name), "a type needs at least one value");
      }
      return {{}, std::move(type)};
    }
    case Syntax::set_type: {
      Type element = key_type(node[0], "the elements of a set");
      check_entries(node, sampled(element).value_count(), "set");
      return {{}, set_of(std::move(element))};
    }
    case Syntax::list_type: return {{}, list_type(node)};
    case Syntax::map_type: {
      Type key = key_type(node[0], "the keys of a map");
      Shape map = shape(node[1]);
      map.keys.insert(map.keys.begin(), std::move(key));
      check_entries(node, entry_count(map.keys), "map");
      return map;
    }
    case Syntax::id_type:
      fail(node.location, "an id type needs a name of its own",
           fmt::format("declare 'type Name = {}', and use that name here", node.location.text()));
    default:
      if (node.kind == Syntax::index && is_list_word(node.text))
        fail(node.location, fmt::format("there is no type '{}'", node.text),
             "write 'list[T, n]' for up to 'n' values in order");
      fail(node.location, fmt::format("expected a type, but found {}", quote(node.location)),
           "a type is 'bool', a name, a range such as '0..3', 'set[T]', 'list[T, n]' or 'map[K, V]'");
  }
}

Shape Resolver::builtin_shape(const Node& name) {
  if (name.text == "int" || name.text == "time" || name.text == "string") {
    Type type = name.text == "int"    ? integer_type(Interval::everything())
                : name.text == "time" ? time_type()
                                      : string_type();
    type.name = name.text;
    return {{}, std::move(type)};
  }
  if (name.text == "id")
    fail(name.location, "an id type needs a name of its own", "declare 'type Name = id', and use that name here");
  std::vector<std::string_view> known = names_.of_kinds({Global::Kind::type});
  known.insert(known.end(), {"bool", "int", "time", "string"});
  const bool means_integer = name.text == "nat" || name.text == "integer";
  fail(name.location, fmt::format("'{}' is not the name of a type", name.text),
       means_integer                               ? "write a range such as '0..9', or 'int' for every integer"
       : name.text == "str" || name.text == "text" ? "write 'string'"
                                                   : did_you_mean(name.text, known));
}

Shape Resolver::named_shape(const Node& name) {
  if (name.text == "bool") return {{}, Type{.name = "bool"}};
  const Global* own = names_.find(name.text);
  const bool is_builtin = name.text == "int" || name.text == "time" || name.text == "string";
  if (own == nullptr || (is_builtin && own->kind != Global::Kind::type)) return builtin_shape(name);
  Global& type = names_.lookup(name, "a type", {Global::Kind::type});
  require(type, name.location);
  return type.shape;
}

Type Resolver::value_type(const Node& node) {
  Shape found = shape(node);
  if (!found.keys.empty())
    fail(node.location, "only a variable can be a map",
         "pass a list or a set of records instead, as in 'list[Entry, 3]'");
  return std::move(found.cell);
}

Type Resolver::key_type(const Node& node, std::string_view what) {
  Shape found = shape(node);
  if (!found.keys.empty() || found.cell.holds(&Type::is_collection)) {
    fail(node.location,
         fmt::format("{} must be scalar, not a {}", what,
                     !found.keys.empty()    ? "map"
                     : found.cell.is_set()  ? "set"
                     : found.cell.is_list() ? "list"
                                            : "record with a set or a list in it"),
         "the scalars are bool, ranges, enums, ids and strings; a record of them will do too");
  }
  if (!is_key(found.cell))
    fail(node.location,
         fmt::format("{} cannot be or hold an 'int' or a 'time', as {} does", what, quote(node.location)),
         "use a range such as '0..9'");
  return std::move(found.cell);
}

Int Resolver::type_bound(const Node& node, std::string_view what) {
  const Temporarily mentions(frame_.mentions, {});
  const Folded bound = constant(node, what);
  if (!is_integer(bound.type) || bound.value.is_none()) {
    fail(node.location, fmt::format("{} must be an integer, but this is {}", what, describe(bound.type)));
  }
  sizing_.insert(sizing_.end(), frame_.mentions.begin(), frame_.mentions.end());
  return bound.value.scalar;
}

void Resolver::check_entries(const Node& node, Int entries, std::string_view what) {
  if (entries <= most_entries) return;
  fail(node.location, fmt::format("the {} in '{}' is too large: it has {} entries, and the limit is 1,000,000", what,
                                  frame_.declaration, entries.str()));
}

Type Resolver::resolve_id_type(const Global& global) {
  const Node& node = global.node->last();
  IdType& type = model_.id_types[global.index];
  const auto given = options_.sizes.find(type.name);
  type.is_sized_apart = node.kind != Syntax::id_type || options_.every_size || given != options_.sizes.end();
  if (node.kind == Syntax::id_type) {
    const std::size_t sizing = sizing_.size();
    const Int size = type_bound(node[0], "the size of an id type");
    if (size < 1) {
      fail(node.location, fmt::format("the type '{}' is empty: its size is {}", global.name, size.str()),
           "a type needs at least one value");
    }
    check_entries(node, size, "id type");
    type.declared_size = static_cast<int>(size.small());
    if (type.is_sized_apart) sizing_.resize(sizing);
  }
  type.size = given != options_.sizes.end() ? given->second : type.is_sized_apart ? 0 : type.declared_size;
  check_entries(node, type.size, "id type");
  return {
      .kind = Type::Kind::id, .range = {0, type.size > 0 ? type.size - 1 : Int::infinity()}, .id_type = global.index};
}

void Resolver::check_sizes() {
  std::vector<std::string_view> known;
  for (const Global& global : names_.all()) {
    if (global.kind == Global::Kind::type && global.node->kind == Syntax::type && declares_ids(*global.node))
      known.push_back(global.name);
  }
  for (const auto& [name, size] : options_.sizes) {
    if (options_.optional_defines.contains(name) || std::ranges::count(known, name) > 0) continue;
    std::string hint = did_you_mean(name, known);
    if (hint.empty() && !known.empty()) hint = "--size can set " + one_of(known);
    diagnostics_.report({}, fmt::format("--size {0}={1}: the model has no id type named '{0}'", name, size), hint);
  }
}

void Resolver::resolve_type(Global& global) {
  global.shape = global.node->kind == Syntax::record ? Shape{{}, resolve_record(global)}
                 : declares_ids(*global.node)        ? Shape{{}, resolve_id_type(global)}
                                                     : shape(global.node->last());
  // A set stays `set[T]`, so that its elements keep their name.
  if (global.shape.keys.empty() && !global.shape.cell.is_set()) global.shape.cell.name = global.name;
}

/// A constant that is a symbol is there to be compared with the others of its enum, so it has their type too.
Type Resolver::constant_type(const Type& written, Int value) const {
  if (value != none_value && is_integer(written))
    return written.is_time ? time_type({value, value}) : integer_type({value, value});
  if (value != none_value && written.kind != Type::Kind::symbol)
    return written.is_string() ? without_none(written) : Type{};
  Type type = symbol_type({value});
  if (value == none_value) return type;
  if (value < builtin_symbol_count) type = symbol_type({0, 1, 2, 3});
  for (const Global* enumeration : symbols_[value.small()]->enums) type = unite(enumeration->shape.cell, type).value();
  return type;
}

void Resolver::resolve_constant(Global& global) {
  const Node& node = global.node->last();
  const Temporarily only_named(keeps_literals_, false);
  const Folded folded = constant(node, "the value of a 'const'");
  if (!folded.type.parts.empty() || folded.type.kind == Type::Kind::id) {
    fail(
        node.location,
        fmt::format("a constant is an integer, a Boolean, a symbol or a string, but this is {}", describe(folded.type)),
        "use 'def' for any other value");
  }
  Constant& constant = model_.constants[global.index];
  constant.value = folded.value;
  constant.type = constant_type(folded.type, constant.value.scalar);
  constant.overridden = node.location.file != global.node->location.file;  // By the `with` of an import.

  const auto& defines = options_.defines;
  const auto define =
      std::find_if(defines.rbegin(), defines.rend(), [&](auto& one) { return one.first == global.name; });
  if (define == defines.rend()) return;
  apply_define(constant, define->second);
  frame_.mentions.clear();
}

void Resolver::apply_define(Constant& constant, const std::string& given) {
  const std::string text = plain_value(given);
  const auto refuse = [&](std::string_view wanted, std::string hint) {
    fail({}, fmt::format("-D {0}={1}: '{0}' must be {2}, not '{1}'", constant.name, given, wanted), std::move(hint));
  };
  const Type written = constant.type;
  if (written.is_string()) {
    constant.value = string_value(
        given.size() > 1 && given.starts_with('"') && given.ends_with('"') ? given.substr(1, given.size() - 2) : given);
  } else if (written.kind == Type::Kind::integer) {
    const std::optional<Int> value = parse_integer(text);
    if (!value) refuse("an integer", "write a whole number in digits alone, such as 1000, or group them as in 1_000");
    constant.value = {*value};
  } else if (written.kind == Type::Kind::boolean) {
    const std::string word = lower_case(text);
    if (word != "true" && word != "false") refuse("'true' or 'false'", did_you_mean(text, {"true", "false"}));
    constant.value = {word == "true" ? 1 : 0};
  } else if (text == "none") {
    constant.value = {none_value};
  } else {
    const Global* symbol = names_.find(text);
    if (symbol == nullptr || symbol->kind != Global::Kind::symbol) {
      std::vector<std::string_view> known = names_.of_kinds({Global::Kind::symbol});
      known.emplace_back("none");
      refuse(is_only_none(written) ? "a symbol" : "a symbol of " + describe(written), did_you_mean(text, known));
    }
    constant.value = {symbol->index};
  }
  constant.overridden = true;
  constant.type = constant_type(written, constant.value.scalar);
  if (written.kind == Type::Kind::symbol && (constant.value.is_none() || is_only_none(written))) {
    constant.type = unite(written, constant.type).value();
  }
}

void Resolver::check_defines() {
  for (const auto& [name, value] : options_.defines) {
    if (options_.optional_defines.contains(name)) continue;
    const Global* global = names_.find(name);
    if (global != nullptr && (global->kind == Global::Kind::constant || global->declared_twice)) continue;
    const std::vector<std::string_view> constants = names_.of_kinds({Global::Kind::constant});
    std::string hint = did_you_mean(name, constants);
    if (plain_value(name) != name) hint = "write NAME=VALUE, with no space or quote around the name";
    if (hint.empty() && !constants.empty()) hint = "-D can set " + one_of(constants);
    diagnostics_.report({}, fmt::format("-D {0}={1}: the model has no constant named '{0}'", name, value), hint);
  }
}

void Resolver::mark_sizing_constants() {
  std::set<const Global*> seen;
  while (!sizing_.empty()) {
    const Global* global = sizing_.back();
    sizing_.pop_back();
    if (!seen.insert(global).second) continue;
    if (global->kind == Global::Kind::constant) model_.constants[global->index].sizes_a_type = true;
    sizing_.insert(sizing_.end(), global->mentions.begin(), global->mentions.end());
  }
}

void Resolver::resolve_variable(Global& global) {
  Shape found = shape((*global.node)[1]);
  Variable& variable = model_.variables[global.index];
  variable.cell_count = static_cast<int>(entry_count(found.keys).small());
  variable.keys = std::move(found.keys);
  variable.type = std::move(found.cell);
}

/// Called in the order of the variables, which is that of their cells.
void Resolver::resolve_initial_value(const Global& global) {
  Variable& variable = model_.variables[global.index];
  if (variable.cell_count > most_cells - model_.cell_count) {
    fail(global.location,
         fmt::format("with '{}', the state has too many entries: the limit is 100,000,000", global.name));
  }
  variable.first_cell = model_.cell_count;
  model_.cell_count += variable.cell_count;

  const Node& node = global.node->last();
  if (node.kind == Syntax::any) return;
  const auto frame = enter({}, global.name);
  Folded initial = constant(node, "an initial value");
  if (!comparable(initial.type, variable.type) || !variable.type.contains(initial.value)) {
    fail(node.location,
         fmt::format("the initial value {} does not fit {}, the type of {}'{}'", quote(node.location),
                     describe(variable.type), variable.keys.empty() ? "" : "each entry of ", global.name),
         variable.type.kind == Type::Kind::id && !variable.type.has_none()
             ? fmt::format("start it as 'any', or make its type '{}?' and start it as 'none'", variable.type.name)
             : "");
  }
  variable.initial = std::move(initial.value);
}

void Resolver::resolve_definition(Global& global) {
  frame_.site.may_read_context = true;
  Definition definition{declaration_of(*global.node), declare_params(global.node->find(Syntax::params))};
  global.params = frame_.locals;
  definition.body = expression(global.node->last());
  global.index = static_cast<int>(model_.definitions.size());
  definition_types_.push_back(frame_.narrowing.type_of(definition.body));
  model_.definitions.push_back(std::move(definition));
}

}  // namespace orcheck::frontend
