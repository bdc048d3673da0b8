#include <fmt/core.h>

#include <iostream>

#include "scenarios/conform/server.hpp"
#include "tools/cli/commands.hpp"

namespace orcheck::tools::cli {

Exit run_serve(const ModelArgument& command) {
  frontend::LoadOptions load = command.load;
  load.finds_strings = false;
  frontend::Instances instances(command.file, load);
  auto server = std::make_unique<scenarios::Server>(instances.at());
  Output output("", {});
  std::ios::sync_with_stdio(false);
  std::string line;
  for (std::int64_t number = 1; std::getline(std::cin, line); ++number) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    try {
      const Json message = scenarios::object_from(line);
      if (message.value("type", Json()) == "start")
        server = std::make_unique<scenarios::Server>(instances.at(scenarios::sizes_in(message)));
      if (const std::optional<scenarios::Answer> answer = server->receive(message))
        output.write(scenarios::answer_line(*answer));
    } catch (const scenarios::Misfit& misfit) {
      throw InputError({}, fmt::format("line {} of the input: {}", number, misfit.message));
    }
  }
  if (std::cin.bad()) throw InputError({}, "cannot read standard input");
  return Exit::holds;
}

}  // namespace orcheck::tools::cli
