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
    equal,      ///< Of two integers, like the next.
    at_most,    ///<
    sum,        ///< `value` plus each argument times its number.
    product,    ///<
    quotient,   ///< By `value`, rounded down.
    remainder,  ///< By `value`.
    clamp,      ///< The nearest value between the two numbers.
  };

  Op op = Op::constant;
  bool is_bool = false;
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
  Term fresh_like(Term term) { return is_bool(term) ? fresh_bool() : fresh_int(range(term)); }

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
  std::vector<std::uint32_t> table_;  ///< Open addressing over node numbers; 0 is free.
};

}  // namespace orcheck::inline solver
