#pragma once

#include <string>
#include <string_view>
#include <vector>

// Places as the protocol names them.

namespace orcheck::tools::lsp {

/// Both count from 0, and `character` counts UTF-16 units.
struct Position {
  int line = 0;
  int character = 0;
};

/// Where the lines of a text start. The text must outlive it.
class Lines {
 public:
  explicit Lines(std::string_view text);

  Position position_at(std::size_t offset) const;

 private:
  std::string_view text_;
  std::vector<std::size_t> starts_{0};
};

/// A position beyond the end of a line, or of the text, stands for that end.
std::size_t offset_at(std::string_view text, Position position);

/// A URI that names no file, such as `untitled:1`, serves as its own path.
std::string path_from_uri(std::string_view uri);

}  // namespace orcheck::tools::lsp
