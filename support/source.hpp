#pragma once

#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace orcheck::inline support {

struct SourceFile {
  std::string path;
  std::string text;  ///< UTF-8, with `\n` for every line break.
};

/// A stretch of a source file, in bytes. Without a file it is no place at all.
struct Location {
  std::shared_ptr<const SourceFile> file;
  std::size_t begin = 0;
  std::size_t end = 0;

  int line() const;    ///< From 1.
  int column() const;  ///< From 1, in characters.
  std::string_view text() const;
  /// The whole line on which the stretch begins.
  std::string_view line_text() const;
  friend bool operator==(const Location&, const Location&) = default;
};

struct Diagnostic {
  Location location;
  std::string message;
  std::string hint;
};

/// A mistake in what the user gave us. This is exit code 2.
struct InputError : std::exception {
  explicit InputError(std::vector<Diagnostic> found) : diagnostics(std::move(found)) {}
  InputError(Location location, std::string message, std::string hint = "")
      : diagnostics{{std::move(location), std::move(message), std::move(hint)}} {}
  const char* what() const noexcept override { return diagnostics.front().message.c_str(); }

  std::vector<Diagnostic> diagnostics;
};

}  // namespace orcheck::inline support
