#pragma once

#include "monitor/guard/live_run.hpp"

namespace orcheck::monitor::guard {

/// The verdict on a call to a tool that the model names. The run stays as it is. For an `ask`, the call gets its
/// `authority` and `grants`.
Answer decide(LiveRun& run, Message& call, const Host& host);

}  // namespace orcheck::monitor::guard
