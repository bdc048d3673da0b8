#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "frontend/revision.hpp"
#include "model/model.hpp"

namespace orcheck::frontend {

struct LoadOptions {
  std::vector<std::pair<std::string, std::string>> defines;  ///< From `-D NAME=VALUE`.
  Scope scope = Scope::system;
  Sizes sizes;              ///< From `--size`.
  bool every_size = false;  ///< Opens each `id[n]` that is not among `sizes`.
  bool keeps_open = false;  ///< Otherwise an open type is closed at `usual_size`, so that the model can be run.
  /// Whether to work out the classes of its strings. Without them it can only be run, on strings that come from
  /// outside.
  bool finds_strings = true;
  /// Symbols and id types that this model has too get the same numbers as there, so that values carry over.
  const Model* numbered_like = nullptr;
  std::set<std::string> optional_defines;  ///< The names among `defines` and `sizes` that the model need not have.
  const Revision* revision = nullptr;      ///< Where every file comes from, if not from the disk.
  FileCache* cache = nullptr;  ///< Files are read from here if they are in it, and are otherwise added to it.
};

/// Reads and checks a model with its imports. Throws `InputError` with every independent mistake.
Model load_file(const std::string& path, const LoadOptions& options = {});

/// The same for text that is already in memory. Imports are relative to `path`.
Model load_text(const std::string& path, const std::string& text, const LoadOptions& options = {});

/// A model at the sizes that traces and messages name. Those in the options go first, and other names are passed over.
class Instances {
 public:
  Instances(std::string path, LoadOptions options, FileCache files = {})
      : path_(std::move(path)), options_(std::move(options)), files_(std::move(files)) {}

  const std::shared_ptr<const Model>& at(const Sizes& sizes = {});
  /// With its open types left open.
  Model as_written();

 private:
  Model load(LoadOptions options);

  std::string path_;
  LoadOptions options_;
  FileCache files_;  ///< A pipe can be read only once.
  std::map<Sizes, std::shared_ptr<const Model>> loaded_;
};

}  // namespace orcheck::frontend
