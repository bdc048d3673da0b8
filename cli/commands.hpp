#pragma once

#include "cli/console.hpp"
#include "frontend/load.hpp"
#include "verify/check.hpp"
#include "verify/export.hpp"

namespace orcheck {

enum class Format { text, json };

struct CheckCommand {
  std::vector<std::string> files;
  LoadOptions load;
  CheckOptions options;
  Format format = Format::text;
  std::string output;
  bool require_proof = false;
  bool strict = false;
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
Exit run_export(const ExportCommand& command);

}  // namespace orcheck
