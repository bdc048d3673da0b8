#pragma once

#include <string>
#include <string_view>

#include "support/process.hpp"

namespace orcheck::monitor::logs {

/// Bytes to be read again later. All but the last few megabytes are in a temporary file that has no name.
class Spool {
 public:
  /// Gives the offset of the bytes.
  std::size_t append(std::string_view bytes);
  /// The range lies within what one `append` added.
  std::string read(std::size_t offset, std::size_t size) const;

 private:
  void spill();

  Descriptor file_;
  std::size_t spilled_ = 0;
  std::string held_;
};

}  // namespace orcheck::monitor::logs
