#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace orcheck::interpret {

/// A relation on the events of a trace, which are numbered from 0 in the order of time. A set of events is one with a
/// single row, 0. All rows lie in one block, since a search makes millions of small ones.
class Relation {
 public:
  Relation() = default;
  Relation(int rows, int columns)
      : rows_(rows), columns_(columns), stride_((columns + width - 1) / width), words_(rows * stride_) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  /// False outside its bounds, so that a relation on a shorter trace can be asked about a longer one.
  bool has(int from, int to) const {
    return from < rows_ && to < columns_ && (words_[from * stride_ + to / width] >> (to % width) & 1) != 0;
  }
  void add(int from, int to) { words_[from * stride_ + to / width] |= std::uint64_t{1} << (to % width); }
  bool empty() const;
  /// A pair that `other` lacks, from and to the latest events possible.
  std::optional<std::pair<int, int>> latest_not_in(const Relation& other) const;

  /// These three take a relation of the same shape.
  void unite(const Relation& other);
  void intersect(const Relation& other);
  void subtract(const Relation& other);
  Relation then(const Relation& next) const;
  Relation transitive_closure() const;

  friend bool operator==(const Relation&, const Relation&) = default;

 private:
  static constexpr int width = 64;

  void add_row(int row, const Relation& other, int other_row);

  int rows_ = 0;
  int columns_ = 0;
  std::size_t stride_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace orcheck::interpret
