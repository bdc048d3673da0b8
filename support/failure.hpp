#pragma once

#include <exception>
#include <vector>

#include <optional>
#include "support/cancellation.hpp"
#include "support/source.hpp"

namespace orcheck::inline support {

/// Why a job gave no result, as a value that can be thrown again, even in another process.
struct Failure {
  enum class Kind { bad_input, cut_short, fault };

  Kind kind = Kind::fault;
  std::vector<Diagnostic> diagnostics;  ///< At least one.

  const std::string& message() const { return diagnostics.front().message; }
};

/// For a cutoff that left nothing to report.
Failure failure_for(Cutoff cutoff);

/// Gives what the job throws, if anything.
std::optional<Failure> failure_of(const std::function<void()>& job);

bool is_lack_of_memory(const std::exception& error);

}  // namespace orcheck::inline support
