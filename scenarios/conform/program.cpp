#include "scenarios/conform/program.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <sstream>
#include <system_error>

#include "scenarios/conform/protocol.hpp"

namespace orcheck::scenarios {
namespace {

constexpr std::size_t longest_answer = 1 << 20;
constexpr std::size_t most_errors_per_answer = 64 << 20;
constexpr std::size_t error_bytes_kept = 1 << 13;
constexpr double lingering_seconds = 2;

using SignalHandler = void (*)(int);

constexpr std::array watched_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
std::array<std::atomic<SignalHandler>, NSIG> former_handlers;
std::atomic<pid_t> running_group = 0;

/// A group of its own gets no signal from the terminal.
void kill_and_pass_on(int number) {
  if (const pid_t group = running_group; group > 0) kill(-group, SIGKILL);
  const SignalHandler former = former_handlers[number];
  if (former != SIG_DFL) return former(number);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void watch_signals() {
  for (const int number : watched_signals) {
    former_handlers[number] = std::signal(number, SIG_IGN);
    if (number != SIGPIPE && former_handlers[number] != SIG_IGN) std::signal(number, kill_and_pass_on);
  }
}

bool is_lasting_error(ssize_t result) { return result < 0 && errno != EAGAIN && errno != EINTR; }

}  // namespace

Program::Program(const std::string& command, double timeout_seconds) try : timeout_seconds_(timeout_seconds) {
  std::array<Descriptor, 3> theirs;
  open_pipe(theirs[0], input_);
  open_pipe(output_, theirs[1]);
  open_pipe(errors_, theirs[2]);
  for (const Descriptor* ours : {&input_, &output_, &errors_}) fcntl(ours->fd, F_SETFL, O_NONBLOCK);
  running_group = pid_ = spawn({"/bin/sh", "-c", command}, {theirs[0].fd, theirs[1].fd, theirs[2].fd}, true);
  watch_signals();
} catch (const std::system_error& error) {
  throw ProgramFailure{"cannot be started: " + error.code().message()};
}

// The shell is reaped only here, so until now no other group can have its number.
Program::~Program() {
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  running_group = 0;
  for (const int number : watched_signals) std::signal(number, former_handlers[number]);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) continue;
}

bool Program::read_errors() {
  const ssize_t count = read(errors_.fd, buffer_.data(), buffer_.size());
  if (count == 0 || is_lasting_error(count)) errors_.close();
  if (count <= 0) return false;
  errors_since_answer_ += count;
  error_tail_.append(buffer_.data(), count);
  if (error_tail_.size() > error_bytes_kept) error_tail_.erase(0, error_tail_.size() - error_bytes_kept);
  return true;
}

/// Gives whether its output has had anything to read.
bool Program::transfer(int wait_milliseconds) {
  if (!unsent_.empty() && input_.fd >= 0) {
    const ssize_t count = write(input_.fd, unsent_.data(), unsent_.size());
    if (count > 0) unsent_.erase(0, count);
    if (is_lasting_error(count)) input_.close();
  }
  std::array<pollfd, 3> ends{
      {{output_.fd, POLLIN, 0}, {errors_.fd, POLLIN, 0}, {unsent_.empty() ? -1 : input_.fd, POLLOUT, 0}}};
  if (poll(ends.data(), ends.size(), wait_milliseconds) <= 0) return false;
  if (ends[1].revents != 0 && read_errors() && errors_since_answer_ > most_errors_per_answer) {
    throw ProgramFailure{
        fmt::format("floods its standard error: over {} MB without an answer", most_errors_per_answer >> 20)};
  }
  if (ends[0].revents == 0) return false;
  const ssize_t count = read(output_.fd, buffer_.data(), buffer_.size());
  if (count == 0 || is_lasting_error(count)) output_.close();
  if (count > 0) received_.append(buffer_.data(), count);
  if (received_.size() > longest_answer) {
    throw ProgramFailure{fmt::format("floods its output: over {} MB without a line break", longest_answer >> 20)};
  }
  return count > 0;
}

template <class Done>
bool Program::exchange(const Done& done, double seconds) {
  // A child may hold the pipes open when the program is gone, so its end has to be asked for now and then.
  constexpr int slice_milliseconds = 10;
  const auto start = std::chrono::steady_clock::now();
  while (!done()) {
    const bool late = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() > seconds;
    const bool heard = transfer(slice_milliseconds);
    if (late || (!heard && ending() && !transfer(0))) return done();
  }
  return true;
}

std::optional<std::string> Program::ending() const {
  constexpr int not_executable = 126;
  constexpr int not_found = 127;
  siginfo_t info{};
  if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return "";  // SIGCHLD is ignored.
  if (info.si_pid == 0) return std::nullopt;
  const int status = info.si_status;
  if (info.si_code != CLD_EXITED) return fmt::format("was killed by signal {} ({})", status, strsignal(status));
  if (status == not_executable || status == not_found) return fmt::format("cannot be started (status {})", status);
  return status == 0 ? "" : fmt::format("exited with status {}", status);
}

std::string Program::why_silent() const {
  if (const std::optional<std::string> end = ending()) return end->empty() ? "exited without an answer" : *end;
  if (output_.fd < 0) return "closed its output without an answer";
  if (!received_.empty()) return fmt::format("wrote {} and no line break", excerpt(received_));
  int unread = 0;
  if (!unsent_.empty() || (ioctl(input_.fd, FIONREAD, &unread) == 0 && unread > 0)) {
    return fmt::format("did not read its input within {} s", timeout_seconds_);
  }
  return fmt::format("gave no answer within {} s (does it flush its output after each line?)", timeout_seconds_);
}

void Program::refuse_unasked_output() const {
  if (received_.empty()) return;
  throw ProgramFailure{fmt::format("wrote a line that answers no attempt: {} (a log belongs on standard error)",
                                   excerpt(received_.substr(0, received_.find('\n')))),
                       true};
}

std::string Program::ask(std::string_view line) {
  refuse_unasked_output();
  unsent_ += line;
  if (!exchange([&] { return received_.find('\n') != std::string::npos; }, timeout_seconds_)) {
    throw ProgramFailure{why_silent()};
  }
  if (!unsent_.empty()) refuse_unasked_output();
  errors_since_answer_ = 0;
  const std::size_t end = received_.find('\n');
  std::string answer = received_.substr(0, end);
  received_.erase(0, end + 1);
  return answer;
}

void Program::finish() {
  const auto has_spoken = [&] { return !received_.empty(); };
  const bool sent = exchange([&] { return unsent_.empty() || has_spoken(); }, timeout_seconds_);
  refuse_unasked_output();
  // Only events are left, so a program that has stopped with success has missed no answer.
  if (!sent && !ending()) throw ProgramFailure{why_silent()};
  input_.close();
  exchange(has_spoken, std::min(timeout_seconds_, lingering_seconds));
  refuse_unasked_output();
  if (const std::optional<std::string> end = ending(); end && !end->empty()) throw ProgramFailure{*end};
}

std::vector<std::string> Program::last_errors() {
  constexpr std::size_t most_lines = 10;
  constexpr std::size_t longest_line = 300;
  constexpr int most_reads = 16;
  for (int reads = 0; reads < most_reads && errors_.fd >= 0 && read_errors();) ++reads;
  std::vector<std::string> lines;
  std::istringstream tail(error_tail_);
  for (std::string line; std::getline(tail, line);) {
    if (lines.size() == most_lines) lines.erase(lines.begin());
    lines.push_back(line.size() > longest_line ? line.substr(0, longest_line) + "..." : line);
  }
  return lines;
}

}  // namespace orcheck::scenarios
