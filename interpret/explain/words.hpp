#pragma once

#include "interpret/explain/story.hpp"
#include "interpret/queries.hpp"
#include "model/spelling.hpp"

// The parts of a run, in the model's own words.

namespace orcheck::interpret {

/// `limit[Order#1]: 0 -> 1`, or for a set `fresh += Order#1`.
std::string change_text(const Model& model, const Change& change);
/// Of a record, only the fields that change.
std::string change_text(const Model& model, const std::string& place, const Type& type, const Change& change);

/// `Approve(order: Order#1, .amount >= 2) | Revoke`.
std::string pattern_text(const Model& model, const BoundPattern& pattern);

/// `stale_witness Open(Order#1)`.
std::string reason_text(const Model& model, const GivenReason& reason);

/// `at steps 3 and 6`, for events that are given latest first.
std::string at_steps(const std::vector<const RecordedEvent*>& events);

/// `at the start`, `after step 3`.
std::string moment_text(int depth);

}  // namespace orcheck::interpret
