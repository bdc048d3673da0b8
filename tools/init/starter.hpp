#pragma once

#include <string>
#include <vector>

#include "support/source.hpp"

namespace orcheck::tools::init {

struct Starter {
  std::string model;
  /// The records that could not be read, as `file:line:column` and a message; only the first few.
  std::vector<std::pair<std::string, Diagnostic>> faults;
};

/// A first model for the tools in a log or in a file of tool definitions; `-` is standard input.
/// Throws `InputError` if the file cannot be read. If it has faults and no tool, the model is empty.
Starter starter_from(const std::string& path);

}  // namespace orcheck::tools::init
