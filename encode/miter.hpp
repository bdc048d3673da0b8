#pragma once

#include "encode/actions.hpp"
#include "model/compare/miter.hpp"

namespace orcheck::encode {

/// The other model of a `diff`, in the same system: its safeguard's variables and its monitors follow the runner's
/// steps.
class MiterEncoder {
 public:
  MiterEncoder(const EncodingContext& runner, const Symbolics& runner_cells, System& system);

  /// For each action in turn. Adds the differences to what it `breaks`.
  void observe(const Action& action, EncodedAction& encoded);
  /// Once all are observed.
  void update(std::vector<Transition>& transitions);
  Monitors& monitors() { return ctx_.monitors; }

 private:
  struct Reaction {
    Recording recording;
    Recording rejection;
    Cells cells;
    Cells if_rejected;
    bool is_wait = false;
  };

  Cells proposed_by(const EncodedAction& encoded) const;
  Recording as_seen(const Recording& recording) const;
  Cells after_handlers(Cells cells, const SymbolicEvent& occurrence);
  void compare(const SymbolicEvent& occurrence, EncodedAction& encoded);

  const Miter& miter_;
  EncodingContext ctx_;
  Cells cells_;
  std::map<int, int> world_;      ///< By cell of the runner.
  std::map<int, Stored> places_;  ///< Of the safeguard's cells.
  std::vector<Reaction> reactions_;
};

}  // namespace orcheck::encode
