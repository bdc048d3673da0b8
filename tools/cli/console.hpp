#pragma once

#include <chrono>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

#include "report/summary.hpp"

// Exit codes, errors and progress.

namespace orcheck::tools::cli {

enum class Exit { holds = 0, refuted = 1, bad_input = 2, undecided = 3, fault = 4 };

/// The one that takes precedence.
Exit worse(Exit a, Exit b);
/// With a `cutoff`, which is a sentence: says so, and gives `undecided`.
Exit unless_cut_short(Exit earned, const std::string& cutoff);

Exit exit_for(report::Standing standing);

/// Runs the job. If it throws, prints why, adds that to `errors`, and gives the exit code for it.
Exit guarded(const std::function<Exit()>& job, std::vector<Diagnostic>* errors = nullptr);

bool wants_colour(std::FILE* stream);

/// A line on standard error that is redrawn, and gone at the end. It appears only on a terminal. A worker may draw the
/// line of the process that started it.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void show(const std::string& text) const;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace orcheck::tools::cli
