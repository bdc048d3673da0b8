// The affine hull of a set of points, by Gaussian elimination (Karr, 1976). Its equations are only candidates for
// Houdini.

#include "engine/invariants/affine_hull.hpp"

#include <optional>

namespace orcheck::engine {
namespace {

constexpr std::int64_t prime = 2'147'483'647;
constexpr std::int64_t largest_factor = 1000;
constexpr std::int64_t largest_denominator = 12;

std::int64_t inverse(std::int64_t value) {
  std::int64_t result = 1;
  for (std::int64_t power = prime - 2; power > 0; power /= 2, value = value * value % prime) {
    if (power % 2 == 1) result = result * value % prime;
  }
  return result;
}

std::optional<std::vector<std::int64_t>> small_multiple(const std::vector<std::int64_t>& row) {
  for (std::int64_t scale = 1; scale <= largest_denominator; ++scale) {
    std::vector<std::int64_t> factors;
    for (const std::int64_t entry : row) {
      const std::int64_t factor = (entry * scale + largest_factor) % prime - largest_factor;
      if (factor > largest_factor) break;
      factors.push_back(factor);
    }
    if (factors.size() == row.size()) return factors;
  }
  return std::nullopt;
}

}  // namespace

AffineHull::AffineHull(const std::vector<Int>& first_point) : origin_(first_point) {
  for (std::size_t index = 0; index < origin_.size(); ++index) rows_.emplace_back(origin_.size())[index] = 1;
}

bool AffineHull::add(const std::vector<Int>& point) {
  std::vector<std::pair<std::size_t, std::int64_t>> offsets;
  for (std::size_t index = 0; index < point.size(); ++index) {
    if (point[index] != origin_[index]) offsets.emplace_back(index, ((point[index] - origin_[index]) % prime).small());
  }
  // The first equation that the point breaks is given up, to mend the others.
  std::vector<std::int64_t> sacrifice;
  std::int64_t scale = 0;
  for (std::vector<std::int64_t>& row : rows_) {
    std::int64_t error = 0;
    for (const auto& [index, offset] : offsets) error = (error + row[index] * offset) % prime;
    if (error == 0) continue;
    if (sacrifice.empty()) {
      sacrifice.swap(row);
      scale = prime - inverse(error);
      continue;
    }
    const std::int64_t factor = error * scale % prime;
    for (std::size_t index = 0; index < row.size(); ++index)
      row[index] = (row[index] + factor * sacrifice[index]) % prime;
  }
  return std::erase_if(rows_, [](const std::vector<std::int64_t>& row) { return row.empty(); }) > 0;
}

std::vector<AffineHull::Equation> AffineHull::equations() const {
  std::vector<Equation> found;
  for (const std::vector<std::int64_t>& row : rows_) {
    std::optional<std::vector<std::int64_t>> factors = small_multiple(row);
    if (!factors) continue;
    Int constant = 0;
    for (std::size_t index = 0; index < row.size(); ++index) constant += origin_[index] * (*factors)[index];
    found.push_back({std::move(*factors), constant});
  }
  return found;
}

}  // namespace orcheck::engine
