#pragma once

#include <sys/types.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "support/process.hpp"

namespace orcheck::scenarios {

/// The program has broken the protocol.
struct ProgramFailure {
  std::string what;          ///< Such as `exited with status 1`.
  bool out_of_step = false;  ///< It wrote more lines than it was asked for, so its answers belong to no known question.
};

/// A shell command in a process group of its own, which is sent lines and answers some. The group is killed when this
/// object goes, and when a signal ends or interrupts orcheck. There is at most one at a time.
/// No call waits for longer than `timeout_seconds`, and each may throw `ProgramFailure`.
class Program {
 public:
  Program(const std::string& command, double timeout_seconds);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// Queues a line that has no answer.
  void tell(std::string_view line) { unsent_ += line; }
  /// Sends a line, and gives the answer without its line break.
  std::string ask(std::string_view line);
  /// Closes its input, and sees that it says no more and does not fail. One that lingers is not waited for.
  void finish();
  /// The last lines of its standard error.
  std::vector<std::string> last_errors();

 private:
  /// Moves bytes both ways until `done`. Gives false if time runs out or the program ends first.
  template <class Done>
  bool exchange(const Done& done, double seconds);
  bool transfer(int wait_milliseconds);
  bool read_errors();
  void refuse_unasked_output() const;
  /// How it ended, if it has. Empty for a success.
  std::optional<std::string> ending() const;
  std::string why_silent() const;

  double timeout_seconds_;
  pid_t pid_ = 0;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::string unsent_;
  std::string received_;
  std::string error_tail_;
  std::size_t errors_since_answer_ = 0;  ///< In bytes.
  std::array<char, 1 << 16> buffer_{};
};

}  // namespace orcheck::scenarios
