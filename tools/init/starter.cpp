#include "tools/init/starter.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "tools/init/draft.hpp"

namespace orcheck::tools::init {
namespace {

/// A file that can be read more than once: the file itself, or a nameless copy of what comes through a pipe.
class Rereadable {
 public:
  explicit Rereadable(const std::string& path) : path_(path) {
    std::error_code ignored;
    if (path != "-" && !std::filesystem::is_fifo(path, ignored)) return;
    copy_.reset(std::tmpfile());
    if (!copy_) throw cannot_copy();
    path_ = fmt::format("/dev/fd/{}", fileno(copy_.get()));
    std::ifstream pipe;
    if (path != "-") pipe.open(path, std::ios::binary);
    std::istream& source = path == "-" ? std::cin : pipe;
    std::ofstream target(path_, std::ios::binary);
    if (source.peek() != EOF) target << source.rdbuf();
    if (!target.flush()) throw cannot_copy();
  }

  const std::string& path() const { return path_; }

 private:
  static InputError cannot_copy() {
    return {{}, fmt::format("cannot keep the input in a temporary file: {}", std::strerror(errno))};
  }

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> copy_{nullptr, std::fclose};
};

}  // namespace

Starter starter_from(const std::string& path) {
  const Rereadable file(path);
  Starter made;
  Survey survey = survey_log(file.path(), path, made);
  if (survey.empty()) {
    survey = survey_definitions(file.path());
    if (!survey.empty()) made.faults.clear();
  }
  if (!survey.empty()) {
    const std::string source = path == "-" ? "standard input" : std::filesystem::path(path).filename().string();
    made.model = model_text(draft_of(survey), source);
  } else if (made.faults.empty()) {
    throw InputError({}, fmt::format("{} holds neither a tool call nor the definition of a tool", path));
  }
  return made;
}

}  // namespace orcheck::tools::init
