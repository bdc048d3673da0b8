#include "interpret/relation.hpp"

#include <algorithm>

namespace orcheck::interpret {

bool Relation::empty() const {
  return std::ranges::all_of(words_, [](std::uint64_t word) { return word == 0; });
}

std::optional<std::pair<int, int>> Relation::latest_not_in(const Relation& other) const {
  for (int from = rows_ - 1; from >= 0; --from) {
    for (int to = columns_ - 1; to >= 0; --to) {
      if (has(from, to) && !other.has(from, to)) return std::pair(from, to);
    }
  }
  return std::nullopt;
}

void Relation::unite(const Relation& other) {
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
}

void Relation::intersect(const Relation& other) {
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
}

void Relation::subtract(const Relation& other) {
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= ~other.words_[i];
}

Relation Relation::then(const Relation& next) const {
  Relation joined(rows_, next.columns_);
  for (int from = 0; from < rows_; ++from) {
    for (int middle = 0; middle < columns_; ++middle) {
      if (has(from, middle)) joined.add_row(from, next, middle);
    }
  }
  return joined;
}

Relation Relation::transitive_closure() const {
  Relation closed = *this;
  for (int middle = 0; middle < rows_; ++middle) {
    for (int from = 0; from < rows_; ++from) {
      if (closed.has(from, middle)) closed.add_row(from, closed, middle);
    }
  }
  return closed;
}

void Relation::add_row(int row, const Relation& other, int other_row) {
  for (std::size_t i = 0; i < stride_; ++i) words_[row * stride_ + i] |= other.words_[other_row * stride_ + i];
}

}  // namespace orcheck::interpret
