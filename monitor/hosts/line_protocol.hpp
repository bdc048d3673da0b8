#pragma once

#include "monitor/guard/guard.hpp"

namespace orcheck::monitor::hosts {

/// Answers each line of standard input with one on standard output. Gives how many lines were not understood.
/// Throws `InputError` if an answer cannot be written.
std::int64_t serve_lines(guard::Guard& guard);

}  // namespace orcheck::monitor::hosts
