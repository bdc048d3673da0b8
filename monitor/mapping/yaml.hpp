#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace orcheck::monitor {

/// The same value as JSON, if the text is one YAML document that is a mapping or a sequence, and has no `<<`.
/// `problem` gets the line and the cause of a mistake in its syntax.
std::optional<std::string> json_from_yaml(std::string_view text, std::string* problem = nullptr);

}  // namespace orcheck::monitor
