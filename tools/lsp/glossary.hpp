#pragma once

#include <map>
#include <string_view>

namespace orcheck::tools::lsp {

/// A line of Markdown on each keyword and built-in.
const std::map<std::string_view, std::string_view>& glossary();

}  // namespace orcheck::tools::lsp
