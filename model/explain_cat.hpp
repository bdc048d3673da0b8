#pragma once

#include "model/attempt.hpp"
#include "model/story.hpp"

namespace orcheck {

/// The event, pair or cycle with which an attempt breaks one of `Cat::checks`, and where each edge comes from.
Remark explain_broken_check(const Attempt& attempt, int check);

/// The same for one of `Cat::flags` that fires on the view's trace.
Remark explain_flag(const View& view, int flag);

}  // namespace orcheck
