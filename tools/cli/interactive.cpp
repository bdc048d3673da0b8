#include "tools/cli/interactive.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <iostream>

#include "frontend/diagnostics.hpp"
#include "model/spelling.hpp"
#include "report/printable.hpp"
#include "report/story_text.hpp"
#include "scenarios/offers.hpp"
#include "scenarios/value_json.hpp"
#include "tools/cli/output.hpp"

namespace orcheck::tools::cli {
namespace {

constexpr const char* help = R"(  NUMBER       take that step of the list
  NAME         take the step of that name; its arguments are asked for, and an empty answer is a random one
  random [N]   take a random step, or N of them
  undo         take the last step back
  state        show the variables
  steps        list the enabled steps again
  trace        show the run so far
  save FILE    write it as a scenario
  help, quit
)";

/// The user gave up on a step.
struct Cancelled {};

std::optional<std::size_t> number_in(const std::string& text) {
  std::size_t number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  return problem == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

class Session {
 public:
  Session(const Model& model, scenarios::Walk& walk, const std::function<void(const std::string&)>& save)
      : model_(model), walk_(walk), save_(save) {}

  void run() {
    say("Pick a step by its number or name, or type 'help'.\n");
    show_trace();
    show_offers();
    for (auto line = ask("> "); line && *line != "quit"; line = ask("> ")) {
      try {
        if (!line->empty()) obey(*line);
      } catch (const InputError& error) {
        const Diagnostic& problem = error.diagnostics.front();
        complain(problem.message + (problem.hint.empty() ? "" : "; " + problem.hint));
      } catch (const Cancelled&) {
        say("No step was taken.\n");
      }
    }
  }

 private:
  void say(const std::string& text) { output_.write(text); }
  static void complain(const std::string& text) { std::cerr << "error: " << report::printable_line(text) << "\n"; }

  /// Input from a pipe is echoed, so that the output reads as it would on a terminal.
  std::optional<std::string> ask(const std::string& prompt) {
    say(prompt);
    std::string line;
    const bool answered = !std::getline(std::cin, line).fail();
    boost::trim(line);
    if (!answered || isatty(STDIN_FILENO) == 0) say(report::printable_line(line) + "\n");
    return answered ? std::optional(line) : std::nullopt;
  }

  void obey(const std::string& line) {
    const std::string word = line.substr(0, line.find(' '));
    const std::string rest = boost::trim_copy(line.substr(word.size()));
    if (line == "help") return say(help);
    if (line == "state") return show_state();
    if (line == "steps") return show_offers();
    if (line == "trace") return show_trace();
    if (word == "save") {
      if (rest.empty()) throw InputError({}, "'save' needs the name of a file");
      save_(rest);
      return say(fmt::format("Saved {}.\n", report::printable_line(rest)));
    }
    if (line == "undo") {
      if (!walk_.undo()) throw InputError({}, "there is no step to take back");
      say(fmt::format("Took back step {}.\n", walk_.story().steps.size() + 1));
    } else if (word == "random") {
      const std::optional<std::size_t> count = rest.empty() ? 1 : number_in(rest);
      if (!count) throw InputError({}, fmt::format("'{}' is not a number of steps", rest));
      for (std::size_t i = 0; i < *count && walk_.take_random(); ++i) show_last_step();
    } else {
      take(chosen(line));
      show_last_step();
    }
    show_offers();
  }

  scenarios::Offer chosen(const std::string& line) const {
    if (const std::optional<std::size_t> number = number_in(line)) {
      if (*number < 1 || *number > offers_.size()) throw InputError({}, fmt::format("the list has no step {}", line));
      return offers_[*number - 1];
    }
    std::vector<std::string_view> names{"help", "state", "steps", "trace", "save", "undo", "random", "quit"};
    const auto is_named = [&](const Action& action) {
      return action.name == line || action_text(model_, action) == line;
    };
    std::vector<scenarios::Offer> named;
    for (const scenarios::Offer& offer : offers_) {
      if (is_named(model_.actions[offer.action])) named.push_back(offer);
    }
    if (named.size() == 1) return named.front();
    if (!named.empty() && named.front().action == named.back().action) return {named.front().action};
    if (!named.empty()) throw InputError({}, fmt::format("several calls are of {}", line), "pick one by its number");
    if (std::ranges::any_of(model_.actions, is_named)) throw InputError({}, line + " is not enabled now");
    for (const Action& action : model_.actions) names.emplace_back(action.name);
    throw InputError({}, fmt::format("'{}' is neither a step nor a command", line),
                     frontend::did_you_mean(line, names));
  }

  Value ask_value(const std::string& what, const Type& type) {
    if (type.value_count() == 1) return type.value_at(0);
    while (true) {
      const std::optional<std::string> answer = ask(fmt::format("  {}: {}? ", what, type_text(model_, type)));
      if (!answer || *answer == "cancel" || *answer == "quit") throw Cancelled();
      if (answer->empty()) return walk_.dice().value(type);
      try {
        return scenarios::typed_value(model_, type, *answer, what);
      } catch (const scenarios::Misfit& misfit) {
        complain(misfit.message + "; try again, or type 'cancel'");
      }
    }
  }

  void take(const scenarios::Offer& offer) {
    const auto asking = [&](const std::string& what, const Type& type) { return ask_value(what, type); };
    std::optional<scenarios::TakenMove> taken = scenarios::take_offer(model_, walk_.state(), offer, asking);
    if (!taken) throw InputError({}, model_.actions[offer.action].name + " is not enabled with these arguments");
    walk_.take(std::move(*taken));
  }

  void show_findings(int from) {
    for (const std::string& finding : walk_.findings(from)) say(style_.bold(finding) + "\n");
  }

  void show_trace() {
    say(report::trace_text(model_, walk_.story(), style_));
    show_findings(0);
  }

  void show_last_step() {
    const int count = static_cast<int>(walk_.story().steps.size());
    say(fmt::format("Step {}: {}\n", count, report::step_summary(model_, walk_.story(), count - 1)));
    show_findings(count);
  }

  void show_state() {
    for (const Variable& variable : model_.variables) {
      std::vector<std::string> items;
      for (int cell = variable.first_cell; cell < variable.first_cell + variable.cell_count; ++cell)
        items.push_back(cell_text(model_, cell) + " = " + value_text(model_, variable.type, walk_.state().cells[cell]));
      say(report::wrapped(items, "  "));
    }
  }

  void show_offers() {
    offers_ = walk_.has_failed() ? std::vector<scenarios::Offer>() : scenarios::offers_in(model_, walk_.state());
    say(offers_.empty() ? "No step can be taken; 'undo' goes back.\n" : "\n");
    int number = 0;
    for (const scenarios::Offer& offer : offers_)
      say(fmt::format("  [{}] {}\n", ++number, scenarios::offer_text(model_, offer)));
  }

  const Model& model_;
  scenarios::Walk& walk_;
  const std::function<void(const std::string&)>& save_;
  Output output_{"", {}};
  report::Style style_{output_.has_colour()};
  std::vector<scenarios::Offer> offers_;
};

}  // namespace

void interact(const Model& model, scenarios::Walk& walk, const std::function<void(const std::string&)>& save) {
  Session(model, walk, save).run();
}

}  // namespace orcheck::tools::cli
