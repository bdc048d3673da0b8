#include <malloc.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdlib>
#include <iostream>

#include "tools/cli/commands.hpp"
#include "tools/cli/console.hpp"

int main(int argc, char** argv) {
  using namespace orcheck::tools::cli;
#ifdef M_ARENA_MAX
  // The allocator sets aside 64 MB of addresses for each thread, which would soon use up a limit on them.
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
#endif
  // The write fails instead. Unlike SIG_IGN, a handler is not passed on to the programs that orcheck starts.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int) {});
  // Ignored, it would leave no way to learn how a worker ended.
  std::signal(SIGCHLD, SIG_DFL);

  int code = run_command_line(argc, argv);
  const bool is_written = std::cout.flush().good() && std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
  if (!is_written && code == 0)
    code =
        static_cast<int>(guarded([]() -> Exit { throw orcheck::InputError({}, "cannot write to standard output"); }));
  // The solvers' libraries take longer to tear down than a small model takes to check.
  std::quick_exit(code);
}
