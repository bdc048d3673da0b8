#pragma once

#include "cli/console.hpp"
#include "frontend/load.hpp"
#include "verify/check.hpp"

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

Exit run_check(const CheckCommand& command);

}  // namespace orcheck
