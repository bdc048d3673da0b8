#pragma once

#include <string>

#include "support/source.hpp"

// Places as the protocol names them.

namespace orcheck::tools::lsp {

/// Both count from 0, and `character` counts UTF-16 units.
struct Position {
  int line = 0;
  int character = 0;
};

Position position_at(std::string_view text, std::size_t offset);
/// A position beyond the end of a line, or of the text, stands for that end.
std::size_t offset_at(std::string_view text, Position position);

/// A URI that names no file, such as `untitled:1`, serves as its own path.
std::string path_from_uri(std::string_view uri);

}  // namespace orcheck::tools::lsp
