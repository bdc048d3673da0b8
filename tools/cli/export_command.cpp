#include "frontend/model_files.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"

namespace orcheck::tools::cli {

Exit run_export(const ExportCommand& command) {
  Output output(command.output, frontend::find_models({command.file}).inputs);
  output.write(verify::export_goal(frontend::load_file(command.file, command.load), command.goal, command.format,
                                   command.depth));
  output.finish();
  return Exit::holds;
}

}  // namespace orcheck::tools::cli
