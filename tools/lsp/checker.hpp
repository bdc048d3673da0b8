#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "model/model.hpp"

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

std::vector<Mark> marks_of(const InputError& error);

struct Verdicts {
  std::vector<Mark> marks;
  std::string notice;  ///< Empty unless all is proved.
};

/// Checks models on a thread of its own, one at a time. Its functions are called with the mutex held, and so is
/// `deliver`; hence a check that was cancelled never delivers.
class Checker {
 public:
  using Deliver = std::function<void(const std::string& key, Verdicts verdicts)>;

  Checker(std::mutex& mutex, Deliver deliver);

  void start(const std::string& key, Model model);
  void cancel(const std::string& key);

 private:
  void work(const std::stop_token& stop);

  std::mutex& mutex_;
  Deliver deliver_;
  std::condition_variable_any changed_;
  std::map<std::string, Model> waiting_;
  std::string running_;
  std::atomic<bool> cancelled_ = false;
  std::jthread thread_;
};

}  // namespace orcheck::tools::lsp
