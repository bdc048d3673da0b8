// orcheck as a library. This header needs only C++17 and its standard library, and later releases only add to it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace orcheck::api {

/// A place in a model. `file` is empty if there is none.
struct Location {
  std::string file;
  int line = 0;    ///< From 1.
  int column = 0;  ///< From 1, in characters.
};

struct Diagnostic {
  std::string message;
  std::string hint;
  Location location;
};

/// `what()` gives every diagnostic, with its source line.
struct Error : std::runtime_error {
  enum class Kind {
    bad_input,  ///< A mistake in the model or the options.
    fault,      ///< A bug in orcheck.
  };

  Error(Kind kind, const std::string& text, std::vector<Diagnostic> diagnostics);

  Kind kind;
  std::vector<Diagnostic> diagnostics;  ///< At least one.
};

enum class Scope { system, any };

struct LoadOptions {
  std::map<std::string, std::string> defines;  ///< Other values for constants, by name.
  Scope scope = Scope::system;
};

struct CheckOptions {
  int depth = 20;  ///< Bounds BMC and k-induction.
  double timeout_seconds = 60;
  std::vector<std::string> only;  ///< The obligations and properties to check; all of them if it is empty.
};

enum class Verdict { proved, bounded, refuted, unknown };

const char* name_of(Verdict verdict);

struct Result {
  std::string name;
  Verdict verdict = Verdict::unknown;
  bool expected_refuted = false;  ///< Whether an `expect` line names it as a known flaw.
  /// The length of the story, or how far the search got: -1 if nowhere. Absent if the verdict covers every length.
  std::optional<int> depth;
  std::string explanation;  ///< What the verdict means here, and why it is only `bounded` or `unknown`.
  Location location;        ///< The clause that failed, or else the declaration.
  std::string story;        ///< The run, as lines for a reader. Empty if there is none.
};

struct Report {
  std::vector<Result> results;
  std::vector<Diagnostic> warnings;
  std::string text;  ///< What the command `check` prints.
  std::string json;  ///< What it prints with `--format json`.
};

/// A model that has been read without mistakes. It never changes, and copies are cheap.
/// Each function throws `Error`, or `std::bad_alloc` if memory runs out.
class Model {
 public:
  static Model from_file(const std::string& path, const LoadOptions& options = {});
  /// `path` names the text in messages, and imports are relative to it.
  static Model from_text(const std::string& text, const std::string& path, const LoadOptions& options = {});

  /// What is still open when the time is up is `bounded` or `unknown`.
  Report check(const CheckOptions& options = {}) const;

 private:
  struct Contents;
  explicit Model(std::shared_ptr<const Contents> contents);

  std::shared_ptr<const Contents> contents_;
};

}  // namespace orcheck::api
