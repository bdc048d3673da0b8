#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "frontend/diagnostics.hpp"
#include "frontend/revision.hpp"
#include "support/source.hpp"

namespace orcheck::frontend {

/// Decodes the bytes as `TextDecoder` does. Throws `InputError` unless they are UTF-8 or UTF-16.
std::shared_ptr<const SourceFile> make_source(const std::string& path, std::string_view bytes);

/// The files on the disk, or those of a revision, whose paths all start with its name and a colon.
/// A revision without a name stands in for the disk, as an editor's buffers do, and its paths are plain.
class Sources {
 public:
  explicit Sources(const Revision* revision = nullptr, FileCache* cache = nullptr)
      : revision_(revision),
        cache_(cache),
        prefix_(revision != nullptr && !revision->name.empty() ? revision->name + ":" : "") {}

  /// The path here of a file on the disk.
  std::string path_of(const std::string& file) const { return prefix_ + file; }
  /// The path between the quotes at this place, taken relative to the file that it stands in.
  std::string path_named_at(const Location& quoted) const;
  /// Equal for all paths of one file.
  std::string identity(const std::string& path) const;

  /// If the file cannot be read, the `InputError` points at `asked_at`.
  std::string bytes(const std::string& path, const Location& asked_at = {}) const;
  std::shared_ptr<const SourceFile> read(const std::string& path, const Location& asked_at = {}) const;
  /// The same, but a mistake is reported and throws `Abandoned`.
  std::shared_ptr<const SourceFile> read(const std::string& path, const Location& asked_at,
                                         Diagnostics& diagnostics) const;

 private:
  const Revision* revision_;
  FileCache* cache_;
  std::string prefix_;
};

/// All that a file or an open stream holds. If that cannot be read, or is too much, the `InputError` points at
/// `asked_at`.
std::string file_bytes(const std::string& path, const Location& asked_at);
std::string stream_bytes(std::FILE* stream, const std::string& name, const Location& asked_at = {});

}  // namespace orcheck::frontend
