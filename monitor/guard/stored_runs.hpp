#pragma once

#include "monitor/logs/log.hpp"

namespace orcheck::monitor::guard {

/// As `logs::read_log`, for a guard's state file too.
std::string read_log_or_state(const std::string& path, const logs::LogVisitor& visitor);

}  // namespace orcheck::monitor::guard
