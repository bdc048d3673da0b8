#pragma once

#include <utility>
#include <vector>

#include "model/model.hpp"

namespace orcheck::interpret {

/// While it lives, it notes the cells of a model that the interpreter reads on this thread before they have changed.
class InitialReads {
 public:
  explicit InitialReads(const Model& model)
      : model_(model),
        is_read_(model.cell_count),
        has_changed_(model.cell_count),
        outer_(std::exchange(current(), this)) {}
  ~InitialReads() { current() = outer_; }
  InitialReads(const InitialReads&) = delete;
  InitialReads& operator=(const InitialReads&) = delete;

  static void note_read(const Model& model, int cell) {
    InitialReads* own = current();
    if (own != nullptr && &own->model_ == &model && !own->has_changed_[cell]) own->is_read_[cell] = true;
  }
  void note_change(int cell) { has_changed_[cell] = true; }
  const std::vector<bool>& by_cell() const { return is_read_; }

 private:
  static InitialReads*& current() {
    thread_local InitialReads* latest = nullptr;
    return latest;
  }

  const Model& model_;
  std::vector<bool> is_read_;
  std::vector<bool> has_changed_;
  InitialReads* outer_;
};

}  // namespace orcheck::interpret
