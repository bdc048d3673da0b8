#include "tools/cli/git.hpp"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <numeric>
#include <optional>
#include <sstream>

#include "support/process.hpp"
#include "support/source.hpp"

namespace orcheck::tools::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view link_mode = "120000";
constexpr int most_links = 40;  ///< As in Linux.

/// A file without a name. Unlike a pipe, it never makes its writer wait.
class Scratch {
 public:
  Scratch() {
    if (!file_) throw InputError({}, fmt::format("cannot make a temporary file: {}", std::strerror(errno)));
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
std::string run_git(const fs::path& folder, std::vector<std::string> words) {
  words.insert(words.begin(), {"git", "-C", folder.string()});
  const Scratch in;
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

/// The disk as it would be with the revision checked out: a link that the revision has leads where it led then.
class Checkout {
 public:
  Checkout(const fs::path& folder, const std::string& name)
      : folder_(folder),
        top_(first_line(run_git(folder, {"rev-parse", "--show-toplevel"}))),
        object_(first_line(run_git(folder, {"rev-parse", "--verify", "--quiet", "--end-of-options", name}))) {}

  /// Absolute, and without links or `..`. Nothing if the links go round in a circle.
  std::optional<fs::path> resolved(const fs::path& path, int links_followed = 0) {
    if (links_followed > most_links) return std::nullopt;
    const fs::path absolute = fs::absolute(path);
    fs::path reached;
    for (auto part = absolute.begin(); part != absolute.end(); ++part) {
      if (*part == "." || part->empty()) continue;
      if (*part == "..") {
        reached = reached.parent_path();
      } else if (const std::optional<fs::path> target = link_target(reached / *part)) {
        return resolved(std::accumulate(++part, absolute.end(), reached / *target, std::divides()), links_followed + 1);
      } else {
        reached /= *part;
      }
    }
    return reached;
  }

  std::string read(const std::string& path) {
    const std::optional<fs::path> file = resolved(path);
    if (!file) throw InputError({}, "its links go round in a circle");
    if (!is_in_work_tree(*file)) throw InputError({}, "it lies outside the repository");
    const Entry& found = entry(*file);
    if (found.type == "blob") return contents(found);
    for (fs::path folder = *file; is_in_work_tree(folder); folder = folder.parent_path()) {
      if (entry(folder).type == "commit") throw InputError({}, "it lies in a submodule");
    }
    throw InputError({}, found.type.empty() ? "there is no such file in that revision" : "it is a directory");
  }

 private:
  /// A line of `git ls-tree`. All is empty if the revision has no such path.
  struct Entry {
    std::string mode;
    std::string type;
    std::string object;
  };

  bool is_in_work_tree(const fs::path& path) const {
    const auto [in_top, in_path] = std::ranges::mismatch(top_, path);
    return in_top == top_.end() && in_path != path.end();
  }

  const Entry& entry(const fs::path& path) {
    if (!entries_.contains(path)) {
      Entry found;
      std::istringstream(run_git(
          folder_, {"--literal-pathspecs", "ls-tree", "--full-tree", object_, "--", path.lexically_relative(top_)})) >>
          found.mode >> found.type >> found.object;
      entries_.emplace(path, found);
    }
    return entries_.at(path);
  }

  std::string contents(const Entry& blob) const { return run_git(folder_, {"cat-file", "blob", blob.object}); }

  std::optional<fs::path> link_target(const fs::path& path) {
    if (is_in_work_tree(path) && !entry(path).type.empty()) {
      if (entry(path).mode == link_mode) return contents(entry(path));
    } else if (std::error_code problem; fs::is_symlink(path, problem)) {
      return fs::read_symlink(path);
    }
    return std::nullopt;
  }

  fs::path folder_;
  fs::path top_;
  std::string object_;
  std::map<fs::path, Entry> entries_;
};

}  // namespace

frontend::Revision git_revision(const std::string& name, const std::string& file) {
  // A hook may run with `GIT_DIR` alone, which would make git take any folder for the top of the work tree.
  if (std::getenv("GIT_WORK_TREE") == nullptr) unsetenv("GIT_DIR");
  // Git is run in the model's folder.
  for (const char* variable : {"GIT_DIR", "GIT_WORK_TREE"}) {
    if (const char* path = std::getenv(variable)) setenv(variable, (fs::current_path() / path).c_str(), 1);
  }
  try {
    const auto checkout = std::make_shared<Checkout>(fs::absolute(file).parent_path(), name);
    return {name, std::bind_front(&Checkout::read, checkout),
            [checkout](const std::string& path) { return checkout->resolved(path).value_or(path); }};
  } catch (const InputError& cause) {
    throw InputError({}, fmt::format("cannot read the revision '{}': {}", name, cause.what()),
                     "a shallow clone may need 'git fetch' first");
  }
}

}  // namespace orcheck::tools::cli
