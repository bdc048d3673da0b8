#include "tools/lsp/channel.hpp"

#include <charconv>

#include "support/letters.hpp"

namespace orcheck::tools::lsp {
namespace {

/// In lower case, and without spaces.
std::optional<std::string> read_header(std::FILE* input) {
  std::string line;
  for (int byte = std::getc(input); byte != EOF; byte = std::getc(input)) {
    if (byte == '\n') return line;
    if (const auto c = static_cast<char>(byte); !is_space(c)) line += lowered(c);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> read_message(std::FILE* input) {
  constexpr std::string_view label = "content-length:";
  std::size_t length = 0;
  for (bool has_headers = false;;) {
    const std::optional<std::string> line = read_header(input);
    if (!line) return std::nullopt;
    if (line->empty() && has_headers) break;
    has_headers = !line->empty();
    // What is left of a badly framed message may stand before the label.
    if (const std::size_t at = line->rfind(label); at != std::string::npos) {
      std::from_chars(line->data() + at + label.size(), line->data() + line->size(), length);
    }
  }
  std::string body;
  while (body.size() < length) {
    const int byte = std::getc(input);
    if (byte == EOF) return std::nullopt;
    body += static_cast<char>(byte);
  }
  return body;
}

void write_message(std::FILE* output, const std::string& body) {
  const std::string message = "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
  // An editor that no longer listens has closed the input too, and that ends the server.
  if (std::fwrite(message.data(), 1, message.size(), output) == message.size()) (void)std::fflush(output);
}

}  // namespace orcheck::tools::lsp
