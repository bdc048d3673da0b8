#include "frontend/source_file.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

namespace orcheck::frontend {
namespace {

constexpr std::size_t most_megabytes = 256;
constexpr std::size_t most_bytes = most_megabytes << 20;

InputError unreadable(const std::string& name, const Location& asked_at, int cause) {
  const std::string why = cause == EISDIR   ? "it is a directory"
                          : cause == ENOENT ? "there is no such file"
                                            : std::generic_category().message(cause);
  return {asked_at, fmt::format("cannot read '{}': {}", name, why)};
}

InputError too_large(const std::string& name, const Location& asked_at) {
  return {asked_at, fmt::format("cannot read '{}': it is too large: the limit is {} MiB", name, most_megabytes)};
}

}  // namespace

std::string file_bytes(const std::string& path, const Location& asked_at) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!stream) throw unreadable(path, asked_at, errno);
  if (std::error_code no_size; std::filesystem::file_size(path, no_size) > most_bytes && !no_size) {
    throw too_large(path, asked_at);
  }
  return stream_bytes(stream.get(), path, asked_at);
}

std::string stream_bytes(std::FILE* stream, const std::string& name, const Location& asked_at) {
  std::string content;
  std::array<char, 1 << 16> buffer{};
  while (const std::size_t length = std::fread(buffer.data(), 1, buffer.size(), stream)) {
    if (content.size() + length > most_bytes) throw too_large(name, asked_at);
    content.append(buffer.data(), length);
  }
  if (std::ferror(stream) != 0) throw unreadable(name, asked_at, errno);
  return content;
}

}  // namespace orcheck::frontend
