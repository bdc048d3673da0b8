#pragma once

#include "verify/check.hpp"

namespace orcheck::verify {

/// The signs that a pass may be empty, other than `flag`, in the order of their places. Each rests on a query that gets
/// a fixed amount of work.
std::vector<Warning> find_warnings(const Model& model, const CheckOptions& options, Cancellation& cancellation);

/// Whether a comment `quiet: CODE, ...` stands on the warning's line, or alone on the line before.
bool is_silenced(const Warning& warning);

}  // namespace orcheck::verify
