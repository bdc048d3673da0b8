#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "support/interval.hpp"

namespace orcheck::inline solver {

/// A Boolean or integer expression in a `Terms`. Negation is a bit of the handle.
struct Term {
  std::uint32_t code = 0;

  std::uint32_t node() const { return code >> 1U; }
  bool negated() const { return (code & 1U) != 0; }
  Term positive() const { return {code & ~1U}; }
  Term operator!() const { return {code ^ 1U}; }
  Term negated_if(bool condition) const { return {code ^ (condition ? 1U : 0U)}; }
  friend auto operator<=>(Term, Term) = default;
  friend std::size_t hash_value(Term term) { return term.code; }
};

constexpr Term true_term{0};
constexpr Term false_term{1};
inline Term truth(bool value) { return value ? true_term : false_term; }

struct Node {
  enum class Op : std::uint8_t {
    constant,   ///< `value`.
    variable,   ///< Takes any value in `range`, and no other.
    all,        ///< Conjunction.
    iff,        ///< Of two Booleans.
    ite,        ///< Of Booleans or integers.
    equal,      ///< Of two integers.
    at_most,    ///< Of two integers.
    sum,        ///< `value` plus each argument times its number.
    product,    ///< Of two integers.
    quotient,   ///< By `value`, rounded down.
    remainder,  ///< By `value`.
    clamp,      ///< The nearest value between the two numbers.
    // The rest are only in a first-order system.
    apply,    ///< The first argument, a variable whose `numbers` are the sorts that it takes, to the others.
    generic,  ///< Stands for any id until it is bound or replaced. `value` tells those of a sort apart.
    bound,    ///< The id of the binder that lies `value` binders further out (a de Bruijn index).
    forall,   ///< Binds an id of the sort `value`, like the next.
    total,    ///< The sum of its argument over all those ids.
  };

  Op op = Op::constant;
  bool is_bool = false;
  std::uint8_t free_depth = 0;  ///< How many binders around it it refers to.
  /// Of an id of a sort that has no size. Such ids are only told apart, and -1 is none of them.
  std::int32_t sort = -1;
  Interval range{0, 1};
  Int value;
  boost::container::small_vector<Term, 3> args;
  std::vector<Int> numbers;
};

/// A store of hash-consed terms. Integers are mathematical; each term knows an interval that holds its value, from
/// which a back end takes the width that it needs. Constructors fold constants and what the intervals decide.
/// An argument is always older than its user, and a handle stays valid in a copy of the store.
class Terms {
 public:
  Terms();

  const Node& operator[](Term term) const { return pages_[term.node() / page_size][term.node() % page_size]; }
  std::size_t size() const { return size_; }
  const Interval& range(Term term) const { return (*this)[term].range; }
  bool is_bool(Term term) const { return (*this)[term].is_bool; }
  bool is_constant(Term term) const { return (*this)[term].op == Node::Op::constant; }
  /// Of a constant; a Boolean is 0 or 1.
  Int value(Term term) const { return term == false_term ? 0 : (*this)[term].value; }

  Term number(Int value);
  /// A constant of the same sort as `term`.
  Term constant_like(Term term, Int value) { return is_bool(term) ? truth(value != 0) : number(value); }
  Term fresh_bool();
  Term fresh_int(Interval range);
  Term fresh_id(int sort, bool may_be_none = false);
  /// With `argument_sorts`, a function that has such values.
  Term fresh_like(Term term, std::vector<Int> argument_sorts = {});

  Term all(std::span<const Term> parts);
  Term all(std::initializer_list<Term> parts) { return all(std::span(parts.begin(), parts.size())); }
  Term any(std::span<const Term> parts);
  Term any(std::initializer_list<Term> parts) { return any(std::span(parts.begin(), parts.size())); }
  Term and_of(Term a, Term b);
  Term or_of(Term a, Term b) { return !and_of(!a, !b); }
  Term implies(Term a, Term b) { return !and_of(a, !b); }
  Term ite(Term condition, Term then, Term otherwise);
  /// Of two Booleans or two integers.
  Term equal(Term a, Term b);
  Term is(Term term, Int value) { return equal(term, constant_like(term, value)); }

  Term at_most(Term a, Term b);
  Term less(Term a, Term b) { return !at_most(b, a); }
  Term within(Term term, Interval bounds);
  Term sum(std::span<const Term> parts);
  Term add(Term a, Term b);
  Term subtract(Term a, Term b);
  Term multiply(Term a, Term b);
  Term quotient(Term a, Int divisor);
  Term remainder(Term a, Int divisor);
  Term clamp(Term a, Interval bounds);
  Term min(Term a, Term b);
  Term max(Term a, Term b);
  Term indicator(Term condition) { return ite(condition, number(1), number(0)); }

  /// The function may have been replaced by a constant.
  Term apply(Term function, std::span<const Term> args);
  /// The id that an entry of a table is for, by its position among the keys.
  Term index(int sort, int position);
  /// The id of which a set says whether it has it. A member that is a record may hold several.
  Term member(int sort, int position = 0) { return index(sort, -1 - position); }
  static constexpr int most_member_ids = 64;
  /// One that is neither of those, to be bound.
  Term fresh_generic(int sort) { return index(sort, -1 - most_member_ids - static_cast<int>(size_)); }
  bool has_generics() const { return has_generics_; }
  bool has_totals() const { return has_totals_; }
  bool is_id(Term term) const { return (*this)[term].sort >= 0; }
  bool is_index(Term term) const { return (*this)[term].op == Node::Op::generic && (*this)[term].value >= 0; }
  bool is_member(Term term) const {
    return (*this)[term].op == Node::Op::generic && Interval{-most_member_ids, -1}.contains((*this)[term].value);
  }
  /// Each binds generic ids. There is at least one id of each sort, and only finitely many.
  Term forall(std::span<const Term> generics, Term body);
  Term exists(std::span<const Term> generics, Term body) { return !forall(generics, !body); }
  Term total(Term generic, Term body);
  /// The body of a `forall` or `total`, for one id.
  Term body_at(Term binder, Term id);

  /// The operation of a node, which may be from another store, on other arguments.
  Term rebuild(const Node& node, std::span<const Term> args);

 private:
  /// A constant plus multiples of terms that are neither constants nor sums.
  struct Linear {
    Int constant;
    boost::container::small_vector<std::pair<Term, Int>, 4> parts;
  };

  Term append(Node node);
  Term intern(Node node);
  Term iff(Term a, Term b);
  Term binder(Node::Op op, int sort, Term body);
  Term bound(int sort, int depth);
  Term abstracted(Term generic, Term body);
  Term boolean_ite(Term condition, Term then, Term otherwise);
  void accumulate(Linear& linear, Term term, Int factor) const;
  static void normalise(Linear& linear);
  Interval range(const Linear& linear) const;
  Term from_linear(Linear linear);
  Term compare(Node::Op op, Term a, Term b);
  Term compare_with_constant(Node::Op op, Term term, Int constant, int ites_to_enter);

  static constexpr std::uint32_t page_size = 64;
  std::vector<std::vector<Node>> pages_;  ///< Of a fixed size, so that a node never moves.
  std::uint32_t size_ = 0;
  bool has_generics_ = false;
  bool has_totals_ = false;
  std::vector<std::uint32_t> table_;  ///< Open addressing over node numbers; 0 is free.
};

}  // namespace orcheck::inline solver
