#pragma once

#include <filesystem>

#include "tests/random/generator/generator.hpp"

namespace orcheck::random {

/// Writes `random.orch` and its `cat` files into the folder, and gives the path of the model.
std::filesystem::path save(const RandomModel& model, const std::filesystem::path& folder);

/// A new folder, which is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace orcheck::random
