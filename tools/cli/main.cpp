#include "tools/cli/command_line.hpp"
#include "tools/cli/process.hpp"

int main(int argc, char** argv) {
  namespace cli = orcheck::tools::cli;
  cli::prepare_for_faults();
  return cli::conclude(cli::run_command_line(argc, argv));
}
