#include <fmt/core.h>

#include <regex>

#include "frontend/load.hpp"
#include "interpret/explain/miter.hpp"
#include "model/sizes.hpp"
#include "scenarios/guess.hpp"
#include "scenarios/random_run.hpp"
#include "support/errors.hpp"
#include "tests/random/folder.hpp"
#include "tests/random/gates.hpp"
#include "tests/random/generator/dice.hpp"
#include "verify/diff/diff.hpp"

namespace orcheck::random {
namespace {

constexpr int walks = 25;
constexpr int most_trials = 500;
constexpr int steps_of_a_walk = 8;

struct Slip {
  RandomModel model;
  std::string block;  ///< The first word of the declaration that it is in.
  std::string what;
};

Slip slip_in(RandomModel model, Dice& dice) {
  static const std::map<std::string, std::string> others{
      {"true", "false"},    {"false", "true"},    {"and", "or"},    {"or", "and"}, {"not", ""},      {"fair", ""},
      {"==", "!="},         {"!=", "=="},         {"<", "<="},      {"<=", "<"},   {">", ">="},      {">=", ">"},
      {"0", "1"},           {"1", "0"},           {"2", "1"},       {"3", "2"},    {"seen", "just"}, {"+=", "-="},
      {"forall", "exists"}, {"exists", "forall"}, {"read", "write"}};
  std::string& text = model.text;
  if (dice.chance(8))
    return {{text + "user { event Extra }\n", model.scope_any, model.cat_files}, "user", "a new event"};
  static const std::regex token(R"(\w+|[-+=!<>]+)");
  std::vector<std::pair<std::size_t, std::string>> places;
  for (std::sregex_iterator match(text.begin(), text.end(), token), end; match != end; ++match) {
    if (others.contains(match->str())) places.emplace_back(match->position(), match->str());
  }
  if (places.empty()) return {model, "", "nothing"};
  const auto [offset, word] = dice.pick(places);
  std::size_t start = offset;
  while (start > 0 && (text[start - 1] != '\n' || std::isalpha(text[start]) == 0)) --start;
  const std::string block = text.substr(start, text.find(' ', start) - start);
  const auto line = std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(offset), '\n') + 1;
  text.replace(offset, word.size(), others.at(word));
  return {model, block, fmt::format("'{}' for '{}' in line {}, at offset {}", others.at(word), word, line, offset)};
}

std::vector<Run> walks_of(const Model& model, std::uint64_t seed) {
  scenarios::RandomRuns dice(model, seed);
  std::vector<Run> runs;
  for (int count = 0; count < walks; ++count) {
    if (const auto start = dice.initial(runs.empty() ? nullptr : &runs.front().initial))
      runs.push_back(dice.run(*start, steps_of_a_walk));
  }
  return runs;
}

/// The sets in which the interpreter sees the runner gain an attempt.
std::set<std::size_t> gains_seen(const Model& runner, const Model& follower, std::uint64_t seed) {
  const Model joined = followed_by(runner, follower, match_worlds(runner, "", follower, ""));
  std::set<std::size_t> gains;
  for (const Run& run : walks_of(runner, seed)) {
    interpret::MiterReplay replay(joined, run.initial);
    interpret::State state{run.initial};
    for (const Move& move : run.moves) {
      const interpret::Outcome outcome = interpret::take_move(joined, state, move).value();
      for (std::size_t set = 0; set < differences.size(); ++set) {
        try {
          interpret::Story story;
          replay.explain(differences.at(set), state, joined.actions[move.action], outcome, story);
          gains.insert(set);
        } catch (const InternalFault&) {
          // The two agree.
        }
      }
      if (outcome.faulty()) break;
      replay.follow(joined.actions[move.action], outcome);
      state = outcome.next;
    }
  }
  return gains;
}

/// Whether each walk of one is a run of the other, with the same states.
bool has_runs_of(const Model& other, const Model& one, std::uint64_t seed) {
  for (const Run& run : walks_of(one, seed)) {
    if (!interpret::is_initial(other, run.initial)) return false;
    interpret::State state{run.initial};
    for (const Move& move : run.moves) {
      const interpret::Outcome outcome = interpret::take_move(one, state, move).value();
      // The other may reach its choices elsewhere.
      bool has_twin = false;
      const scenarios::GuessTrial trial = [&](const interpret::Choose& choose) {
        const auto twin = interpret::take_step(other, state, move.action, move.fields, choose, move.context);
        has_twin = twin && twin->faulty() == outcome.faulty() &&
                   (outcome.faulty() || (twin->next.cells == outcome.next.cells && twin->fields == outcome.fields));
        return has_twin ? 0 : 1;
      };
      const bool is_settled = scenarios::guess(
          trial, [](const Type& type) { return type.value_at(0); }, move.choices, most_trials);
      if (is_settled && !has_twin) return false;
      if (outcome.faulty()) break;
      state = outcome.next;
    }
  }
  return true;
}

/// For a slip that leaves the meaning of the properties alone.
void judge_losses(const Model& before, const Model& after, int budget, const verify::DiffReport& report,
                  Problems& problems) {
  const Reference then = search(before, budget, false);
  const Reference now = search(after, budget, false);
  for (std::size_t index = 0; index < std::min(before.goals.size(), after.goals.size()); ++index) {
    const Goal& goal = before.goals[index];
    if (!goal.is_property() || after.goals[index].name != goal.name) continue;
    const bool wants_run = goal.kind == Goal::Kind::reachable;
    const auto is_known = [&](const Reference& reference, bool holds) {
      return holds == wants_run ? reference.findings[index].found
                                : reference.exhaustive && !reference.findings[index].found;
    };
    const bool is_lost = std::ranges::count(report.lost, goal.name, &verify::LostProperty::name) > 0;
    const bool is_open =
        std::ranges::count(report.undecided, goal.name) + std::ranges::count(report.bounded, goal.name) > 0;
    if (is_lost ? is_known(then, false) || is_known(now, true)
                : !is_open && is_known(then, true) && is_known(now, false))
      problems.push_back(goal.name + (is_lost ? " is not lost" : " is lost, and not reported"));
  }
}

bool is_of_runs(const Slip& slip) {
  return std::set<std::string>{"world", "user", "service", "neural", "symbolic", "orchestrator", "initially"}.contains(
      slip.block);
}

/// A model, and a copy with one slip.
class Versions {
 public:
  Versions(const RandomModel& source, std::uint64_t seed)
      : dice_(seed * 31),
        slip_(slip_in(source, dice_)),
        old_path_(save(source, old_folder_.path())),
        new_path_(save(slip_.model, new_folder_.path())) {}

  const Slip& slip() const { return slip_; }

  /// The old one first.
  std::pair<Model, Model> loaded(frontend::LoadOptions options) const {
    options.scope = slip_.model.scope_any ? Scope::any : Scope::system;
    Model after = frontend::load_file(new_path_, options);
    options.numbered_like = &after;
    Model before = frontend::load_file(old_path_, options);
    return {std::move(before), std::move(after)};
  }

  /// Nothing if they cannot be compared, or not in time.
  std::optional<verify::DiffReport> compared(const frontend::LoadOptions& load,
                                             const verify::CheckOptions& options) const {
    try {
      const auto [before, after] = loaded(load);
      Cancellation cancellation(options.timeout_seconds, options.search.jobs);
      verify::DiffReport report = verify::diff(before, after, options, cancellation);
      return cancellation.is_requested() ? std::nullopt : std::optional(std::move(report));
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

 private:
  TemporaryFolder old_folder_;
  TemporaryFolder new_folder_;
  Dice dice_;
  Slip slip_;
  std::string old_path_;
  std::string new_path_;
};

void judge_by_random_runs(const Model& before, const Model& after, const Slip& slip, std::uint64_t seed,
                          const verify::DiffReport& report, Problems& problems) {
  for (const bool is_looser : {true, false}) {
    for (const std::size_t index : gains_seen(is_looser ? after : before, is_looser ? before : after, seed)) {
      const verify::SetDifference& set = report.sets[index];
      if (!(is_looser ? set.looser : set.stricter) && set.certainty == verify::Verdict::proved)
        problems.push_back(fmt::format("{} is {} in a random run", set.name, is_looser ? "looser" : "stricter"));
    }
  }
  const bool warns = std::ranges::count(report.warnings, "other_runs", &verify::Warning::code) > 0;
  if (is_of_runs(slip) && !warns && !(has_runs_of(before, after, seed) && has_runs_of(after, before, seed)))
    problems.emplace_back("it has other runs, and no warning");
}

Problems concluded(Problems problems, const Slip& slip, const verify::DiffReport& report, DiffCounts& counts) {
  const auto has = [&](auto story) {
    return std::ranges::any_of(report.sets, [&](const auto& set) { return (set.*story).has_value(); });
  };
  const bool is_silent = !has(&verify::SetDifference::looser) && !has(&verify::SetDifference::stricter) &&
                         report.lost.empty() && report.warnings.empty();
  ++counts.compared;
  counts.looser += has(&verify::SetDifference::looser) ? 1 : 0;
  counts.lost += report.lost.empty() ? 0 : 1;
  counts.silent += is_silent ? 1 : 0;
  for (std::string& problem : problems) problem = fmt::format("diff with {}: {}", slip.what, problem);
  return problems;
}

}  // namespace

Problems judge_diff(const RandomModel& source, std::uint64_t seed, int budget, const verify::CheckOptions& options,
                    DiffCounts& counts) {
  const Versions versions(source, seed);
  const std::optional<verify::DiffReport> report = versions.compared({}, options);
  if (!report) return {};
  const auto [before, after] = versions.loaded({});
  Problems problems;
  judge_by_random_runs(before, after, versions.slip(), seed, *report, problems);
  if (is_of_runs(versions.slip()) || versions.slip().block == "safeguard")
    judge_losses(before, after, budget, *report, problems);
  return concluded(problems, versions.slip(), *report, counts);
}

Problems judge_open_diff(const RandomModel& source, std::uint64_t seed, const verify::CheckOptions& options,
                         DiffCounts& counts) {
  const Versions versions(source, seed);
  const frontend::LoadOptions open{.every_size = true, .keeps_open = true};
  const std::optional<verify::DiffReport> report = versions.compared(open, options);
  if (!report) return {};
  Problems problems;
  for (int size = 1; size <= 3; ++size) {
    Sizes sizes;
    for (const std::string& name : declared_open_types(versions.loaded(open).first)) sizes[name] = size;
    const auto [before, after] = versions.loaded({.sizes = sizes});
    judge_by_random_runs(before, after, versions.slip(), seed, *report, problems);
  }
  return concluded(problems, versions.slip(), *report, counts);
}

}  // namespace orcheck::random
