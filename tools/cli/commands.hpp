#pragma once

#include "frontend/load.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/document.hpp"
#include "verify/check.hpp"
#include "verify/export.hpp"

namespace orcheck::tools::cli {

using Defines = decltype(frontend::LoadOptions::defines);

struct CheckCommand {
  std::vector<std::string> paths;  ///< Of models and folders.
  int shard = 1;
  int shard_count = 1;
  frontend::LoadOptions load;
  verify::CheckOptions options;
  Format format = Format::text;
  std::string output;
  report::Demands demands;
};

struct DiffCommand {
  std::vector<std::string> files;  ///< OLD and NEW, or with a revision the one file.
  std::optional<std::string> revision;
  frontend::LoadOptions load;
  Defines old_defines;
  Defines new_defines;
  verify::CheckOptions options;
  Format format = Format::text;
  std::string output;
  report::Demands demands;
};

struct ExportCommand {
  std::string file;
  frontend::LoadOptions load;
  std::string goal;
  verify::ExportFormat format = verify::ExportFormat::smtlib;
  int depth = engine::SearchOptions().depth;
  std::string output;
};

Exit run_check(const CheckCommand& command);
Exit run_diff(const DiffCommand& command);
Exit run_export(const ExportCommand& command);

}  // namespace orcheck::tools::cli
