#include "support/worker.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "support/task.hpp"

namespace orcheck::inline support {

namespace {

/// How long a job has to end once it should. The rest of a second is for the report, and for giving memory back.
constexpr double allowance_seconds = 0.5;

/// What comes before each message on the pipe.
struct MessageHeader {
  std::uint64_t size = 0;
  std::uint64_t is_failure = 0;
};

void send_message(int pipe, const std::string& message, bool is_failure = false) {
  const MessageHeader header{message.size(), is_failure ? 1U : 0U};
  for (std::string_view rest : {std::string_view(reinterpret_cast<const char*>(&header), sizeof header), {message}}) {
    while (!rest.empty()) {
      const ssize_t written = write(pipe, rest.data(), rest.size());
      if (written < 0) _exit(1);
      rest.remove_prefix(written);
    }
  }
}

[[noreturn]] void run_job(const Limits& limits, const WorkerProcess::Job& job, int pipe) noexcept {
  std::mutex mutex;
  const std::optional<Failure> failure = failure_of([&] {
    Cancellation cancellation(limits.seconds, limits.threads_at_once);
    LastWord<std::string> last_word;
    const auto hand_in = [&](LastWord<std::string> word) {
      const Task unstoppable(std::stop_token{});
      const std::lock_guard lock(mutex);
      if (word) last_word = std::move(word);
      // Before a cutoff, only a lack of memory can leave it at that.
      const Cutoff cause = cancellation.is_requested() ? cancellation.cause() : Cutoff::memory;
      if (last_word) cancellation.attempt([&] { send_message(pipe, last_word(cause)); });
    };
    const std::stop_callback at_cutoff(cancellation.token(), [&] { hand_in(nullptr); });
    const std::string result = job(cancellation, hand_in);
    mutex.lock();
    send_message(pipe, result);
    _exit(0);
  });
  send_message(pipe, serialised(*failure), true);
  _exit(0);
}

/// The solvers do not survive every failed allocation, and a container's limit makes the kernel kill the process.
bool died_for_lack_of_memory(int signal) {
  const auto is_limited = [](int resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  };
  return signal == SIGKILL || is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA);
}

}  // namespace

WorkerProcess::WorkerProcess(const Limits& limits, const Job& job) : seconds_(limits.seconds + allowance_seconds) {
  Descriptor writer;
  open_pipe(pipe_, writer);
  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  run_job(limits, job, writer.fd);
}

bool WorkerProcess::attend(std::span<WorkerProcess* const> workers, int other) {
  std::vector<pollfd> pipes;
  for (const WorkerProcess* worker : workers) pipes.push_back({worker->pipe_.fd, POLLIN, 0});
  pipes.push_back({other, POLLIN, 0});
  poll(pipes.data(), pipes.size(), workers.empty() ? -1 : 20);
  for (std::size_t index = 0; index < workers.size(); ++index) {
    // What a worker has written counts, however late it is read.
    pipes[index].revents != 0 ? workers[index]->receive() : workers[index]->enforce_limits();
  }
  return pipes.back().revents != 0;
}

void WorkerProcess::receive() {
  std::array<char, 1 << 16> block;
  const ssize_t count = read(pipe_.fd, block.data(), block.size());
  if (count <= 0) return end(Cutoff::memory);
  received_.append(block.data(), count);
  for (MessageHeader header; received_.size() >= sizeof header; received_.erase(0, sizeof header + header.size)) {
    std::memcpy(&header, received_.data(), sizeof header);
    if (received_.size() < sizeof header + header.size) break;
    std::string message = received_.substr(sizeof header, header.size);
    if (header.is_failure != 0) failure_ = deserialised<Failure>(message);
    if (header.is_failure == 0) latest_ = std::move(message);
  }
}

void WorkerProcess::enforce_limits() {
  const double passed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  if (!has_ended() && is_interrupted() && std::exchange(overdue_for_, Cutoff::interrupt) != Cutoff::interrupt) {
    kill(pid_, SIGINT);
    seconds_ = std::min(seconds_, passed + allowance_seconds);
  }
  if (passed > seconds_) end(overdue_for_);
}

/// `memory` is for a process that has ended by itself.
void WorkerProcess::end(Cutoff cause) {
  if (has_ended()) return;
  pipe_.close();
  if (cause != Cutoff::memory) kill(pid_, SIGKILL);
  int status = 0;
  waitpid(pid_, &status, 0);
  if (cause == Cutoff::memory && WIFSIGNALED(status) && !died_for_lack_of_memory(WTERMSIG(status))) {
    const std::string how = std::string("the search was ended by a signal: ") + strsignal(WTERMSIG(status));
    const bool is_crash = WTERMSIG(status) != SIGTERM && WTERMSIG(status) != SIGHUP;
    failure_ = {is_crash ? Failure::Kind::fault : Failure::Kind::cut_short,
                {{{}, (is_crash ? "internal fault: " : "") + how}}};
    latest_.reset();
  }
  if (!failure_ && !latest_) failure_ = failure_for(cause);
}

const std::string& WorkerProcess::latest() {
  while (!has_ended()) attend(std::array{this});
  if (failure_ && (failure_->kind != Failure::Kind::cut_short || !latest_)) throw Failure(*failure_);
  return *latest_;
}

}  // namespace orcheck::inline support
