
#include <fmt/core.h>

#include "report/printable.hpp"
#include "support/letters.hpp"

namespace orcheck::report {

std::string markup_text(std::string_view text) {
  std::string escaped;
  for (const char byte : printable(text)) {
    switch (byte) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      default: escaped += byte;
    }
  }
  return escaped;
}

std::string uri_of(const std::string& path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char byte : path) {
    const auto code = static_cast<unsigned char>(byte);
    const bool is_safe = is_letter_or_digit(byte) || std::string_view("/-._~").find(byte) != std::string_view::npos;
    uri += is_safe ? std::string(1, byte) : fmt::format("%{:02X}", code);
  }
  return uri;
}

}  // namespace orcheck::report
