#pragma once

#include <utility>
#include <vector>

#include "solver/terms.hpp"

namespace orcheck::inline solver {

/// Turns terms with finite ranges into a Boolean circuit, held in a store of its own.
class Blaster {
 public:
  /// Two's complement, lowest bit first. The last bit is the sign, and stands for all higher ones.
  using Word = std::vector<Term>;

  explicit Blaster(const Terms& terms) : terms_(terms) {}

  Terms& circuit() { return circuit_; }
  Term bit(Term condition);
  const Word& word(Term integer);
  bool has_seen(Term term) const { return term.node() < words_.size() && !words_[term.node()].empty(); }

  /// A variable is `base` plus the unsigned number that its `bits`, the inputs of the circuit, spell.
  struct Encoding {
    Int base;
    std::vector<Term> bits;
    Term in_range = true_term;
  };
  const Encoding& encoding(Term variable);
  /// The bits that `encoding(variable)` takes when the variable equals `value`.
  std::vector<Term> bits_for(Term variable, Term value);
  /// The variables met since the last call whose bits can spell a value outside their range.
  std::vector<Encoding> take_ranged_variables() { return std::exchange(ranged_variables_, {}); }

 private:
  void translate(Term term);
  Word compute(Term term);
  Word variable(Term term);
  Word add(const Word& a, const Word& b, int width, bool subtract = false);
  Word multiply(const Word& a, const Word& b, int width);
  Word linear(const Node& node);
  Word divide(const Node& node);
  Word select(Term condition, const Word& then, const Word& otherwise, int width);
  Term equal(const Word& a, const Word& b);
  Term at_most(const Word& a, const Word& b);

  const Terms& terms_;
  Terms circuit_;
  std::vector<Word> words_;  ///< By node; a Boolean has one bit.
  std::vector<Encoding> encodings_;
  std::vector<std::uint32_t> encoding_index_;
  std::vector<Encoding> ranged_variables_;
};

/// The bits of a two's complement word that holds every value of a finite range.
int signed_width(const Interval& range);

}  // namespace orcheck::inline solver
