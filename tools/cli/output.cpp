#include "tools/cli/output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "support/source.hpp"
#include "tools/cli/console.hpp"

namespace orcheck::tools::cli {
namespace {

namespace fs = std::filesystem;

InputError cannot_write(const std::string& what, const std::string& why) {
  return {{}, fmt::format("cannot write {}: {}", what, why)};
}

bool put(std::FILE* stream, const std::string& text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

bool put_file(const fs::path& path, const std::string& text) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return false;
  const bool written = put(file, text);
  return std::fclose(file) == 0 && written;
}

/// A device or a pipe cannot be replaced, only written to.
bool is_special(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

}  // namespace

Output::Output(std::string path, const std::vector<std::string>& inputs) : path_(std::move(path)) {
  if (path_.empty() || is_special(path_)) return;
  std::error_code ignored;
  if (fs::is_directory(path_, ignored)) throw cannot_write(path_, "it is a folder");
  for (const std::string& input : inputs) {
    if (fs::equivalent(path_, input, ignored)) throw cannot_write(path_, "it is one of the inputs");
  }
  if (access(fs::absolute(path_).parent_path().c_str(), W_OK) != 0) throw cannot_write(path_, std::strerror(errno));
}

bool Output::has_colour() const { return path_.empty() && wants_colour(stdout); }

void Output::write(const std::string& text) {
  empty_ = false;
  if (!path_.empty()) {
    pending_ += text;
  } else if (!put(stdout, text)) {
    throw cannot_write("the results", std::strerror(errno));
  }
}

void Output::finish() {
  if (path_.empty() || empty_) return;
  if (is_special(path_)) {
    if (!put_file(path_, pending_)) throw cannot_write(path_, std::strerror(errno));
    return;
  }
  std::error_code ignored;
  const fs::path target = fs::weakly_canonical(fs::absolute(path_), ignored);
  const fs::path draft = fmt::format("{}.{}.tmp", target.string(), getpid());
  const bool is_written = put_file(draft, pending_);
  if (is_written && fs::exists(target, ignored))
    fs::permissions(draft, fs::status(target, ignored).permissions(), ignored);
  if (is_written && std::rename(draft.c_str(), target.c_str()) == 0) return;
  const std::string why = std::strerror(errno);
  fs::remove(draft, ignored);
  throw cannot_write(path_, why);
}

}  // namespace orcheck::tools::cli
