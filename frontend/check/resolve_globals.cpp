// Types, constants, variables and definitions.

#include <fmt/core.h>

#include <algorithm>

#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"
#include "frontend/syntax/slips.hpp"
#include "frontend/syntax/stray_text.hpp"

namespace orcheck::frontend {
namespace {

constexpr int most_entries = 1'000'000;
constexpr int most_cells = 100'000'000;
constexpr int builtin_symbol_count = 4;

Int entry_count(const std::vector<Type>& keys) {
  Int count = 1;
  for (const Type& key : keys) count = count * sampled(key).scalar_count();
  return count;
}

std::optional<Int> parse_integer(std::string text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  if (text.starts_with('_') || text.starts_with("-_")) return std::nullopt;
  std::erase(text, '_');
  return Int::parse(text);
}

}  // namespace

Shape Resolver::shape(const Node& node) {
  const auto level = deeper(1, node.location);
  switch (node.kind) {
    case Syntax::name: return named_shape(node);
    case Syntax::optional_type: {
      const Shape base = named_shape(node[0]);
      if (!base.keys.empty() || !is_nominal(base.cell)) {
        fail(node.location, fmt::format("'?' adds none to an enum or an id type, and '{}' is neither", node.text));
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
      Type element = scalar_type(node[0], "the elements of a set");
      check_entries(node, sampled(element).scalar_count(), "set");
      return {{}, set_of(std::move(element))};
    }
    case Syntax::map_type: {
      Type key = scalar_type(node[0], "the keys of a map");
      Shape map = shape(node[1]);
      map.keys.insert(map.keys.begin(), std::move(key));
      check_entries(node, entry_count(map.keys), "map");
      return map;
    }
    case Syntax::id_type:
      fail(node.location, "an id type needs a name of its own",
           fmt::format("declare 'type Name = {}', and use that name here", node.location.text()));
    default:
      if (node.kind == Syntax::index && is_list_word(node.text)) fail(node.location, no_lists, instead_of_lists);
      fail(node.location, fmt::format("expected a type, but found {}", quote(node.location)),
           "a type is 'bool', a name, a range such as '0..3', 'set[T]' or 'map[K, V]'");
  }
}

Shape Resolver::named_shape(const Node& name) {
  if (name.text == "bool") return {{}, Type{.name = "bool"}};
  if (names_.find(name.text) == nullptr) {
    if (name.text == "id")
      fail(name.location, "an id type needs a name of its own", "declare 'type Name = id', and use that name here");
    std::vector<std::string_view> known = names_.of_kinds({Global::Kind::type});
    known.emplace_back("bool");
    const bool means_integer = name.text == "int" || name.text == "nat" || name.text == "integer";
    fail(name.location, fmt::format("'{}' is not the name of a type", name.text),
         means_integer ? "every type is finite: write a range such as '0..9'" : did_you_mean(name.text, known));
  }
  Global& type = names_.lookup(name, "a type", {Global::Kind::type});
  require(type, name.location);
  return type.shape;
}

Type Resolver::value_type(const Node& node) {
  Shape found = shape(node);
  if (!found.keys.empty()) fail(node.location, "only a variable can be a map");
  return std::move(found.cell);
}

Type Resolver::scalar_type(const Node& node, std::string_view what) {
  Shape found = shape(node);
  if (!found.keys.empty() || found.cell.is_set()) {
    fail(node.location, fmt::format("{} must be scalar, not a {}", what, found.keys.empty() ? "set" : "map"),
         "the scalars are bool, ranges, enums and ids");
  }
  return std::move(found.cell);
}

Int Resolver::type_bound(const Node& node, std::string_view what) {
  const Temporarily mentions(frame_.mentions, {});
  const Folded bound = constant(node, what);
  if (!is_integer(bound.type)) {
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
  global.shape = declares_ids(*global.node) ? Shape{{}, resolve_id_type(global)} : shape(global.node->last());
  // A set stays `set[T]`, so that its elements keep their name.
  if (global.shape.keys.empty() && !global.shape.cell.is_set()) global.shape.cell.name = global.name;
}

/// A constant that is a symbol is there to be compared with the others of its enum, so it has their type too.
Type Resolver::constant_type(Type::Kind kind, Int value) const {
  if (kind != Type::Kind::symbol) return kind == Type::Kind::integer ? integer_type({value, value}) : Type{};
  Type type = symbol_type({value});
  if (value == none_value) return type;
  if (value < builtin_symbol_count) type = symbol_type({0, 1, 2, 3});
  for (const Global* enumeration : symbols_[value.small()]->enums) type = unite(enumeration->shape.cell, type).value();
  return type;
}

void Resolver::resolve_constant(Global& global) {
  const Node& node = global.node->last();
  const Folded folded = constant(node, "the value of a 'const'");
  if (folded.type.is_set() || folded.type.kind == Type::Kind::id) {
    fail(node.location,
         fmt::format("a constant is an integer, a Boolean or a symbol, but this is {}", describe(folded.type)),
         "use 'def' for any other value");
  }
  Constant& constant = model_.constants[global.index];
  constant.value = folded.value.scalar;
  constant.type = constant_type(folded.type.kind, constant.value);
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
  if (written.kind == Type::Kind::integer) {
    const std::optional<Int> value = parse_integer(text);
    if (!value) refuse("an integer", "write a whole number in digits alone, such as 1000, or group them as in 1_000");
    constant.value = *value;
  } else if (written.kind == Type::Kind::boolean) {
    const std::string word = lower_case(text);
    if (word != "true" && word != "false") refuse("'true' or 'false'", did_you_mean(text, {"true", "false"}));
    constant.value = word == "true" ? 1 : 0;
  } else if (text == "none") {
    constant.value = none_value;
  } else {
    const Global* symbol = names_.find(text);
    if (symbol == nullptr || symbol->kind != Global::Kind::symbol) {
      std::vector<std::string_view> known = names_.of_kinds({Global::Kind::symbol});
      known.emplace_back("none");
      refuse(is_only_none(written) ? "a symbol" : "a symbol of " + describe(written), did_you_mean(text, known));
    }
    constant.value = symbol->index;
  }
  constant.overridden = true;
  constant.type = constant_type(written.kind, constant.value);
  if (written.kind == Type::Kind::symbol && (constant.value == none_value || is_only_none(written))) {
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
         variable.type.kind == Type::Kind::id && !has_none(variable.type)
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
