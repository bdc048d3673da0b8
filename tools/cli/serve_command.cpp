#include <fmt/core.h>

#include <iostream>

#include "scenarios/conform/server.hpp"
#include "tools/cli/commands.hpp"

namespace orcheck::tools::cli {

Exit run_serve(const ModelArgument& command) {
  const Model model = frontend::load_file(command.file, command.load);
  scenarios::Server server(model);
  Output output("", {});
  std::ios::sync_with_stdio(false);
  std::string line;
  for (std::int64_t number = 1; std::getline(std::cin, line); ++number) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    try {
      if (const std::optional<scenarios::Answer> answer = server.receive(line))
        output.write(scenarios::answer_line(*answer));
    } catch (const scenarios::Misfit& misfit) {
      throw InputError({}, fmt::format("line {} of the input: {}", number, misfit.message));
    }
  }
  if (std::cin.bad()) throw InputError({}, "cannot read standard input");
  return Exit::holds;
}

}  // namespace orcheck::tools::cli
