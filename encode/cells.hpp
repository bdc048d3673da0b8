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

 private:
  std::shared_ptr<const Symbolics> state_;
  std::map<int, Symbolic> changes_;
};

}  // namespace orcheck::encode
