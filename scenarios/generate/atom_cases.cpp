// Both values of each condition, as in MC/DC (Chilenski and Miller, 1994), and domain testing (White and Cohen, 1980):
// points on and off each border, and a second pair far from the first, which shows a border that is tilted or bent.

#include "scenarios/generate/atom_cases.hpp"

#include <fmt/format.h>

#include <numeric>

#include "support/letters.hpp"
#include "support/words.hpp"

namespace orcheck::scenarios {
namespace {

constexpr std::int64_t wide_side = 1 << 8;

/// The differences of the two sides between which a comparison turns.
std::vector<int> borders_of(Compare compare) {
  if (compare == Compare::equal || compare == Compare::not_equal) return {-1, 0, 1};
  return compare == Compare::less || compare == Compare::greater_equal ? std::vector{-1, 0} : std::vector{0, 1};
}

/// The value nearest to the border, on its side, that a sum of multiples can have.
Int nearest_value(const Node& difference, int border, bool is_upper_side) {
  if (difference.op != Node::Op::sum || !std::ranges::all_of(difference.numbers, &Int::is_small)) return border;
  std::int64_t stride = 0;
  for (const Int factor : difference.numbers) stride = std::gcd(stride, factor.small());
  return is_upper_side ? border + (difference.value - border) % stride : border - (border - difference.value) % stride;
}

/// That a wide side is in the upper half of its range. The least such value is odd, as a round one hides a rounding.
Term is_far(Terms& terms, Term side) {
  const Interval range = terms.range(side);
  if (terms.is_bool(side) || !range.is_finite() || range.size() <= wide_side) return false_term;
  return terms.at_most(terms.number((range.lo + range.hi) / 20 * 10 + 7), side);
}

}  // namespace

std::string name_from(const Location& location) {
  constexpr std::size_t longest = 40;
  std::string_view text = location.text();
  const std::string name = snake_case(text.substr(0, text.find_first_of(":\n{")));
  return name.size() <= longest ? name : name.substr(0, name.rfind('_', longest));
}

std::vector<AtomCase> cases_of(Terms& terms, const encode::Atom& atom) {
  using enum AtomCase::Kind;
  const Location& where = atom.expr->location;
  std::vector<AtomCase> cases;
  const auto add = [&](AtomCase::Kind kind, const std::string& how, std::string name, Term condition) {
    cases.push_back(
        {kind, fmt::format("{} at line {} {}", quoted(where), where.line(), how), std::move(name), condition});
  };
  for (std::size_t number = 1; number <= atom.rows.size(); ++number) {
    add(row,
        fmt::format("is in its case {} of {}, where one {} would decide", number, atom.rows.size(),
                    atom.error > 0 ? "more" : "less"),
        fmt::format("in_case_{}_of_{}", number, name_from(where)), atom.rows[number - 1]);
  }
  if (atom.error != 0) return cases;
  if (atom.difference) {
    const std::vector<int> borders = borders_of(atom.expr->compare);
    const Term far = borders.size() == 3 ? false_term : is_far(terms, atom.left);
    for (const int side : borders) {
      const Int nearest =
          borders.size() == 3 && side == 0 ? 0 : nearest_value(terms[*atom.difference], side, side == borders.back());
      const std::string sides = nearest < 0 ? "just below" : nearest > 0 ? "just above" : "equal to";
      const std::string how = fmt::format("has its left side {} its right", sides);
      const std::string name = fmt::format("with_{}_{}_{}", name_from(atom.expr->args[0].location), snake_case(sides),
                                           name_from(atom.expr->args[1].location));
      const Term is_there = terms.is(*atom.difference, nearest);
      add(border, how, name, is_there);
      if (far != false_term)
        add(far_border, how + ", and both are large", name + "_both_large", terms.and_of(is_there, far));
    }
  }
  add(truth, "is true", "with_" + name_from(where), atom.holds);
  add(truth, "is false", "unless_" + name_from(where), !atom.holds);
  return cases;
}

}  // namespace orcheck::scenarios
