#include "encode/symbolic.hpp"

#include <algorithm>

#include "encode/sets.hpp"
#include "encode/structures.hpp"
#include "model/strings/strings.hpp"
#include "support/errors.hpp"

namespace orcheck::encode {
namespace {

using Form = Symbolic::Form;

Term scalar_fits(Terms& terms, Term scalar, const Type& type) {
  if (type.kind == Type::Kind::boolean) return true_term;
  if (type.kind != Type::Kind::symbol) return terms.within(scalar, code_range(type));
  const Interval range = terms.range(scalar);
  std::vector<Term> strangers;
  for (Int code = range.lo; code <= range.hi; code += 1) {
    if (!type.has_scalar(code == none_code ? none_value : code)) strangers.push_back(terms.is(scalar, code));
  }
  return !terms.any(strangers);
}

Term is_in_use(Terms& terms, const Symbolic& whole, std::size_t part) {
  return whole.form == Form::list ? terms.less(terms.number(static_cast<std::int64_t>(part)), whole.scalar) : true_term;
}

bool is_name(const Terms& terms, const Symbolic& value) {
  return value.form == Form::name || terms.is_id(value.scalar);
}

/// Where both are there.
Term same_contents(Terms& terms, const Symbolic& left, const Symbolic& right) {
  if (left.is_set()) return terms.and_of(includes(terms, left, right), includes(terms, right, left));
  std::vector<Term> parts{terms.equal(left.scalar, right.scalar)};
  for (std::size_t part = 0; part < std::min(left.parts.size(), right.parts.size()) && parts.back() != false_term;
       ++part)
    parts.push_back(terms.implies(is_in_use(terms, left, part),
                                  compare(terms, Compare::equal, left.parts[part], right.parts[part])));
  return terms.all(parts);
}

Term are_equal(Terms& terms, const Symbolic& left, const Symbolic& right) {
  if (left.is_plain() && right.is_plain() && left.form == right.form) return terms.equal(left.scalar, right.scalar);
  if (is_bare_none(terms, left) || left.none == true_term) return is_none(terms, right);
  if (is_bare_none(terms, right) || right.none == true_term) return is_none(terms, left);
  return terms.ite(left.none, right.none, terms.and_of(!right.none, same_contents(terms, left, right)));
}

Term is_at_most(Terms& terms, const Symbolic& low, const Symbolic& high, const Order& order) {
  return low.is_set() ? includes(terms, high, low)
                      : terms.at_most(rank_in(terms, order, low.scalar), rank_in(terms, order, high.scalar));
}

Symbolic choose_contents(Terms& terms, Term condition, const Symbolic& then, const Symbolic& otherwise) {
  if (then.is_blank || otherwise.is_blank) return then.is_blank ? otherwise : then;
  ORCHECK_ASSERT(then.form == otherwise.form || std::max(then.form, otherwise.form) == Form::name);
  if (then.is_set()) return choose_set(terms, condition, then, otherwise);
  Symbolic chosen{terms.ite(condition, then.scalar, otherwise.scalar), std::max(then.form, otherwise.form)};
  chosen.strings = then.strings;
  chosen.parts = then.parts.size() > otherwise.parts.size() ? then.parts : otherwise.parts;
  for (std::size_t part = 0; part < std::min(then.parts.size(), otherwise.parts.size()); ++part)
    chosen.parts[part] = choose(terms, condition, then.parts[part], otherwise.parts[part]);
  return chosen;
}

Term part_fits(Terms& terms, const Symbolic& value, const Type& type, bool with_ids) {
  return type.kind == Type::Kind::id && !with_ids ? true_term : fits(terms, value, type, with_ids);
}

}  // namespace

Interval code_range(const Type& type) {
  if (type.kind == Type::Kind::id) return {type.optional ? none_code : 0, type.range.hi};
  if (type.kind != Type::Kind::symbol) return type.range;
  const auto [lowest, highest] = std::ranges::minmax(type.symbols);
  return {code_of(lowest), code_of(highest)};
}

Symbolic constant(Terms& terms, const Type& type, const Value& value) {
  if (type.is_nominal()) return Symbolic::name(terms.number(code_of(value.scalar)));
  Symbolic made;
  if (type.is_scalar()) {
    const Int scalar = value.is_none() ? type.range.clamp(0) : value.scalar;
    made.scalar = type.kind == Type::Kind::boolean ? truth(scalar != 0) : terms.number(scalar);
  } else if (type.is_string()) {
    const Strings::Member member =
        value.is_none() ? Strings::Member{.class_number = 0} : type.strings->member(value.text);
    ORCHECK_ASSERT(member.class_number >= 0);
    made = {.form = Form::string,
            .parts = {Symbolic::of(terms.number(member.class_number)), Symbolic::name(terms.number(member.number))},
            .strings = type.strings.get()};
  } else if (type.is_record()) {
    made.form = Form::record;
    for (const Type& field : type.parts)
      made.parts.push_back(constant(terms, field, value.is_none() ? value : value.parts[made.parts.size()]));
  } else {
    Symbolics elements;
    for (const Value& element : value.parts) elements.push_back(constant(terms, type.element(), element));
    made = type.is_set() ? set_with(terms, elements) : list_with(terms, std::move(elements));
  }
  made.is_blank = value.is_none();
  made.none = truth(value.is_none());
  return made;
}

Value evaluate(Evaluator& evaluator, const Symbolic& symbolic) {
  if (symbolic.none != false_term && evaluator.holds(symbolic.none)) return {none_value};
  const Int scalar = evaluator(symbolic.scalar);
  if (symbolic.form <= Form::name) return {symbolic.form == Form::name && scalar == none_code ? none_value : scalar};
  if (symbolic.form == Form::string) {
    const auto part = [&](int index) { return static_cast<int>(evaluator(symbolic.parts[index].scalar).small()); };
    return {.text = symbolic.strings->text_of(part(0), part(1))};
  }
  std::vector<Value> parts;
  for (const Symbolic& part : symbolic.parts) {
    if (symbolic.form == Form::record || std::ssize(parts) < scalar) parts.push_back(evaluate(evaluator, part));
  }
  for (const auto& [member, present] : symbolic.members) {
    if (evaluator.holds(present)) parts.push_back({member});
  }
  for (const auto& [member, present] : symbolic.computed) {
    if (evaluator.holds(present)) parts.push_back(evaluate(evaluator, member));
  }
  return symbolic.is_set() ? set_value(std::move(parts)) : Value{.parts = std::move(parts)};
}

Symbolic mapped(Symbolic value, const std::function<Term(Term)>& image) {
  value.scalar = image(value.scalar);
  if (value.none != false_term) value.none = image(value.none);
  for (Symbolic& part : value.parts) part = mapped(std::move(part), image);
  for (auto& member : value.members) member.second = image(member.second);
  for (auto& [member, present] : value.computed) member = mapped(std::move(member), image), present = image(present);
  return value;
}

std::vector<Term> terms_of(const Symbolics& stored) {
  std::vector<Term> all;
  for (const Symbolic& value : stored) mapped(value, [&](Term term) { return all.emplace_back(term); });
  return all;
}

Term is_none(Terms& terms, const Symbolic& value) {
  return is_name(terms, value) ? terms.is(value.scalar, none_code) : value.none;
}

bool is_bare_none(const Terms& terms, const Symbolic& value) {
  return value.form == Form::name && terms.is_constant(value.scalar) && terms.value(value.scalar) == none_code;
}

Symbolic choose(Terms& terms, Term condition, const Symbolic& then, const Symbolic& otherwise) {
  ORCHECK_ASSERT(terms.is_bool(condition));
  if (condition.positive() == true_term) return condition == true_term ? then : otherwise;
  if (is_bare_none(terms, otherwise) && !is_name(terms, then)) return choose(terms, !condition, otherwise, then);
  const bool drops = is_bare_none(terms, then) && !is_name(terms, otherwise);
  Symbolic chosen = drops ? otherwise : choose_contents(terms, condition, then, otherwise);
  chosen.none = terms.ite(condition, drops ? true_term : then.none, otherwise.none);
  return chosen;
}

Term compare(Terms& terms, Compare op, const Symbolic& left, const Symbolic& right, const Order& order) {
  if (is_ordering(op) && (is_bare_none(terms, left) || is_bare_none(terms, right))) return false_term;
  const auto if_there = [&](Term holds) { return terms.and_of(!is_none(terms, left), holds); };
  switch (op) {
    case Compare::equal: return are_equal(terms, left, right);
    case Compare::not_equal: return !are_equal(terms, left, right);
    case Compare::less: return if_there(!is_at_most(terms, right, left, order));
    case Compare::greater: return if_there(!is_at_most(terms, left, right, order));
    case Compare::less_equal: return if_there(is_at_most(terms, left, right, order));
    case Compare::greater_equal: return if_there(is_at_most(terms, right, left, order));
    case Compare::matches:
    case Compare::like: throw InternalFault("a pattern is compared as a value");
    case Compare::in:
    case Compare::not_in: break;
  }
  std::vector<Term> ways{right.is_set() ? contains(terms, right, left) : false_term};
  for (std::size_t part = 0; part < right.parts.size(); ++part)
    ways.push_back(terms.and_of(is_in_use(terms, right, part), are_equal(terms, left, right.parts[part])));
  return terms.any(ways).negated_if(op == Compare::not_in);
}

Term all_equal(Terms& terms, const Symbolics& left, const Symbolics& right) {
  std::vector<Term> parts;
  for (std::size_t index = 0; index < left.size(); ++index)
    parts.push_back(are_equal(terms, left[index], right[index]));
  return terms.all(parts);
}

Term fits(Terms& terms, const Symbolic& value, const Type& type, bool with_ids) {
  if (is_bare_none(terms, value) || value.none == true_term) return truth(type.has_none());
  std::vector<Term> parts;
  if (type.is_scalar()) {
    parts.push_back(scalar_fits(terms, value.scalar, type));
  } else if (type.is_set()) {
    parts.push_back(for_all_members(
        terms, value, [&](const Symbolic& member) { return fits(terms, member, type.element(), with_ids); }));
  } else if (type.is_string()) {
    if (with_ids) parts.push_back(terms.equal(is_single(terms, value), is_none(terms, value.parts[1])));
    if (with_ids) parts.push_back(terms.within(value.parts[1].scalar, {none_code, type.range.hi}));
  } else {
    if (type.is_list()) parts.push_back(terms.within(value.scalar, type.range));
    for (std::size_t part = 0; part < value.parts.size(); ++part)
      parts.push_back(
          terms.implies(is_in_use(terms, value, part),
                        part_fits(terms, value.parts[part], type.parts[type.is_list() ? 0 : part], with_ids)));
  }
  return terms.ite(value.none, truth(type.optional), terms.all(parts));
}

Symbolic shaped(Terms& terms, const Symbolic& value, const Type& type) {
  if (type.is_nominal()) return Symbolic::name(terms.clamp(value.scalar, code_range(type)));
  Symbolic kept = is_bare_none(terms, value) ? constant(terms, type, {none_value}) : value;
  const Term none = type.optional ? kept.none : false_term;
  if (type.is_set())
    kept = set_of_all(terms, type, [&](const Symbolic& member) { return contains(terms, kept, member); });
  if (type.kind == Type::Kind::integer || type.is_list()) kept.scalar = terms.clamp(kept.scalar, type.range);
  if (type.is_list() && std::ssize(kept.parts) > type.range.hi) kept.parts.resize(type.range.hi.small());
  for (std::size_t part = 0; part < kept.parts.size() && !type.is_string(); ++part) {
    // No id stands in for none, since that would tell it from the others.
    const Type& own = type.parts[type.is_list() ? 0 : part];
    kept.parts[part] = shaped(terms, kept.parts[part], own.kind == Type::Kind::id ? with_none(own) : own);
  }
  kept.none = none;
  return kept;
}

}  // namespace orcheck::encode
