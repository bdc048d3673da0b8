#pragma once

#include "interpret/attempt.hpp"
#include "interpret/explain/links.hpp"
#include "interpret/explain/story.hpp"

namespace orcheck::interpret {

/// The event, pair or cycle with which an attempt breaks one of `Cat::checks`, and where each edge comes from.
Remark explain_broken_check(const Attempt& attempt, int check);

/// The same for one of `Cat::flags` that fires on the view's trace.
Remark explain_flag(const View& view, int flag);

/// The pairs of events of which those two speak.
std::vector<Link> edges_of_broken_check(const Attempt& attempt, int check);
std::vector<Link> edges_of_flag(const View& view, int flag);

}  // namespace orcheck::interpret
