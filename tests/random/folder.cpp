#include "tests/random/folder.hpp"

#include <cstdlib>
#include <fstream>

namespace orcheck::random {
namespace {

void write(const std::filesystem::path& path, const std::string& text) {
  if (!(std::ofstream(path) << text << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

}  // namespace

std::filesystem::path save(const RandomModel& model, const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  for (const auto& [name, text] : model.cat_files) write(folder / name, text);
  write(folder / "random.orch", model.text + (model.scope_any ? "// Check this with --scope any.\n" : ""));
  return folder / "random.orch";
}

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "orcheck-random-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace orcheck::random
