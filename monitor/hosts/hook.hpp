#pragma once

#include "monitor/guard/guard.hpp"

namespace orcheck::monitor::hosts {

enum class HookHost { claude_code, codex };

/// Takes one event, and gives what to print. Throws `InputError` if it cannot be read or kept.
std::string answer_hook(guard::Guard& guard, HookHost host, std::string event);

}  // namespace orcheck::monitor::hosts
