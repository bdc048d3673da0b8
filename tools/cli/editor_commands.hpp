#pragma once

#include "tools/cli/console.hpp"

// The commands that editors run.

namespace orcheck::tools::cli {

struct FmtCommand {
  std::vector<std::string> paths;  ///< Files and folders; `-` is standard input.
  bool check = false;
};

Exit run_fmt(const FmtCommand& command);
Exit run_lsp();

}  // namespace orcheck::tools::cli
