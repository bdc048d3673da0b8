#pragma once

#include <cstdio>
#include <string>

#include "support/source.hpp"

namespace orcheck::frontend {

/// All that a file or an open stream holds. If that cannot be read, or is too much, the `InputError` points at
/// `asked_at`.
std::string file_bytes(const std::string& path, const Location& asked_at);
std::string stream_bytes(std::FILE* stream, const std::string& name, const Location& asked_at = {});

}  // namespace orcheck::frontend
