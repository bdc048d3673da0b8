// Records and lists.
#include <fmt/format.h>
#include <algorithm>

#include "frontend/check/build.hpp"
#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"

namespace orcheck::frontend {
namespace {

constexpr int longest_list = 1000;
constexpr int deepest_structure = 16;
constexpr int most_parts = 100'000;

int depth_of(const Type& type) {
  int deepest = 0;
  for (const Type& part : type.parts) deepest = std::max(deepest, depth_of(part) + 1);
  return deepest;
}

/// A set counts as one.
Int parts_in(const Type& type) {
  if (!type.is_record() && !type.is_list()) return 1;
  Int count = 0;
  for (const Type& part : type.parts) count += parts_in(part);
  return type.is_list() ? count * type.range.hi : count;
}

Type within_limits(Type type, const Location& place, Diagnostics& diagnostics) {
  if (depth_of(type) > deepest_structure)
    diagnostics.fail(
        place, fmt::format("records and lists are nested too deeply here: the limit is {} levels", deepest_structure));
  if (parts_in(type) > most_parts)
    diagnostics.fail(
        place, fmt::format("a value of this type can have {} parts, and the limit is 100,000", parts_in(type).str()));
  return type;
}

}  // namespace

Type Resolver::resolve_record(const Global& global) {
  Record record{std::string(global.name)};
  if (global.node->from(1).empty()) fail(global.location, fmt::format("the record '{}' has no field", global.name));
  bool sound = true;
  for (const Node& field : global.node->from(1)) {
    sound &= attempt([&] {
      if (std::ranges::count(record.fields, field.text) > 0)
        fail(field[0].location, fmt::format("'{}' already has a field '{}'", global.name, field.text));
      record.declared.push_back(value_type(field[1]));
      record.fields.emplace_back(field.text);
    });
  }
  if (!sound) throw Abandoned{};
  return within_limits(
      {.kind = Type::Kind::record, .parts = record.declared, .record = std::make_shared<const Record>(record)},
      global.location, diagnostics_);
}

Type Resolver::list_type(const Node& node) {
  Type element = value_type(node[0]);
  const Int length = type_bound(node[1], "the length of a list");
  if (length < 0 || length > longest_list)
    fail(node[1].location, fmt::format("a list has room for 0 to 1,000 elements, not {}", length.str()));
  Type list = list_of(std::move(element), {0, length});
  list.name = fmt::format("list[{}, {}]", list.element().name, length.str());
  return within_limits(std::move(list), node.location, diagnostics_);
}

int Resolver::field_number(const Type& type, const Location& whole, const Node& name) {
  if (!type.is_record()) {
    fail(name.location, fmt::format("{} is {}, so it has no field '{}'", quote(whole), describe(type), name.text),
         type.is_collection() ? "'size(l)' is the number of its elements, and 'forall (x in l)' goes through them"
                              : "only a record has fields");
  }
  const std::vector<std::string_view> known(type.record->fields.begin(), type.record->fields.end());
  const auto found = std::ranges::find(known, name.text);
  if (found != known.end()) return static_cast<int>(found - known.begin());
  const std::string hint = did_you_mean(name.text, known);
  fail(name.location, fmt::format("'{}' has no field '{}'", type.record->name, name.text),
       hint.empty() ? "write " + one_of(known) : hint);
}

FieldPath Resolver::field_path(Type type, Location whole, std::span<const Node> names) {
  FieldPath path;
  for (const Node& name : names) {
    if (name.kind != Syntax::name) break;
    type = Type(type.parts[path.emplace_back(field_number(type, whole, name))]);
    whole = spanning(whole, name.location);
  }
  return path;
}

Expr Resolver::field_access(const Node& node) {
  const bool is_related = node[0].kind == Syntax::name && !frame_.related.empty() &&
                          names_.find(node.text) == nullptr && find_local(node.text) == nullptr;
  if (const Global* global = node[0].kind == Syntax::name && !is_related ? names_.find(node.text) : nullptr;
      global != nullptr && global->kind == Global::Kind::component) {
    fail(node.location,
         fmt::format("{} has a dot, but only records and the events of a 'relation' do", quote(node.location)),
         fmt::format("variables and fields go by their own name: '{}'", node.last().text));
  }
  Expr expr = is_related ? related_field(node) : expression(node[0]);
  for (const Node& name : node.from(is_related ? 2 : 1)) {
    const int number = field_number(expr.type, expr.location, name);
    expr = typed({.op = Expr::Op::field,
                  .location = spanning(node.location, name.location),
                  .args = operands(std::move(expr)),
                  .index = number});
  }
  return expr;
}

Expr Resolver::record(Global& type, const Node& node) {
  require(type, node[0].location);
  const Type declared = without_none(type.shape.cell);
  if (!declared.is_record() || !type.shape.keys.empty())
    fail(node[0].location, fmt::format("'{}' is a type but no record, so it takes no arguments", type.name));
  std::vector<std::optional<Expr>> given(declared.parts.size());
  bool sound = true;
  for (const Node& argument : node.from(1)) {
    sound &= attempt([&] {
      if (argument.kind != Syntax::named && argument.kind != Syntax::name) {
        fail(argument.location, fmt::format("each field of '{}' is given by its name", type.name),
             fmt::format("write '{}: value'", declared.record->fields.front()));
      }
      const int number = field_number(declared, node[0].location, head(argument));
      if (given[number]) fail(head(argument).location, fmt::format("'{}' is given twice", argument.text));
      const Expr& value = given[number].emplace(expression(argument.kind == Syntax::named ? argument[1] : argument));
      const Type& field = declared.parts[number];
      const std::string wanted = fmt::format("the field '{}' is {}", argument.text, describe(field));
      if (!comparable(value.type, field))
        fail(value.location, fmt::format("{}, but {} is {}", wanted, quote(value.location), describe(value.type)));
      check_none_fits(value, field, wanted);
    });
  }
  if (!sound) throw Abandoned{};
  Expr built{.op = Expr::Op::record, .type = declared, .location = node.location};
  for (std::optional<Expr>& field : given) {
    if (!field)
      fail(node.location,
           fmt::format("this '{}' lacks its field '{}'", type.name, declared.record->fields[built.args.size()]));
    built.args.push_back(std::move(*field));
  }
  return typed(std::move(built));
}

Expr Resolver::list_literal(const Node& node) {
  std::vector<Expr> elements = expressions(node.children);
  Type type = symbol_type({});
  for (const Expr& element : elements) type = united(type, element, "a list");
  Expr list = make_operation(Expr::Op::list_literal, std::move(elements), node.location);
  within_limits(list.type, node.location, diagnostics_);
  return list;
}

/// `first` or `rest`.
Expr Resolver::list_function(const Node& node) {
  const bool is_first = node.text == "first";
  if (node.children.size() != (is_first ? 3 : 2) || (is_first && node[2].kind != Syntax::fallback)) {
    fail(node.location,
         is_first ? "'first' takes a list, and after 'else' a value for when that is empty"
                  : "'rest' takes one argument",
         is_first ? "write 'first(l else d)'; 'd' may be none" : "");
  }
  std::vector<Expr> args = operands(expression(node[1]));
  if (!args[0].type.is_list())
    fail(node[1].location,
         fmt::format("'{}' needs a list, but {} is {}", node.text, quote(node[1].location), describe(args[0].type)));
  check_present(args[0]);
  if (is_first) {
    const Expr& fallback = args.emplace_back(expression(node[2][0]));
    united(args[0].type.element(), fallback, "'first'");
  }
  return make_operation(is_first ? Expr::Op::first : Expr::Op::rest, std::move(args), node.location);
}

Expr Resolver::joined_lists(Expr left, bool adds, std::span<Expr> terms, const Location& place) {
  if (!adds) fail(place, "nothing can be taken from a list with '-'", "'rest(l)' drops its first element");
  check_present(left);
  Type all = left.type;
  for (const Expr& term : terms) {
    if (!term.type.is_list()) {
      fail(term.location, fmt::format("'+' joins two lists, but {} is {}", quote(term.location), describe(term.type)),
           "write 'l + [x]', or 'l += x'");
    }
    check_present(term);
    all = united(all, term, "a list");
  }
  return make_operation(Expr::Op::concatenation,
                        operands(std::move(left), make_balanced(Expr::Op::concatenation, terms)), place);
}

}  // namespace orcheck::frontend
