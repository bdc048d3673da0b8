#include "tools/lsp/places.hpp"

#include <algorithm>
#include <charconv>

#include "support/letters.hpp"

namespace orcheck::tools::lsp {
namespace {

/// The first byte of a character carries all its units.
int utf16_units(char byte) { return !starts_character(byte) ? 0 : static_cast<unsigned char>(byte) >= 0xF0U ? 2 : 1; }

}  // namespace

Lines::Lines(std::string_view text) : text_(text) {
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1))
    starts_.push_back(end + 1);
}

Position Lines::position_at(std::size_t offset) const {
  const auto start = std::prev(std::ranges::upper_bound(starts_, offset));
  Position position{static_cast<int>(start - starts_.begin())};
  for (const char byte : text_.substr(*start, offset - *start)) position.character += utf16_units(byte);
  return position;
}

std::size_t offset_at(std::string_view text, Position position) {
  std::size_t at = 0;
  for (int line = 0; line < position.line && at < text.size(); ++at) line += text[at] == '\n' ? 1 : 0;
  for (int units = 0; at < text.size() && text[at] != '\n'; ++at) {
    units += utf16_units(text[at]);
    if (units > position.character) break;
  }
  return at;
}

std::string path_from_uri(std::string_view uri) {
  if (!uri.starts_with("file:")) return std::string(uri);
  uri.remove_prefix(std::string_view("file:").size());
  if (uri.starts_with("//")) uri.remove_prefix(std::min(uri.find('/', 2), uri.size()));
  std::string path;
  while (!uri.empty()) {
    unsigned char code = 0;
    const bool escaped = uri[0] == '%' && uri.size() >= 3 &&
                         std::from_chars(uri.data() + 1, uri.data() + 3, code, 16).ptr == uri.data() + 3;
    path += escaped ? static_cast<char>(code) : uri[0];
    uri.remove_prefix(escaped ? 3 : 1);
  }
  return path;
}

}  // namespace orcheck::tools::lsp
