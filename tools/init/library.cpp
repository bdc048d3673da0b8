#include "tools/init/library.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frontend/diagnostics.hpp"

namespace orcheck::tools::init {
namespace {

constexpr std::string_view page = "README.md";

/// The first sentence of a page after its title, or of the comment that opens a model.
std::string summary_of(const LibraryFile& file) {
  std::string_view text = file.text;
  if (file.name == page) text.remove_prefix(text.find_first_not_of('\n', text.find('\n')));
  std::string summary;
  while (!text.empty() && summary.find(". ") == std::string::npos) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.starts_with("// ")) line.remove_prefix(3);
    summary += fmt::format("{} ", line);
  }
  return summary.substr(0, summary.find(". ") + 1);
}

}  // namespace

std::vector<LibraryFile> files_of_spec(const std::string& spec) {
  std::vector<LibraryFile> files;
  std::vector<std::string_view> specs;
  for (LibraryFile& file : library_files()) {
    specs.push_back(file.spec);
    // A project mostly has a README.md of its own.
    if (file.name == page) file.name = fmt::format("{}.md", file.spec);
    if (file.spec == spec) files.push_back(std::move(file));
  }
  if (!files.empty()) return files;
  const std::string hint = frontend::did_you_mean(spec, specs);
  throw InputError({}, fmt::format("the library has no spec named '{}'", spec),
                   hint.empty() ? "see 'orcheck init --list'" : hint);
}

std::string library_listing() {
  const std::vector<LibraryFile> files = library_files();
  std::string listing;
  for (const LibraryFile& file : files) {
    const bool is_alone = std::ranges::count(files, file.spec, &LibraryFile::spec) == 1;
    if (is_alone || file.name == page) listing += fmt::format("{}\n    {}\n", file.spec, summary_of(file));
  }
  return listing;
}

}  // namespace orcheck::tools::init
