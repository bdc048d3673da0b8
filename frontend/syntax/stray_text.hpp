#pragma once

#include <optional>
#include <string>
#include <string_view>

// What word processors, chats and merges leave in a text.

namespace orcheck::frontend {

enum class Notation { model, cat, json };

struct Stray {
  std::size_t length = 0;
  std::string message;
  std::string hint;
};

/// The Markdown fence, merge marker or look-alike of an ASCII sign with which `rest` starts, if any.
std::optional<Stray> stray_at(std::string_view rest, Notation notation);

/// A value from the command line, with look-alikes made ASCII, and without the spaces and quotes around it.
std::string plain_value(std::string_view text);

std::string lower_case(std::string_view text);

}  // namespace orcheck::frontend
