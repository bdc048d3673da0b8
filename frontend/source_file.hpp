#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "model/source.hpp"

namespace orcheck::frontend {

/// Drops a byte-order mark and turns CRLF and CR into `\n`. Throws `InputError` unless the bytes are UTF-8.
std::shared_ptr<const SourceFile> make_source(const std::string& path, std::string_view bytes);

/// The same for a file. If it cannot be read, the `InputError` points at `asked_at`.
std::shared_ptr<const SourceFile> read_source(const std::string& path, const Location& asked_at = {});

}  // namespace orcheck::frontend
