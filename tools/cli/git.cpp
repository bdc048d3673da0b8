#include "tools/cli/git.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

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

/// A hook may run with `GIT_DIR` alone, which would make git take any folder for the top of the work tree.
std::vector<char*> git_environment() {
  const bool keeps_git_dir = std::getenv("GIT_WORK_TREE") != nullptr;
  std::vector<char*> settings;
  for (char** setting = environ; *setting != nullptr; ++setting) {
    if (keeps_git_dir || !std::string_view(*setting).starts_with("GIT_DIR=")) settings.push_back(*setting);
  }
  settings.push_back(nullptr);
  return settings;
}

/// What git prints. If it fails, the `InputError` has its complaint.
std::string run_git(const fs::path& folder, std::vector<std::string> words, const std::string& input = "") {
  words.insert(words.begin(), {"git", "-C", folder.string()});
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();

  const Scratch in(input);
  const Scratch out;
  const Scratch complaints;
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, in.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, out.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, complaints.descriptor(), STDERR_FILENO);
  pid_t child = 0;
  const int problem = posix_spawnp(&child, "git", &streams, nullptr, arguments.data(), git_environment().data());
  posix_spawn_file_actions_destroy(&streams);
  if (problem != 0) throw InputError({}, fmt::format("cannot run git: {}", std::strerror(problem)));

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
