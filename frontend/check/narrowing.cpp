#include "frontend/check/narrowing.hpp"

#include <algorithm>
#include <utility>

#include "frontend/check/types.hpp"
#include "interpret/evaluate.hpp"
#include "support/letters.hpp"

namespace orcheck::frontend {
namespace {

using Op = Expr::Op;

/// The name, if the expression is nothing else.
std::string_view plain_name(const Expr& expr) {
  const bool may_be_name =
      expr.op == Op::local || expr.op == Op::variable || expr.op == Op::constant || expr.op == Op::call;
  if (!may_be_name || !expr.args.empty() || !expr.location.file) return {};
  const std::string_view text = expr.location.text();
  return is_letter(text[0]) || text[0] == '_' ? text : std::string_view();
}

/// A name, with its keys and fields.
struct NamedPath {
  std::string text;  ///< Empty if the expression is anything else.
  std::vector<std::string_view> names;
  bool reads_definition = false;
};

NamedPath path_of(const Expr& expr) {
  if (expr.op == Op::field) {
    NamedPath path = path_of(expr.args[0]);
    if (!path.text.empty()) path.text += "." + std::to_string(expr.index);
    return path;
  }
  if (const std::string_view name = plain_name(expr); !name.empty())
    return {std::string(name), {name}, expr.op == Op::call};
  if ((expr.op != Op::variable && expr.op != Op::proposed) || !expr.location.file) return {};
  const std::string_view text = expr.location.text();
  const std::string_view name = text.substr(0, text.find_first_of("[' \t\n/"));
  NamedPath path{std::string(name) + (expr.op == Op::proposed ? "'" : ""), {name}};
  for (const Expr& key : expr.args) {
    if (plain_name(key).empty()) return {};
    path.text += "[" + std::string(path.names.emplace_back(plain_name(key)));
    path.reads_definition |= key.op == Op::call;
  }
  return path;
}

Compare mirrored(Compare compare) {
  switch (compare) {
    case Compare::less: return Compare::greater;
    case Compare::less_equal: return Compare::greater_equal;
    case Compare::greater: return Compare::less;
    case Compare::greater_equal: return Compare::less_equal;
    case Compare::equal:
    case Compare::not_equal:
    case Compare::in:
    case Compare::not_in:
    case Compare::matches:
    case Compare::like: break;
  }
  return compare;
}

Interval without_ends(Interval range, const std::vector<Int>& excluded) {
  while (std::ranges::binary_search(excluded, range.lo)) range.lo += 1;
  while (std::ranges::binary_search(excluded, range.hi)) range.hi -= 1;
  return range;
}

Interval narrowed(const Interval& range, Compare compare, const Value& constant) {
  const Int bound = constant.scalar;
  std::vector<Int> members;
  for (const Value& member : constant.parts) {
    if (!member.is_none()) members.push_back(member.scalar);
  }
  std::ranges::sort(members);
  switch (compare) {
    case Compare::equal: return meet(range, {bound, bound});
    case Compare::not_equal: return without_ends(range, {bound});
    case Compare::less: return meet(range, {range.lo, bound - 1});
    case Compare::less_equal: return meet(range, {range.lo, bound});
    case Compare::greater: return meet(range, {bound + 1, range.hi});
    case Compare::greater_equal: return meet(range, {bound, range.hi});
    case Compare::not_in: return without_ends(range, members);
    case Compare::matches:
    case Compare::like: return range;
    case Compare::in: break;
  }
  std::erase_if(members, [&](Int member) { return !range.contains(member); });
  return members.empty() ? Interval{1, 0} : Interval{members.front(), members.back()};
}

bool needs_presence(const Expr& operation, const Expr& operand) {
  const bool takes_any = operation.op == Op::set_literal || operation.op == Op::list_literal ||
                         operation.op == Op::record || operation.op == Op::field;
  return !takes_any && !(operation.op == Op::first && &operand == &operation.args[1]);
}

Narrowed either(const Narrowed& a, const Narrowed& b) { return a && b ? unite(*a, *b) : a ? a : b; }

}  // namespace

Narrowing::Scope::Scope(Narrowing& narrowing)
    : narrowing_(narrowing),
      changes_(narrowing.changes_.size()),
      epoch_(narrowing.epoch_),
      unknown_(narrowing.unknown_) {}

Narrowing::Scope::~Scope() {
  for (auto& changes = narrowing_.changes_; changes.size() > changes_; changes.pop_back()) {
    narrowing_.facts_[changes.back().first] = std::move(changes.back().second);
  }
  narrowing_.epoch_ = epoch_;
  narrowing_.unknown_ = unknown_;
}

void Narrowing::set(const std::string& path, std::optional<Fact> fact) {
  changes_.emplace_back(path, std::exchange(facts_[path], std::move(fact)));
}

void Narrowing::learn(const Expr& path, Narrowed type) {
  const auto [text, names, reads_definition] = path_of(path);
  if (text.empty()) return;
  for (const std::string_view name : names) paths_with_[name].insert(text);
  set(text, Fact{std::move(type), reads_definition ? std::optional(epoch_) : std::nullopt});
}

/// A field is none if its record is, so that is there too.
void Narrowing::assume_present(const Expr& path) {
  if (!path.type.has_none()) return;
  if (path.op == Op::field) assume_present(path.args[0]);
  if (const Narrowed type = type_of(path)) learn(path, is_only_none(*type) ? Narrowed() : without_none(*type));
}

void Narrowing::assume_not(const Expr& condition) {
  if (condition.op == Op::logical_or) {
    for (const Expr& disjunct : condition.args) assume_not(disjunct);
  } else if (condition.op == Op::compare && condition.compare == Compare::equal) {
    for (const int side : {0, 1}) {
      if (condition.args[side].type.has_none() &&
          interpret::evaluate_constant(*model_, condition.args[1 - side]) == Value{none_value})
        assume_present(condition.args[side]);
    }
  }
}

void Narrowing::assume(const Expr& condition) {
  if (condition.op == Op::logical_and) {
    for (const Expr& conjunct : condition.args) assume(conjunct);
  } else if (condition.op == Op::logical_not) {
    assume_not(condition.args[0]);
  } else if (condition.op == Op::compare) {
    assume(condition.args[0], condition.compare, condition.args[1]);
    if (!condition.args[1].type.is_collection())
      assume(condition.args[1], mirrored(condition.compare), condition.args[0]);
  }
}

void Narrowing::assume(const Expr& name, Compare compare, const Expr& other) {
  const bool may_drop_none = compare == Compare::not_equal && name.type.has_none();
  if (!(may_drop_none || is_integer(name.type)) || path_of(name).text.empty()) return;
  const std::optional<Value> constant = interpret::evaluate_constant(*model_, other);
  if (constant && constant->is_none() && may_drop_none) return assume_present(name);
  Narrowed type = type_of(name);
  if (!constant || constant->is_none() || !type || !is_integer(*type)) return;
  type->range = narrowed(type->range, compare, *constant);
  type->name.clear();
  if (!type->range.empty() || !type->optional) learn(name, type->range.empty() ? Narrowed() : type);
}

void Narrowing::bind(std::string_view name, const Expr& value) {
  if (Narrowed type = type_of(value); !type || !fits(value.type, *type)) {
    paths_with_[name].emplace(name);
    set(std::string(name), Fact{std::move(type)});
  }
}

void Narrowing::bind_element(std::string_view name, const Expr& collection) {
  const Narrowed type = type_of(collection);
  if (type && type->is_collection() && !fits(collection.type.element(), type->element()))
    set(std::string(name), Fact{type->element()});
}

void Narrowing::forget(std::string_view name) {
  for (const std::string& path : paths_with_[name]) set(path, std::nullopt);
  forget_definitions();
}

Narrowed Narrowing::type_of(const Expr& expr) {
  if (unknown_) return std::nullopt;
  if (is_boolean(expr.type) && !expr.type.optional) return expr.type;
  if (const auto entry = facts_.find(path_of(expr).text); entry != facts_.end()) {
    const std::optional<Fact>& fact = entry->second;
    if (fact && fact->epoch.value_or(epoch_) == epoch_) return fact->type;
  }

  if (expr.op == Op::constant) return expr.type.kind == Type::Kind::symbol ? symbol_type({expr.value}) : expr.type;
  if (expr.op == Op::call) return (*definitions_)[expr.index];
  if (expr.op == Op::conditional) return type_of_conditional(expr);
  if (expr.op == Op::last) return type_of_last(expr);
  if (expr.op == Op::local || reads_run(expr.op)) return expr.type;
  std::vector<Type> operands;
  for (const Expr& arg : expr.args) {
    Narrowed type = type_of(arg);
    // What is known to be none where it has been narrowed is in code that no run gets to.
    if (!type || (is_only_none(*type) && !is_only_none(arg.type) && needs_presence(expr, arg))) return std::nullopt;
    operands.push_back(std::move(*type));
  }
  return result_type(expr, operands);
}

Narrowed Narrowing::type_of_conditional(const Expr& expr) {
  Narrowed otherwise;
  {
    const Scope unguarded(*this);
    assume_not(expr.args[0]);
    otherwise = type_of(expr.args[2]);
  }
  const Scope guarded(*this);
  assume(expr.args[0]);
  return either(type_of(expr.args[1]), otherwise);
}

Narrowed Narrowing::type_of_last(const Expr& expr) {
  Narrowed type = type_of(expr.args[0]);
  for (const Match& match : expr.pattern) {
    type = either(part_type(model_->events[match.event].fields[match.value_field].type, match.value_path), type);
  }
  return type;
}

}  // namespace orcheck::frontend
