#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/options.hpp"
#include "support/cancellation.hpp"
#include "verify/results.hpp"

namespace orcheck::verify {

struct CheckOptions {
  engine::SearchOptions search;
  std::vector<std::string> only;  ///< The names of the goals to check; all of them if it is empty.
  double timeout_seconds = 60;
  bool statistics = false;
  bool warnings = true;
  bool tells_proofs = false;  ///< Fill `Result::invariant`.
  bool every_clause = false;  ///< Fill `Result::further_stories`.
  /// Called now and then, from another thread, with a line that says how far the check is.
  std::function<void(const std::string&)> on_progress;
};

/// Is given what is known so far, for a caller that may not see the end. It is called from any thread, one at a time.
/// What is still open is `unknown`, without a `limitation` until `cut_short` adds one.
template <class Outcome>
using Interim = std::function<void(Outcome)>;

/// Decides the goals of a model. Every story has been replayed, and every proof re-checked.
/// Throws `InputError` (no initial state, no such goal, too large) and `InternalFault`.
CheckReport check(const Model& model, const CheckOptions& options);
/// The same under limits that take the place of the timeout in the options.
CheckReport check(const Model& model, const CheckOptions& options, Cancellation& cancellation,
                  const Interim<CheckReport>& interim = {});

/// An interim report as the last one.
CheckReport cut_short(CheckReport report, Cutoff cutoff, Cancellation& cancellation);

}  // namespace orcheck::verify
