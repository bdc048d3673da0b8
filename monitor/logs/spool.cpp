#include "monitor/logs/spool.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <fmt/core.h>

#include "support/source.hpp"

namespace orcheck::monitor::logs {
namespace {

constexpr std::size_t most_held = std::size_t{8} << 20;

std::string temporary_folder() {
  const char* chosen = std::getenv("TMPDIR");
  return chosen && *chosen ? chosen : "/tmp";
}

[[noreturn]] void fail() {
  const std::string cause = std::strerror(errno);
  throw InputError({}, fmt::format("cannot keep the spans of a large log in '{}': {}", temporary_folder(), cause),
                   "set TMPDIR to a folder with room");
}

}  // namespace

std::size_t Spool::append(std::string_view bytes) {
  if (held_.size() + bytes.size() > most_held) spill();
  held_ += bytes;
  return spilled_ + held_.size() - bytes.size();
}

void Spool::spill() {
  if (file_.fd < 0) {
    std::string name = temporary_folder() + "/orcheck-XXXXXX";
    file_.fd = mkstemp(name.data());
    if (file_.fd < 0) fail();
    unlink(name.c_str());
  }
  for (std::string_view rest = held_; !rest.empty();) {
    const ssize_t written = write(file_.fd, rest.data(), rest.size());
    if (written < 0) fail();
    rest.remove_prefix(static_cast<std::size_t>(written));
  }
  spilled_ += held_.size();
  held_.clear();
}

std::string Spool::read(std::size_t offset, std::size_t size) const {
  if (offset >= spilled_) return held_.substr(offset - spilled_, size);
  std::string bytes(size, '\0');
  if (pread(file_.fd, bytes.data(), size, static_cast<off_t>(offset)) != static_cast<ssize_t>(size)) fail();
  return bytes;
}

}  // namespace orcheck::monitor::logs
