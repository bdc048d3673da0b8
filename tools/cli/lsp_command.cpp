#include <unistd.h>

#include <cstdio>
#include <memory>

#include "tools/cli/commands.hpp"
#include "tools/lsp/server.hpp"

namespace orcheck::tools::cli {

Exit run_lsp() {
  // The protocol gets standard output to itself: whatever a solver might print goes to standard error.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(fdopen(dup(STDOUT_FILENO), "wb"), std::fclose);
  if (!output) throw InputError({}, "cannot write to standard output");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  const bool was_shut_down = lsp::serve(stdin, output.get());
  if (std::ferror(stdin) != 0) throw InputError({}, "cannot read standard input");
  if (std::ferror(output.get()) != 0) throw InputError({}, "cannot write to standard output");
  // The protocol asks for exit code 1 if there was no `shutdown`.
  return was_shut_down ? Exit::holds : Exit::refuted;
}

}  // namespace orcheck::tools::cli
