#pragma once

#include <functional>
#include <string>

namespace orcheck::monitor::hosts {

/// Splits what comes from a file descriptor into lines, of which it never holds more than the limit.
class LineReader {
 public:
  /// A line that is too long comes in pieces: a `start`, and then the `rest`. Only the pieces keep the line break.
  enum class Part { whole, start, rest };
  using Visit = std::function<void(std::string& text, Part part)>;

  explicit LineReader(int descriptor) : descriptor_(descriptor) {}

  /// Reads once, and visits what is complete. Gives false at the end.
  bool read(const Visit& visit);

 private:
  int descriptor_;
  std::string line_;
  bool is_too_long_ = false;
  std::string block_ = std::string(std::size_t{1} << 16U, '\0');
};

/// What is wrong with a line past the limit.
std::string too_long_text();

/// Gives whether all of it was written.
bool write_whole(int descriptor, std::string_view text);

}  // namespace orcheck::monitor::hosts
