#pragma once

#include "monitor/guard/guard.hpp"

namespace orcheck::monitor::hosts {

/// Starts an MCP server, and stands between it and the client on standard input and output. Gives the exit code of
/// the server, as a shell would. Throws `InputError` if it cannot be started.
int run_proxy(guard::Guard& guard, const std::string& run, const std::vector<std::string>& command);

}  // namespace orcheck::monitor::hosts
