#pragma once

#include <map>
#include <memory>

#include "encode/symbolic.hpp"

namespace orcheck::encode {

/// The value of each cell, as the state and what a step has changed in it. A copy costs only those changes.
class Cells {
 public:
  Cells() = default;
  explicit Cells(Symbolics state) : state_(std::make_shared<const Symbolics>(std::move(state))) {}

  const Symbolic& operator[](int cell) const {
    const auto changed = changes_.find(cell);
    return changed == changes_.end() ? (*state_)[cell] : changed->second;
  }
  void set(int cell, Symbolic value) { changes_.insert_or_assign(cell, std::move(value)); }
  const std::map<int, Symbolic>& changes() const { return changes_; }

  Symbolics all() const {
    Symbolics values = state_ ? *state_ : Symbolics();
    for (const auto& [cell, value] : changes_) values[cell] = value;
    return values;
  }

  /// The same state, changed to these values.
  Cells changed_to(const Symbolics& values) const {
    Cells cells = *this;
    for (int cell = 0; cell < std::ssize(values); ++cell) {
      if (values[cell] != cells[cell]) cells.set(cell, values[cell]);
    }
    return cells;
  }

 private:
  std::shared_ptr<const Symbolics> state_;
  std::map<int, Symbolic> changes_;
};

}  // namespace orcheck::encode
