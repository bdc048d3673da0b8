#pragma once

#include "monitor/audit/results.hpp"

namespace orcheck::monitor {

struct AuditOptions {
  int tellings_per_breach = 10;
  bool by_safeguard = false;
  bool is_strict = false;            ///< A tool that the model neither names nor ignores fails the audit.
  std::vector<std::string> skipped;  ///< The kinds of records and parts that the user knows to hold nothing.
};

/// Judges every call of a log. Throws `InputError` if it cannot be read at all.
AuditReport audit(const Model& model, const std::string& path, const AuditOptions& options = {});

}  // namespace orcheck::monitor
