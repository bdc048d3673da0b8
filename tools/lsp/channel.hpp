#pragma once

#include <cstdio>
#include <optional>
#include <string>

// The protocol's framing: headers, an empty line, and as many bytes as `Content-Length` says.

namespace orcheck::tools::lsp {

/// Nothing at the end of the input. After headers without a usable length, the body is empty.
std::optional<std::string> read_message(std::FILE* input);
void write_message(std::FILE* output, const std::string& body);

}  // namespace orcheck::tools::lsp
