#pragma once

#include <string>

namespace orcheck::frontend {

/// The text with its indentation and spacing made regular. Comments and line breaks stay. No name is resolved, so a
/// part of a model can be formatted too. Throws `InputError`, which names `path`, if the text does not parse.
std::string format_model(const std::string& path, const std::string& text);

}  // namespace orcheck::frontend
