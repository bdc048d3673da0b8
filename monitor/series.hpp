#pragma once

#include <map>

#include "monitor/partial.hpp"

namespace orcheck::monitor {

/// A test with its operand.
struct KnownTest {
  const Test* test = nullptr;
  Value operand;
};

struct Total {
  std::int64_t count = 0;
  Int sum;
  std::int64_t unknown_terms = 0;  ///< A step that stands for any number of them is one too.

  void add(const Total& other, int sign = 1) {
    count += sign * other.count;
    sum += other.sum * sign;
    unknown_terms += sign * other.unknown_terms;
  }
};

/// Some steps of a run, in order, to be searched by tests that are not equalities. A test of a field that a step lacks
/// is passed.
class Series {
 public:
  /// `summed` has the field that totals add up, and `first` the test that searches will have first; both are optional.
  void push(const LoggedRun& run, int step, const Match* summed, const Test* first);
  void pop();

  /// The last step that passes, or -1.
  int latest(const LoggedRun& run, const std::vector<KnownTest>& tests) const;
  /// Of those that pass and come after the step `boundary`.
  Total total(const LoggedRun& run, const std::vector<KnownTest>& tests, Position boundary);
  /// Why the latest term that is not known is not.
  Unknown unknown_term() const { return unknown_term_; }

 private:
  struct Entry {
    int step = 0;
    Total before;
  };
  /// A total that was asked for, so that the next time only what is new has to be read.
  struct Progress {
    std::size_t from = 0;
    std::size_t to = 0;
    Total total;
  };
  struct Shortcuts {
    /// The range of the first test's field in each full block of 16 entries, of 256, and so on.
    std::vector<std::vector<Interval>> levels;
    std::map<std::vector<Value>, Progress> progress;
  };

  /// The longest stretch that ends at `end`, starts at or after `begin`, and passes or fails as a whole.
  std::pair<std::size_t, bool> stretch(const LoggedRun& run, const std::vector<KnownTest>& tests, std::size_t begin,
                                       std::size_t end) const;
  const Total& before(std::size_t index) const { return index == entries_.size() ? all_ : entries_[index].before; }

  std::vector<Entry> entries_;
  Total all_;
  Unknown unknown_term_;
  std::unique_ptr<Shortcuts> shortcuts_;  ///< Only for a long series with tests.
};

}  // namespace orcheck::monitor
