#include <fmt/ranges.h>
#include <unistd.h>

#include <filesystem>

#include "monitor/hosts/line_protocol.hpp"
#include "monitor/hosts/lines.hpp"
#include "monitor/hosts/proxy.hpp"
#include "support/words.hpp"
#include "tools/cli/commands.hpp"

namespace orcheck::tools::cli {
namespace {

using monitor::guard::Guard;

/// Differs whenever the model's files, its constants or this program do.
std::string reader_of(const frontend::LoadOptions& load, const frontend::FileCache& files) {
  const std::filesystem::path program = "/proc/self/exe";
  std::multiset<std::size_t> texts;
  for (const auto& [path, text] : files) texts.insert(std::hash<std::string>()(text));
  return fmt::format("{:x} {} {} {} {}", fmt::join(texts, "+"), load.defines, load.sizes, file_size(program),
                     last_write_time(program).time_since_epoch().count());
}

std::string coverage_text(const std::string& path, const monitor::guard::Coverage& coverage) {
  std::string text = path + " can be enforced.\n";
  for (const auto& [title, names] :
       {std::pair("Checked", &coverage.checked),
        {"Accepted without a check", &coverage.unchecked},
        {"Read from the user's turns, which a proxy does not see", &coverage.from_turns},
        {"To be reported as events, which only the line protocol can do", &coverage.reported}}) {
    if (!names->empty()) text += fmt::format("  {}: {}\n", title, joined(*names));
  }
  return text;
}

Exit as_proxy(Guard& guard, const GuardCommand& command) {
  monitor::guard::Coverage coverage = guard.coverage();
  std::ranges::move(coverage.from_turns, std::back_inserter(coverage.reported));
  if (!coverage.reported.empty())
    fmt::print(stderr, "warning: verdicts depend on {}, of which a proxy never hears\n", listed(coverage.reported));
  return static_cast<Exit>(monitor::hosts::run_proxy(guard, command.run, command.server));
}

Exit as_hook(Guard& guard, monitor::hosts::HookHost host) {
  std::string event;
  monitor::hosts::LineReader input(STDIN_FILENO);
  while (input.read([&](const std::string& line, monitor::hosts::LineReader::Part /*part*/) {
    if ((event += line + '\n').size() > monitor::guard::longest_line)
      throw InputError({}, "the hook's event cannot be read: " + monitor::hosts::too_long_text());
  })) {
  }
  Output("", {}).write(monitor::hosts::answer_hook(guard, host, std::move(event)));
  if (guard.observes() && !guard.failure().empty()) throw InputError({}, guard.failure());
  return Exit::holds;
}

Exit run_for_host(const GuardCommand& command) {
  frontend::FileCache files;
  frontend::LoadOptions load = command.load;
  load.finds_strings = false;
  load.cache = &files;
  const Model model = frontend::load_file(command.file, load);
  monitor::guard::Options options = command.options;
  if (!options.state.empty()) options.reader = reader_of(load, files);
  Guard guard(model, options);
  if (command.verifies) {
    Output("", {}).write(coverage_text(command.file, guard.coverage()));
    return Exit::holds;
  }
  if (command.hook) return as_hook(guard, *command.hook);
  const Exit exit = command.server.empty() ? Exit::holds : as_proxy(guard, command);
  const std::int64_t unread = command.server.empty() ? monitor::hosts::serve_lines(guard) : 0;
  if (!guard.failure().empty()) throw InputError({}, guard.failure());
  if (unread > 0) throw InputError({}, fmt::format("{} of the input could not be understood", counted(unread, "line")));
  return exit;
}

}  // namespace

Exit run_guard(const GuardCommand& command) {
  if (!command.hook) return run_for_host(command);
  // To a host, 2 blocks the call, and any other failure lets it run.
  const Exit exit = guarded([&] { return run_for_host(command); });
  return exit == Exit::holds ? exit : command.options.observes ? Exit::refuted : Exit::bad_input;
}

}  // namespace orcheck::tools::cli
