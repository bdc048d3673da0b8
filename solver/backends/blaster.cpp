// Bit-blasting (Kroening and Strichman, 2008). Each word is as wide as its term's interval needs, so no operation
// wraps.

#include "solver/backends/blaster.hpp"

#include <algorithm>
#include <deque>

#include "solver/walk.hpp"
#include "support/errors.hpp"

namespace orcheck::inline solver {
namespace {

using Op = Node::Op;
using Word = Blaster::Word;

Term at(const Word& word, int index) { return word[std::min<std::size_t>(index, word.size() - 1)]; }
int width_of(const Word& word) { return static_cast<int>(word.size()); }

Word constant(Int value) {
  Word word(signed_width({value, value}));
  for (int index = 0; index < width_of(word); ++index) word[index] = truth(value.bit(index));
  return word;
}

Word shifted_up(Word word, int places) {
  word.insert(word.begin(), places, false_term);
  return word;
}

/// Keeps the bits that the range needs, and says what it knows of the sign.
Word fitted(Word word, const Interval& range) {
  const Term sign = word.back();
  word.resize(signed_width(range), sign);
  if (range.lo >= 0) word.back() = false_term;
  return word;
}

}  // namespace

int signed_width(const Interval& range) {
  if (!range.is_finite()) throw InternalFault("an unbounded integer reached a bit-level solver");
  return 1 + std::max({range.hi, -range.lo - 1, Int(0)}).bit_width();
}

Term Blaster::bit(Term condition) {
  translate(condition);
  return words_[condition.node()][0].negated_if(condition.negated());
}

const Word& Blaster::word(Term integer) {
  translate(integer);
  return words_[integer.node()];
}

const Blaster::Encoding& Blaster::encoding(Term variable) {
  translate(variable);
  return encodings_[encoding_index_[variable.node()]];
}

std::vector<Term> Blaster::bits_for(Term variable, Term value) {
  if (terms_.is_bool(variable)) return {bit(value)};
  const Encoding layout = encoding(variable);
  return add(word(value), constant(layout.base), static_cast<int>(layout.bits.size()), true);
}

void Blaster::translate(Term term) {
  if (has_seen(term)) return;
  words_.resize(terms_.size());
  encoding_index_.resize(terms_.size());
  walk(
      terms_, term, [this](Term part) { return has_seen(part); },
      [this](Term part) {
        Word result = compute(part);
        words_[part.node()] = terms_.is_bool(part) ? std::move(result) : fitted(std::move(result), terms_.range(part));
      });
}

Word Blaster::compute(Term term) {
  const Node& node = terms_[term];
  const auto arg = [&](int index) -> const Word& { return words_[node.args[index].node()]; };
  const auto bit_of = [this](Term part) { return words_[part.node()][0].negated_if(part.negated()); };
  if (node.op == Op::variable) return variable(term);
  if (node.op == Op::equal) return {equal(arg(0), arg(1))};
  if (node.op == Op::at_most) return {at_most(arg(0), arg(1))};
  if (node.is_bool) {
    boost::container::small_vector<Term, 8> bits;
    for (const Term part : node.args) bits.push_back(bit_of(part));
    return {circuit_.rebuild(node, {bits.data(), bits.size()})};
  }
  const int width = signed_width(node.range);
  switch (node.op) {
    case Op::ite: return select(bit_of(node.args[0]), arg(1), arg(2), width);
    case Op::sum: return linear(node);
    case Op::product: return multiply(arg(0), arg(1), width);
    case Op::quotient:
    case Op::remainder: return divide(node);
    case Op::clamp: {
      const Interval& inner = terms_.range(node.args[0]);
      const Word lo = constant(node.range.lo);
      const Word hi = constant(node.range.hi);
      const Word capped = select(inner.hi > node.range.hi ? at_most(arg(0), hi) : true_term, arg(0), hi, width);
      return select(inner.lo < node.range.lo ? at_most(lo, arg(0)) : true_term, capped, lo, width);
    }
    case Op::apply:
    case Op::generic:
    case Op::bound:
    case Op::forall:
    case Op::total: throw InternalFault("a first-order term has no circuit");
    case Op::constant:
    case Op::variable:
    case Op::all:
    case Op::iff:
    case Op::equal:
    case Op::at_most: break;
  }
  return constant(node.value);
}

Word Blaster::variable(Term term) {
  const Interval& range = terms_.range(term);
  const int width = signed_width(range);
  // Counting from zero saves an adder, and is worth one more bit.
  const bool from_zero = range.lo >= 0 && range.hi.bit_width() <= (range.hi - range.lo).bit_width() + 1;
  Encoding layout{.base = from_zero ? 0 : range.lo};
  for (int count = (range.hi - layout.base).bit_width(); count > 0; --count) {
    layout.bits.push_back(circuit_.fresh_bool());
  }
  Word offset = layout.bits;
  offset.push_back(false_term);
  layout.in_range = circuit_.and_of(at_most(constant(range.lo - layout.base), offset),
                                    at_most(offset, constant(range.hi - layout.base)));
  if (layout.in_range != true_term) ranged_variables_.push_back(layout);
  Word result = terms_.is_bool(term) ? layout.bits : add(offset, constant(layout.base), width);
  encoding_index_[term.node()] = static_cast<std::uint32_t>(encodings_.size());
  encodings_.push_back(std::move(layout));
  return result;
}

Word Blaster::add(const Word& a, const Word& b, int width, bool subtract) {
  Word result(width);
  Term carry = truth(subtract);
  for (int index = 0; index < width; ++index) {
    const Term left = at(a, index);
    const Term agree = circuit_.equal(left, at(b, index).negated_if(subtract));
    result[index] = circuit_.equal(agree, carry);
    carry = circuit_.ite(agree, left, carry);
  }
  return result;
}

Word Blaster::multiply(const Word& a, const Word& b, int width) {
  Word total{false_term};
  for (int place = 0; place < std::min(width, width_of(b)); ++place) {
    if (b[place] == false_term) continue;
    const bool is_sign = place == width_of(b) - 1;
    total = add(total, select(b[place], shifted_up(a, place), {false_term}, width), width, is_sign);
  }
  return total;
}

Word Blaster::linear(const Node& node) {
  struct Part {
    Word word;
    Interval range;
  };
  std::deque<Part> parts;
  for (std::size_t index = 0; index < node.args.size(); ++index) {
    const Int factor = node.numbers[index];
    const Interval range = terms_.range(node.args[index]) * Interval{factor, factor};
    const Word scaled = multiply(words_[node.args[index].node()], constant(factor), signed_width(range));
    parts.push_back({fitted(scaled, range), range});
  }
  parts.push_back({constant(node.value), {node.value, node.value}});
  // A balanced tree keeps the partial sums narrow.
  while (parts.size() > 1) {
    const Interval range = parts[0].range + parts[1].range;
    parts.push_back({fitted(add(parts[0].word, parts[1].word, signed_width(range)), range), range});
    parts.erase(parts.begin(), parts.begin() + 2);
  }
  return parts[0].word;
}

Word Blaster::divide(const Node& node) {
  // Long division, of a dividend that whole multiples of the divisor have moved to zero or above.
  const Int divisor = node.value;
  const Interval& range = terms_.range(node.args[0]);
  const Int rounds = range.lo / divisor;
  const int width = signed_width({0, range.hi - rounds * divisor});
  const Word dividend = add(words_[node.args[0].node()], constant(rounds * divisor), width, true);
  const int rest_width = signed_width({0, divisor * 2});
  Word quotient(width, false_term);
  Word rest{false_term};
  for (int place = width - 2; place >= 0; --place) {
    rest.insert(rest.begin(), dividend[place]);
    quotient[place] = at_most(constant(divisor), rest);
    const Word reduced = add(rest, constant(divisor), rest_width, true);
    rest = fitted(select(quotient[place], reduced, rest, rest_width), {0, divisor - 1});
  }
  return node.op == Op::remainder ? rest : add(quotient, constant(rounds), signed_width(node.range));
}

Word Blaster::select(Term condition, const Word& then, const Word& otherwise, int width) {
  Word result(width);
  for (int index = 0; index < width; ++index) {
    result[index] = circuit_.ite(condition, at(then, index), at(otherwise, index));
  }
  return result;
}

Term Blaster::equal(const Word& a, const Word& b) {
  Word agreements(std::max(a.size(), b.size()));
  for (int index = 0; index < width_of(agreements); ++index) {
    agreements[index] = circuit_.equal(at(a, index), at(b, index));
  }
  return circuit_.all(agreements);
}

Term Blaster::at_most(const Word& a, const Word& b) {
  const int width = std::max(width_of(a), width_of(b));
  Term result = true_term;
  for (int index = 0; index < width; ++index) {
    const bool is_sign = index == width - 1;
    const Term left = at(a, index).negated_if(is_sign);
    const Term right = at(b, index).negated_if(is_sign);
    if (circuit_.is_constant(left)) {
      result = left == false_term ? circuit_.or_of(right, result) : circuit_.and_of(right, result);
    } else {
      result = circuit_.ite(circuit_.equal(left, right), result, right);
    }
  }
  return result;
}

}  // namespace orcheck::inline solver
