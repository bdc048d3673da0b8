#pragma once

#include <span>
#include <utility>

#include "monitor/history.hpp"
#include "monitor/series.hpp"

namespace orcheck::monitor {

/// The recorded steps of a run, indexed so that a query takes about the same time however many there are.
class TraceIndex {
 public:
  TraceIndex(const Model& model, const LoggedRun& run);
  ~TraceIndex();

  /// A step takes its place in the order of the run, whenever it is recorded.
  void record(int step);
  void forget(int step);
  const std::vector<int>& steps_of(int event) const { return recorded_[event]; }
  int last_step(bool with_rejections) const;
  /// The earliest step that has been recorded or forgotten since this was last asked.
  int take_first_change() { return std::exchange(first_change_, INT32_MAX); }

  Latest latest(const std::vector<Sought>& pattern);
  /// Of the steps after `boundary` that surely match or, with `possibly`, that may. The latter notes why.
  Total total(const std::vector<Sought>& pattern, Position boundary, bool possibly, Unknown& unknown);

 private:
  class Table;
  /// Tests that an event must pass together. One whose operand is not known is left out.
  struct Conjunction {
    int event = 0;
    const Match* summed = nullptr;  ///< If it has a field to add up.
    std::vector<KnownTest> tests;
    Unknown left_out;

    void add(const Sought& sought);
  };

  Table& table_for(const Conjunction& conjunction);
  void rewind(int event, std::size_t kept);
  Total total(const Conjunction& common, std::span<const Sought> pattern, Position boundary, bool possibly,
              Unknown& unknown);

  const Model& model_;
  const LoggedRun& run_;
  int first_change_ = INT32_MAX;
  std::vector<std::vector<int>> recorded_;                   ///< By event, ascending.
  std::vector<std::vector<std::unique_ptr<Table>>> tables_;  ///< By event.
};

}  // namespace orcheck::monitor
