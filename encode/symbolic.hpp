#pragma once

#include <functional>
#include <map>
#include <vector>

#include "model/expression.hpp"
#include "solver/evaluator.hpp"
#include "solver/terms.hpp"

namespace orcheck::encode {

/// How a symbol or an id holds `none`.
constexpr std::int64_t none_code = -1;

/// A value of the language as terms.
struct Symbolic {
  enum class Form : std::uint8_t {
    scalar,
    name,  ///< A symbol or an id. The constant `none_code` in this form is also the `none` of every other type.
    set,
    record,
    list,    ///< `scalar` is its length. The parts beyond that mean nothing.
    string,  ///< Its parts are its class, and its number within that, which is a name: none if the class is single.
  };

  Term scalar = false_term;
  Form form = Form::scalar;
  /// Only `none` means anything, and the rest only has the right shape. So whatever is there may stay.
  bool is_blank = false;
  Term none = false_term;  ///< Unless it is a name.
  std::vector<Symbolic> parts;
  /// When each constant scalar is a member; a Boolean is 0 or 1 here.
  std::map<Int, Term> members;
  /// The other members, each with its condition. They may repeat. One that holds a `Terms::member` stands for each id
  /// of an open type for which its condition holds.
  std::vector<std::pair<Symbolic, Term>> computed;
  const Strings* strings = nullptr;

  static Symbolic of(Term term) { return {.scalar = term}; }
  static Symbolic name(Term term) { return {.scalar = term, .form = Form::name}; }
  static Symbolic empty_set() { return {.form = Form::set}; }

  bool is_set() const { return form == Form::set; }
  /// Whether `scalar` is all of it.
  bool is_plain() const { return form <= Form::name && none == false_term; }

  friend bool operator==(const Symbolic&, const Symbolic&) = default;
};

using Symbolics = std::vector<Symbolic>;

inline Int code_of(Int scalar) { return scalar == none_value ? none_code : scalar; }
/// The least range that holds the codes of a scalar type.
Interval code_range(const Type& type);

Symbolic constant(Terms& terms, const Type& type, const Value& value);
Value evaluate(Evaluator& evaluator, const Symbolic& symbolic);
std::vector<Term> terms_of(const Symbolics& stored);
/// With `image` of each of its terms.
Symbolic mapped(Symbolic value, const std::function<Term(Term)>& image);

Term is_none(Terms& terms, const Symbolic& value);
bool is_bare_none(const Terms& terms, const Symbolic& value);
Symbolic choose(Terms& terms, Term condition, const Symbolic& then, const Symbolic& otherwise);
/// Not for a pattern. An ordering is false of `none`.
Term compare(Terms& terms, Compare op, const Symbolic& left, const Symbolic& right, const Order& order = {});
Term all_equal(Terms& terms, const Symbolics& left, const Symbolics& right);

/// Whether the value is one of the type's. The frontend sees to it that an id in a record or a list is none only where
/// it may be, so that is asked only `with_ids`.
Term fits(Terms& terms, const Symbolic& value, const Type& type, bool with_ids = false);
/// The value, where it fits, in the shape that a place of the type has: within its range, or with constant members.
Symbolic shaped(Terms& terms, const Symbolic& value, const Type& type);

}  // namespace orcheck::encode
