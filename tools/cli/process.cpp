#include "tools/cli/process.hpp"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <string_view>
#include <tuple>

#include "support/memory.hpp"
#include "support/source.hpp"
#include "tools/cli/console.hpp"

namespace orcheck::tools::cli {
namespace {

std::atomic<bool> has_watcher = false;
std::atomic<bool> has_thread_behind = false;
thread_local bool is_indispensable = false;
std::array<struct sigaction, NSIG> former_actions;
std::terminate_handler former_terminate = nullptr;

[[noreturn]] void end_for_lack_of_memory(int /*signal*/ = 0) {
  constexpr std::string_view message = "orcheck: memory ran out\n";
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  _exit(static_cast<int>(Exit::undecided));
}

/// The crash may have left the allocator locked, and then no report can be made.
void require_allocator() {
  std::signal(SIGALRM, end_for_lack_of_memory);
  alarm(2);
  void* volatile block = ::operator new(BUFSIZ, std::nothrow);
  ::operator delete(block);
  alarm(0);
}

/// The solvers do not survive every failed allocation. Nothing that such a thread was working on is used again.
void retire_if_memory_ran_out() {
  if (errno != ENOMEM) return;
  if (is_indispensable || !has_watcher) end_for_lack_of_memory();
  require_allocator();
  leave_thread_behind();
  ++lost_threads();
  while (true) pause();
}

void on_crash(int signal, siginfo_t* cause, void* /*context*/) {
  retire_if_memory_ran_out();
  sigaction(signal, &former_actions.at(signal), nullptr);
  // A faulty instruction is run again, and so raises its signal itself.
  if (cause->si_code <= 0) std::raise(signal);
}

/// The allocator sets aside 64 MB of addresses for each thread, which would soon use up a limit on them.
void save_addresses() {
#ifdef M_ARENA_MAX
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
#endif
}

}  // namespace

void prepare_for_faults() {
  is_indispensable = true;
  save_addresses();
  // The write fails instead. Unlike SIG_IGN, a handler is not passed on to the programs that orcheck starts.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int) {});
  struct sigaction action {};
  action.sa_sigaction = on_crash;
  action.sa_flags = SA_SIGINFO;
  for (const int signal : {SIGSEGV, SIGBUS, SIGABRT}) sigaction(signal, &action, &former_actions.at(signal));
  former_terminate = std::set_terminate([] {
    retire_if_memory_ran_out();
    former_terminate();
  });
}

void become_watcher() {
  is_indispensable = true;
  has_watcher = true;
}

void leave_thread_behind() { has_thread_behind = true; }

int conclude(int code) {
  const bool is_written = std::cout.flush().good() && std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
  if (!is_written && code == 0)
    code = static_cast<int>(guarded([]() -> Exit { throw InputError({}, "cannot write to standard output"); }));
  if (has_thread_behind) _exit(code);
  return code;
}

}  // namespace orcheck::tools::cli
