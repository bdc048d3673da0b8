#pragma once

#include <array>

#include "support/task.hpp"
#include "verify/check.hpp"

namespace orcheck::verify {

inline constexpr std::array premises_of_theorem_7{Goal::Kind::accept_soundness, Goal::Kind::reject_soundness,
                                                  Goal::Kind::totality, Goal::Kind::diagnostic_coherence};

/// Indices in `Model::goals`; all of them if there are no names. Throws `InputError` for a name that it lacks.
std::vector<int> goals_named(const Model& model, const std::vector<std::string>& only);

std::vector<const Goal*> pointers_to(const std::vector<Goal>& goals);

/// Its `limitation`, for a report that does not name its sizes.
std::string limitation_with_sizes(const Result& result);

/// The result of a goal before any work on it.
Result not_looked_at(const CheckOptions& options);

/// A result for each of the goals, which need not be listed in the model: `Result::goal` is left for the caller.
/// `completeness` is decided only while none of the `premises_of_theorem_7` among them is refuted.
/// `interim` gets them as soon as they are known, since a solver may be slow to stop or to be freed.
std::vector<Result> decide(const Model& model, const std::vector<const Goal*>& goals, const CheckOptions& options,
                           Cancellation& cancellation, const Interim<Statistics>& measured = {},
                           const Interim<std::vector<Result>>& interim = {});

}  // namespace orcheck::verify
