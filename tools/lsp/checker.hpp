#pragma once

#include <map>

#include <optional>
#include "model/model.hpp"
#include "support/worker.hpp"

namespace orcheck::tools::lsp {

/// With the protocol's numbers.
enum class Severity { error = 1, warning = 2, information = 3 };

/// Something to show in the text.
struct Mark {
  Severity severity = Severity::error;
  Location location;
  std::string message;
  std::string code;
  std::vector<Diagnostic> steps;  ///< Of its story.
};

std::vector<Mark> marks_of(const std::vector<Diagnostic>& errors);

struct Verdicts {
  std::vector<Mark> marks;
  std::string notice;  ///< Empty unless all is proved.
};

/// Checks models in a worker, one at a time.
class Checker {
 public:
  void start(const std::string& key, Model model);
  void cancel(const std::string& key);

  /// Works until the descriptor has something to read, or until there are verdicts on the model with some key.
  std::optional<std::pair<std::string, Verdicts>> run_until_readable(int descriptor);

 private:
  std::map<std::string, Model> waiting_;
  std::string running_;
  std::optional<Worker<Verdicts>> worker_;
};

}  // namespace orcheck::tools::lsp
