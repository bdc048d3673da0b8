#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "frontend/format/format.hpp"
#include "frontend/model_files.hpp"
#include "frontend/source_file.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"

namespace orcheck::tools::cli {
namespace {

namespace fs = std::filesystem;

const std::string standard_input = "-";

/// Unlike `find_models`, this keeps the files that others import, and follows no import out of the folder.
std::vector<std::string> files_at(const std::string& path) {
  std::error_code ignored;
  if (path == standard_input || !fs::is_directory(path, ignored)) return {path};
  std::vector<Diagnostic> errors;
  std::vector<std::string> files = frontend::files_below(path, errors);
  if (!errors.empty()) throw InputError(errors);
  return files;
}

void print(const std::string& text) { Output("", {}).write(text); }

void replace_file(const std::string& path, const std::string& text) {
  std::error_code problem;
  if (!fs::is_regular_file(path, problem)) {
    throw InputError({}, fmt::format("cannot rewrite '{}': it is not a regular file", path),
                     "'orcheck fmt -' reads standard input");
  }
  Output output(fs::canonical(path, problem), {});
  output.write(text);
  output.finish();
}

std::ptrdiff_t first_changed_line(const std::string& before, const std::string& after) {
  return std::count(before.begin(), std::ranges::mismatch(before, after).in1, '\n') + 1;
}

Exit format_file(const std::string& path, bool check) {
  const bool piped = path == standard_input;
  const std::string name = piped ? "<stdin>" : path;
  const std::string before = piped ? frontend::stream_bytes(stdin, name) : frontend::Sources().bytes(path);
  const std::string after = frontend::format_model(name, before);
  if (check) {
    if (after == before) return Exit::holds;
    print(fmt::format("{}:{}: not formatted\n", name, first_changed_line(before, after)));
    return Exit::refuted;
  }
  if (piped) {
    print(after);
  } else if (after != before) {
    replace_file(path, after);
    std::fputs(fmt::format("formatted {}\n", path).c_str(), stderr);
  }
  return Exit::holds;
}

Exit format_path(const std::string& path, bool check) {
  Exit exit = Exit::holds;
  for (const std::string& file : files_at(path)) exit = worse(exit, guarded([&] { return format_file(file, check); }));
  return exit;
}

}  // namespace

Exit run_fmt(const FmtCommand& command) {
  Exit exit = Exit::holds;
  for (const std::string& path : command.paths) {
    exit = worse(exit, guarded([&] { return format_path(path, command.check); }));
  }
  return exit;
}

}  // namespace orcheck::tools::cli
