#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/type.hpp"

// A run of a log in the model's terms.

namespace orcheck::monitor {

/// The place of a step in its run, or -1. One that was issued later has a greater one.
using Position = std::int64_t;

/// The value of a field, as far as the log has it.
struct Reading {
  enum class Kind : std::uint8_t { known, missing, misfit };

  Kind kind = Kind::missing;
  Value value;
};

/// An event, or an attempt of an operation. A call may stand for several steps, or none.
struct LoggedStep {
  int event = 0;
  std::vector<Reading> fields;  ///< All of them. The results of a refused call are missing.
  std::int64_t entry = 0;       ///< Index in `LogRun::entries`.
  std::int64_t call = 0;  ///< From 1, over all of the run's calls; 0 for a turn of the user, -1 for a reported event.
  bool executed = true;   ///< Otherwise it is refused, and not recorded.
  std::int64_t issued_at = 0;  ///< As in `LogEntry`, like the next.
  std::int64_t answered_at = 0;
  /// Otherwise the log lacks what a condition or a `for` of the `log` block asks for, or the call's outcome:
  /// this stands for any number of such steps, or none.
  bool is_certain = true;
  std::optional<std::int64_t> time;  ///< As in `LogEntry`.
  /// It is a `read`, or its rejection, and only the text of its result says that it failed. Others may have written
  /// that.
  bool is_failure_guessed = false;
};

struct LoggedRun {
  std::vector<LoggedStep> steps;  ///< In the order of their entries.
  /// By id type, the text of each value. Values are numbered as they first appear, and may outnumber the type.
  std::vector<std::vector<std::string>> ids;
};

}  // namespace orcheck::monitor
