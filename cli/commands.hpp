#pragma once

#include "cli/console.hpp"
#include "cli/document.hpp"
#include "frontend/load.hpp"
#include "verify/check.hpp"
#include "verify/export.hpp"

namespace orcheck {

using Defines = decltype(LoadOptions::defines);

struct CheckCommand {
  std::vector<std::string> paths;  ///< Of models and folders.
  int shard = 1;
  int shard_count = 1;
  LoadOptions load;
  CheckOptions options;
  Format format = Format::text;
  std::string output;
  Demands demands;
};

struct DiffCommand {
  std::vector<std::string> files;  ///< OLD and NEW, or with a revision the one file.
  std::optional<std::string> revision;
  LoadOptions load;
  Defines old_defines;
  Defines new_defines;
  CheckOptions options;
  Format format = Format::text;
  std::string output;
  Demands demands;
};

struct ExportCommand {
  std::string file;
  LoadOptions load;
  std::string goal;
  ExportFormat format = ExportFormat::smtlib;
  int depth = SearchOptions().depth;
  std::string output;
};

Exit run_check(const CheckCommand& command);
Exit run_diff(const DiffCommand& command);
Exit run_export(const ExportCommand& command);

}  // namespace orcheck
