#pragma once

#include <memory>
#include <vector>

#include "model/model.hpp"

namespace orcheck::interpret {

struct RecordedEvent {
  int event = 0;
  std::vector<Value> fields;
  int step = 0;  ///< The step of the run that recorded it, from 1.
  Int time;
};

/// The recorded events. Copies share their past, so a copy costs one pointer. Iteration is latest first.
class Trace {
  struct Node {
    RecordedEvent recorded;
    std::shared_ptr<Node> earlier;
    ~Node();
  };

 public:
  struct Iterator {
    const Node* node = nullptr;

    const RecordedEvent& operator*() const { return node->recorded; }
    void operator++() { node = node->earlier.get(); }
    friend bool operator==(Iterator, Iterator) = default;
  };

  Iterator begin() const { return {latest_.get()}; }
  Iterator end() const { return {}; }
  bool empty() const { return !latest_; }
  void record(RecordedEvent event);

 private:
  std::shared_ptr<Node> latest_;
};

/// What the knowledge layer remembers of the past. Both lists ascend, without repeats.
struct Memory {
  std::vector<int> said;  ///< The entries of `Knowledge::items` that a recorded event has said.
  /// For `stale_source`, the entries of `Knowledge::claims` that were universally positive in some earlier state in
  /// which their item was a source fact.
  std::vector<int> once_sourced;

  friend auto operator<=>(const Memory&, const Memory&) = default;
};

struct State {
  std::vector<Value> cells;
  Trace trace;
  int depth = 0;  ///< The steps that led here. It only numbers the recorded events; no model can read it.
  Memory memory;
};

/// The value of `now`, which is 0 in a model that is not timed.
inline Int time_in(const Model& model, const std::vector<Value>& cells) {
  return model.is_timed() ? cells[model.clock_cell()].scalar : 0;
}

}  // namespace orcheck::interpret
