#include "tools/cli/git.hpp"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "support/process.hpp"
#include "support/source.hpp"

namespace orcheck::tools::cli {
namespace {

namespace fs = std::filesystem;

/// A file without a name. Unlike a pipe, it never makes its writer wait.
class Scratch {
 public:
  explicit Scratch(const std::string& text = "") {
    if (!file_ || std::fputs(text.c_str(), file_.get()) < 0 || std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw InputError({}, fmt::format("cannot make a temporary file: {}", std::strerror(errno)));
    }
  }

  int descriptor() const { return fileno(file_.get()); }

  std::string text() const {
    std::string text;
    std::array<char, 1 << 16> buffer{};
    for (ssize_t length = 0; (length = pread(descriptor(), buffer.data(), buffer.size(), std::ssize(text))) > 0;) {
      text.append(buffer.data(), length);
    }
    return text;
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

/// What git prints. If it fails, the `InputError` has its complaint.
std::string run_git(const fs::path& folder, std::vector<std::string> words, const std::string& input = "") {
  words.insert(words.begin(), {"git", "-C", folder.string()});
  const Scratch in(input);
  const Scratch out;
  const Scratch complaints;
  pid_t child = 0;
  try {
    child = spawn(std::move(words), {in.descriptor(), out.descriptor(), complaints.descriptor()}, false);
  } catch (const std::system_error& error) {
    throw InputError({}, "cannot run git: " + error.code().message());
  }
  int status = 0;
  if (waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0) return out.text();
  const std::string complaint = first_line(complaints.text());
  throw InputError({}, complaint.empty() ? "git does not know it" : "git says: " + complaint);
}

std::string read_blob(const fs::path& folder, const std::string& object, const std::string& path) {
  const std::string relative = fs::absolute(path).lexically_normal().lexically_relative(folder);
  if (relative.find('\n') != std::string::npos) throw InputError({}, "its name has a line break");
  const std::string answer = run_git(folder, {"cat-file", "--batch=%(objecttype)", "--follow-symlinks"},
                                     fmt::format("{}:./{}\n", object, relative));
  const std::string kind = first_line(answer);
  if (kind == "blob") return answer.substr(kind.size() + 1, answer.size() - kind.size() - 2);
  throw InputError({}, kind == "tree"                 ? "it is a directory"
                       : kind.starts_with("symlink ") ? "it is a link that leaves the repository"
                                                      : "there is no such file in that revision");
}

}  // namespace

frontend::Revision git_revision(const std::string& name, const std::string& file) {
  // A hook may run with `GIT_DIR` alone, which would make git take any folder for the top of the work tree.
  if (std::getenv("GIT_WORK_TREE") == nullptr) unsetenv("GIT_DIR");
  const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
  try {
    const std::string object =
        first_line(run_git(folder, {"rev-parse", "--verify", "--quiet", "--end-of-options", name}));
    return {name, [folder, object](const std::string& path) { return read_blob(folder, object, path); }};
  } catch (const InputError& cause) {
    throw InputError({}, fmt::format("cannot read the revision '{}': {}", name, cause.what()),
                     "a shallow clone may need 'git fetch' first");
  }
}

}  // namespace orcheck::tools::cli
