#pragma once

#include <atomic>

namespace orcheck::inline support {

/// For a `catch` block: whether the exception means that memory ran out. Solvers have their own exceptions for that,
/// and a thread that gets no stack has yet another.
bool caught_lack_of_memory();

/// How often, in this process, work was given up for lack of memory.
std::atomic<int>& memory_shortages();

/// How many threads have crashed for lack of memory, and will never end.
std::atomic<int>& lost_threads();

}  // namespace orcheck::inline support
