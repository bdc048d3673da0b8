#include "tools/cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "report/error.hpp"
#include "report/printable.hpp"
#include "support/failure.hpp"
#include "support/source.hpp"

namespace orcheck::tools::cli {
namespace {

bool is_terminal(std::FILE* stream) {
  const char* kind = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void complain(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

Exit unless_cut_short(Exit earned, const std::string& cutoff) {
  if (cutoff.empty()) return earned;
  complain("orcheck: the search for warnings or shorter traces did not end. " + cutoff + "\n");
  return Exit::undecided;
}

Exit worse(Exit a, Exit b) {
  constexpr std::array precedence{Exit::fault, Exit::bad_input, Exit::refuted, Exit::undecided, Exit::holds};
  return std::ranges::find(precedence, a) < std::ranges::find(precedence, b) ? a : b;
}

Exit exit_for(report::Standing standing) {
  if (standing == report::Standing::failed) return Exit::refuted;
  return standing == report::Standing::undecided ? Exit::undecided : Exit::holds;
}

Exit guarded(const std::function<Exit()>& job, std::vector<Diagnostic>* errors) {
  Exit exit = Exit::holds;
  const std::optional<Failure> failure = failure_of([&] { exit = job(); });
  if (!failure) return exit;
  if (errors != nullptr) errors->insert(errors->end(), failure->diagnostics.begin(), failure->diagnostics.end());
  if (failure->kind == Failure::Kind::bad_input) {
    complain(report::render_error(InputError(failure->diagnostics), wants_colour(stderr)));
    return Exit::bad_input;
  }
  complain("orcheck: " + failure->message() + "\n");
  if (failure->kind == Failure::Kind::cut_short) return Exit::undecided;
  complain("This is a bug in orcheck, not in the model.\n");
  return Exit::fault;
}

bool wants_colour(std::FILE* stream) {
  const char* refusal = std::getenv("NO_COLOR");
  return is_terminal(stream) && (refusal == nullptr || *refusal == '\0');
}

ProgressLine::~ProgressLine() {
  if (is_terminal(stderr)) complain("\r\033[K");
}

void ProgressLine::show(const std::string& text) const {
  if (!is_terminal(stderr)) return;
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - start_);
  // Wrapping is off while it is drawn, since a wrapped line could not be redrawn.
  complain(fmt::format("\r\033[K\033[?7l{} ({} s)\033[?7h", report::printable_line(text), seconds.count()));
}

}  // namespace orcheck::tools::cli
