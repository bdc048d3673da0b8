#include "cli/commands.hpp"
#include "cli/output.hpp"

namespace orcheck {

Exit run_export(const ExportCommand& command) {
  Output output(command.output, {command.file});
  output.write(export_goal(load_file(command.file, command.load), command.goal, command.format, command.depth));
  output.finish();
  return Exit::holds;
}

}  // namespace orcheck
