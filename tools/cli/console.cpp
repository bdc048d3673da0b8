#include "tools/cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "report/error.hpp"
#include "report/printable.hpp"
#include "support/memory.hpp"
#include "support/source.hpp"
#include "tools/cli/watched.hpp"

namespace orcheck::tools::cli {
namespace {

std::atomic<bool> interrupted = false;

std::atomic<std::time_t> first_interrupt = 0;

/// One Ctrl-C can arrive twice, from the terminal and from a wrapper, so only a later one ends the program.
void on_interrupt(int /*signal*/) {
  const std::time_t now = std::time(nullptr);
  if (!interrupted.exchange(true)) {
    first_interrupt = now;
  } else if (first_interrupt != 0 && now - first_interrupt > 1) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
}

bool is_terminal(std::FILE* stream) {
  const char* kind = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void complain(const std::string& text) { std::fputs(text.c_str(), stderr); }

const char* reason_for(Cutoff cutoff) {
  if (cutoff == Cutoff::memory) return "memory ran out";
  return cutoff == Cutoff::interrupt ? "interrupted while the model was read" : "time ran out while the model was read";
}

}  // namespace

Exit worse(Exit a, Exit b) {
  constexpr std::array precedence{Exit::fault, Exit::bad_input, Exit::refuted, Exit::undecided, Exit::holds};
  return std::ranges::find(precedence, a) < std::ranges::find(precedence, b) ? a : b;
}

Exit exit_for(report::Standing standing) {
  if (standing == report::Standing::failed) return Exit::refuted;
  return standing == report::Standing::undecided ? Exit::undecided : Exit::holds;
}

Exit guarded(const std::function<Exit()>& job, std::vector<Diagnostic>* errors) {
  const auto keep = [errors](const std::vector<Diagnostic>& found) {
    if (errors != nullptr) errors->insert(errors->end(), found.begin(), found.end());
  };
  const auto give_up = [&](const Unfinished& work) {
    const std::string message =
        (work.file.empty() ? "" : report::printable_line(work.file) + ": ") + reason_for(work.cutoff);
    complain("orcheck: " + message + "\n");
    keep({Diagnostic{.message = message}});
    return Exit::undecided;
  };
  try {
    return job();
  } catch (const InputError& error) {
    complain(report::render_error(error, wants_colour(stderr)));
    keep(error.diagnostics);
    return Exit::bad_input;
  } catch (const Unfinished& unfinished) {
    return give_up(unfinished);
  } catch (const std::exception& fault) {
    if (caught_lack_of_memory()) return give_up({Cutoff::memory});
    complain(fmt::format("orcheck: internal fault: {}\nThis is a bug in orcheck, not in the model.\n", fault.what()));
    keep({Diagnostic{.message = fmt::format("internal fault: {}", fault.what())}});
    return Exit::fault;
  }
}

bool wants_colour(std::FILE* stream) {
  const char* refusal = std::getenv("NO_COLOR");
  return is_terminal(stream) && (refusal == nullptr || *refusal == '\0');
}

const std::atomic<bool>& interrupt_flag() {
  if (!interrupted) std::signal(SIGINT, on_interrupt);
  return interrupted;
}

ProgressLine::~ProgressLine() {
  if (shown_) erase();
}

void ProgressLine::erase() {
  if (is_terminal(stderr)) complain("\r\033[K");
}

void ProgressLine::show(const std::string& text) {
  if (!is_terminal(stderr)) return;
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - start_);
  // Wrapping is off while it is drawn, since a wrapped line could not be redrawn.
  complain(fmt::format("\r\033[K\033[?7l{} ({} s)\033[?7h", report::printable_line(text), seconds.count()));
  shown_ = true;
}

}  // namespace orcheck::tools::cli
