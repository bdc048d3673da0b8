#pragma once

namespace orcheck::tools::cli {

/// Runs the command that the arguments name, and gives its exit code.
int run_command_line(int argc, char** argv);

}  // namespace orcheck::tools::cli
