#pragma once

#include "tools/cli/commands.hpp"

// The commands that make and play concrete runs.

namespace orcheck::tools::cli {

struct ModelArgument {
  std::string file;
  frontend::LoadOptions load;
};

struct ScenariosCommand : ModelArgument {
  verify::CheckOptions options;
  std::string folder;
  bool itf = false;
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

}  // namespace orcheck::tools::cli
