#include "frontend/source_file.hpp"

#include <fmt/core.h>

#include <boost/locale/utf.hpp>
#include <filesystem>
#include <optional>
#include <system_error>

#include "support/text_decoder.hpp"

namespace orcheck::frontend {

namespace fs = std::filesystem;

std::shared_ptr<const SourceFile> make_source(const std::string& path, std::string_view bytes) {
  const std::string text = decoded_text(std::string(bytes));
  auto file = std::make_shared<SourceFile>(SourceFile{path, ""});
  std::optional<std::size_t> first_bad_byte;
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    const auto character = boost::locale::utf::utf_traits<char>::decode(next, text.end());
    if (character == 0 || !boost::locale::utf::is_valid_codepoint(character)) {
      // The error quotes the line, so even this text must be fit to print.
      if (!first_bad_byte) first_bad_byte = file->text.size();
      file->text += '?';
      next = start + 1;
    } else {
      file->text.append(start, next);
    }
  }
  if (first_bad_byte) {
    throw InputError({file, *first_bad_byte, *first_bad_byte + 1}, "this file is not UTF-8 text", "save it as UTF-8");
  }
  return file;
}

std::string Sources::bytes(const std::string& path, const Location& asked_at) const {
  if (revision_ != nullptr) {
    try {
      return revision_->read(path.substr(prefix_.size()));
    } catch (const InputError& cause) {
      throw InputError(asked_at, fmt::format("cannot read '{}': {}", path, cause.what()));
    }
  }
  if (cache_ == nullptr) return file_bytes(path, asked_at);
  if (!cache_->contains(path)) cache_->emplace(path, file_bytes(path, asked_at));
  return cache_->at(path);
}

std::shared_ptr<const SourceFile> Sources::read(const std::string& path, const Location& asked_at) const {
  std::shared_ptr<const SourceFile> file = make_source(path, bytes(path, asked_at));
  if (cache_ == nullptr) return file;
  // Places are equal only within one file, and those in two instances of a model must be.
  thread_local std::map<std::string, std::weak_ptr<const SourceFile>> in_use;
  std::weak_ptr<const SourceFile>& known = in_use[path];
  if (auto same = known.lock(); same && same->text == file->text) return same;
  known = file;
  return file;
}

std::shared_ptr<const SourceFile> Sources::read(const std::string& path, const Location& asked_at,
                                                Diagnostics& diagnostics) const {
  try {
    return read(path, asked_at);
  } catch (const InputError& error) {
    diagnostics.report(error.diagnostics);
    throw Abandoned{};
  }
}

std::string Sources::path_named_at(const Location& quoted) const {
  const std::string_view text = quoted.text();
  const fs::path folder = fs::path(quoted.file->path.substr(prefix_.size())).parent_path();
  const fs::path path = folder / text.substr(1, text.size() - 2);
  const std::string plain = path_of(path.lexically_normal());
  // Without `..`, unless a link makes that another file.
  return identity(plain) == identity(path_of(path)) ? plain : path_of(path);
}

std::string Sources::identity(const std::string& path) const {
  const std::string file = path.substr(prefix_.size());
  if (revision_ != nullptr && revision_->identity) return revision_->identity(file);
  std::error_code problem;
  const fs::path canonical = fs::weakly_canonical(fs::absolute(file, problem), problem);
  return problem ? file : canonical.string();
}

}  // namespace orcheck::frontend
