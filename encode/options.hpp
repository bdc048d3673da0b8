#pragma once

#include <optional>

namespace orcheck::encode {

struct EncodingOptions {
  /// Where a query has no monitor, the system guesses its answer: it then has every run of the model, and maybe more.
  /// Given a horizon, it keeps the trace instead, and has exactly the model's runs up to that many steps.
  std::optional<int> horizon;
  /// Whether a query may have one monitor, for operands that are chosen at the start, in place of a large table.
  bool freezes = false;
  /// Whether a count of the events beyond a wide bound may be read from the few most extreme.
  bool ranks = false;
  /// Whether a causal `cat` check has a monitor.
  bool automata = true;
  /// Whether to fill `Encoding::vocabulary`.
  bool names_state = false;
  /// Leaves out the `wait`, and with it the windows. The system then has only some of the runs.
  bool stops_time = false;
};

}  // namespace orcheck::encode
