#pragma once

#include <functional>

#include "verify/check.hpp"

namespace orcheck::verify {

/// Decides goals of an instance.
using InstanceSearch = std::function<std::vector<Result>(const std::shared_ptr<const Model>& instance,
                                                         const std::vector<const Goal*>& goals,
                                                         const CheckOptions& options, Cancellation& cancellation)>;

/// Whether a run breaks the goal or, for a `reachable`, reaches it.
inline bool has_run(const Goal& goal, const Result& result) {
  return result.verdict == (goal.kind == Goal::Kind::reachable ? Verdict::proved : Verdict::refuted);
}

/// Decides goals of a model with open types: it searches instances of growing sizes for runs, and in between tries to
/// rule the goals out at every size.
std::vector<Result> climb(const Model& model, const std::vector<const Goal*>& goals, const CheckOptions& options,
                          Cancellation& cancellation, const InstanceSearch& search,
                          const Interim<std::vector<Result>>& interim = {});

}  // namespace orcheck::verify
