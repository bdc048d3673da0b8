#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "frontend/diagnostics.hpp"

namespace orcheck::frontend {

/// Drops a byte-order mark and turns CRLF and CR into `\n`. Throws `InputError` unless the bytes are UTF-8.
std::shared_ptr<const SourceFile> make_source(const std::string& path, std::string_view bytes);

/// The same for a file. If it cannot be read, the `InputError` points at `asked_at`.
std::shared_ptr<const SourceFile> read_source(const std::string& path, const Location& asked_at = {});
/// The same, but a mistake is reported and throws `Abandoned`.
std::shared_ptr<const SourceFile> read_source(const std::string& path, const Location& asked_at,
                                              Diagnostics& diagnostics);

/// The path between the quotes at this place, taken relative to the file that it stands in.
std::string path_named_at(const Location& quoted);
/// Equal for all paths of one file.
std::string file_identity(const std::string& path);

}  // namespace orcheck::frontend
