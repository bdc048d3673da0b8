#pragma once

#include "monitor/audit/results.hpp"

namespace orcheck::monitor {

struct AuditOptions {
  int tellings_per_breach = 10;
};

/// Judges every call of a log. Throws `InputError` if it cannot be read at all.
AuditReport audit(const Model& model, const std::string& path, const AuditOptions& options = {});

}  // namespace orcheck::monitor
