#pragma once

#include "frontend/load.hpp"
#include "monitor/audit/audit.hpp"
#include "monitor/hosts/hook.hpp"
#include "scenarios/generate/scenarios.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/document.hpp"
#include "verify/check.hpp"
#include "verify/export.hpp"

// What each command is given, and the function that runs it.

namespace orcheck::tools::cli {

using Defines = decltype(frontend::LoadOptions::defines);

struct CheckCommand {
  std::vector<std::string> paths;  ///< Of models and folders.
  int shard = 1;
  int shard_count = 1;
  bool lists = false;
  frontend::LoadOptions load;
  verify::CheckOptions options;
  Format format = Format::text;
  std::string output;
  report::Demands demands;
};

struct DiffCommand {
  std::vector<std::string> files;  ///< OLD and NEW, or with a revision the one file.
  std::optional<std::string> revision;
  frontend::LoadOptions load;
  Defines old_defines;
  Defines new_defines;
  verify::CheckOptions options;
  Format format = Format::text;
  std::string output;
  report::Demands demands;
};

struct ExportCommand {
  std::string file;
  frontend::LoadOptions load;
  std::string goal;
  verify::ExportFormat format = verify::ExportFormat::smtlib;
  verify::CheckOptions options;
  std::string output;
};

Exit run_check(const CheckCommand& command);
Exit run_diff(const DiffCommand& command);
Exit run_export(const ExportCommand& command);

struct ModelArgument {
  std::string file;
  frontend::LoadOptions load;
};

struct ScenariosCommand : ModelArgument {
  verify::CheckOptions options;
  std::string folder;
  enum class Format { json, itf, pytest, node } format = Format::json;
  std::string safeguard;  ///< `FILE:NAME`, for a test file.
};

struct ReplayCommand : ModelArgument {
  std::vector<std::string> traces;  ///< Files and folders.
  Format format = Format::text;
  std::string output;
};

struct ConformCommand : ModelArgument {
  verify::CheckOptions options;
  std::string program;
  std::vector<std::string> scenarios;  ///< Stored ones, to play instead of looking for them.
  int runs = 200;
  int steps = 50;
  std::uint64_t seed = 1;
  double answer_seconds = 10;
  Format format = Format::text;
  std::string output;
};

struct SimulateCommand : ModelArgument {
  int steps = 20;
  std::uint64_t seed = 1;
  bool interactive = false;
  std::string save;
};

Exit run_scenarios(const ScenariosCommand& command);
Exit run_replay(const ReplayCommand& command);
Exit run_conform(const ConformCommand& command);
Exit run_serve(const ModelArgument& command);
Exit run_simulate(const SimulateCommand& command);

struct AuditCommand : ModelArgument {
  std::vector<std::string> logs;  ///< `-` is standard input.
  monitor::AuditOptions options;
  Format format = Format::text;
  std::string output;
};

struct GuardCommand : ModelArgument {
  monitor::guard::Options options;
  std::vector<std::string> server;  ///< The command that starts it.
  std::optional<monitor::hosts::HookHost> hook;
  std::string run;
  bool verifies = false;
};

struct InitCommand {
  std::string spec = "refund";
  bool list = false;
  std::string source;  ///< A log, or tool definitions, in place of a spec.
  std::string output;  ///< For a spec a folder, and otherwise a file.
};

Exit run_audit(const AuditCommand& command);
Exit run_guard(const GuardCommand& command);
Exit run_init(const InitCommand& command);
Exit run_guide();

struct FmtCommand {
  std::vector<std::string> paths;  ///< Files and folders; `-` is standard input.
  bool check = false;
};

Exit run_fmt(const FmtCommand& command);
Exit run_lsp();

/// Runs the command that the arguments name, and gives its exit code.
int run_command_line(int argc, char** argv);

struct FoundScenarios {
  frontend::Instances instances;
  scenarios::Scenarios scenarios;
};

/// Reads the model and looks for its scenarios, both within the timeout. In between, `vet` may refuse the model by
/// throwing, or say that no search is needed.
FoundScenarios scenarios_in_time(const ModelArgument& argument, const verify::CheckOptions& options,
                                 const std::function<bool(const Model&)>& vet);

}  // namespace orcheck::tools::cli
