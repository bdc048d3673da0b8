#pragma once

#include "monitor/audit/audit.hpp"
#include "tools/cli/play_commands.hpp"

// The commands that read agent logs.

namespace orcheck::tools::cli {

struct AuditCommand : ModelArgument {
  std::vector<std::string> logs;  ///< `-` is standard input.
  monitor::AuditOptions options;
  Format format = Format::text;
  std::string output;
};

struct InitCommand {
  std::string spec = "refund";
  bool list = false;
  std::string source;  ///< A log, or tool definitions, in place of a spec.
  std::string output;  ///< For a spec a folder, and otherwise a file.
};

Exit run_audit(const AuditCommand& command);
Exit run_init(const InitCommand& command);

}  // namespace orcheck::tools::cli
