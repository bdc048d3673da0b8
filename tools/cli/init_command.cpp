#include <fmt/core.h>

#include <filesystem>

#include "report/audit.hpp"
#include "support/words.hpp"
#include "tools/cli/commands.hpp"
#include "tools/init/library.hpp"
#include "tools/init/starter.hpp"

namespace orcheck::tools::cli {
namespace {

namespace fs = std::filesystem;

void require_new(const fs::path& path) {
  std::error_code ignored;
  if (fs::exists(fs::symlink_status(path, ignored)))
    throw InputError({}, fmt::format("{} already exists", path.string()),
                     "name another place with --output, or remove it");
}

/// All of its files, or none.
std::string copy_spec(const std::string& spec, const fs::path& folder) {
  const std::vector<init::LibraryFile> files = init::files_of_spec(spec);
  for (const init::LibraryFile& file : files) require_new(folder / file.name);
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  std::vector<std::string> written;
  try {
    for (const init::LibraryFile& file : files) {
      Output output((folder / file.name).string(), {});
      output.write(std::string(file.text));
      output.finish();
      written.push_back((folder / file.name).string());
    }
  } catch (const InputError&) {
    for (const std::string& path : written) fs::remove(path, ignored);
    throw;
  }
  const std::string all = folder.empty() ? "." : folder.string();
  return fmt::format("Wrote {}.\nNext: orcheck check {}\n", listed(written),
                     written.size() == 1 ? written.front() : all);
}

}  // namespace

Exit run_guide() {
  Output({}, {}).write(std::string(init::guide()));
  return Exit::holds;
}

Exit run_init(const InitCommand& command) {
  if (command.source.empty()) {
    Output({}, {}).write(command.list ? init::library_listing() : copy_spec(command.spec, command.output));
    return Exit::holds;
  }
  require_new(command.output);
  Output output(command.output, {});
  const init::Starter starter = init::starter_from(command.source);
  const monitor::AuditReport unread{.faults = starter.faults, .fault_count = std::ssize(starter.faults)};
  std::fputs(report::render_faults(unread, {wants_colour(stderr)}).c_str(), stderr);
  if (!starter.model.empty()) output.write(starter.model);
  output.finish();
  return starter.faults.empty() ? Exit::holds : Exit::bad_input;
}

}  // namespace orcheck::tools::cli
