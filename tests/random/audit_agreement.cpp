// Compares the audit's judge with the interpreter, on random runs of random models: with every field in sight, as read
// from the text of a log, with calls issued together, and with some fields hidden. It judges by the specification and
// by the safeguard.
#include <fmt/format.h>

#include <fstream>
#include <random>

#include "frontend/load.hpp"
#include "interpret/specification.hpp"
#include "model/spelling.hpp"
#include "monitor/audit/audit.hpp"
#include "monitor/audit/telling.hpp"
#include "monitor/mapping/mapping.hpp"
#include "scenarios/random_run.hpp"
#include "support/task.hpp"
#include "tests/random/folder.hpp"
#include "tests/random/log_text.hpp"

namespace orcheck::random {
namespace {

using Names = std::set<std::string>;

struct Tally {
  std::int64_t attempts = 0;
  std::int64_t decided = 0;
  std::int64_t findings = 0;
  std::int64_t disagreements = 0;
};

Names failed_in(const Model& model, const interpret::Assessment& assessment) {
  Names failed;
  for (const interpret::GivenReason& reason : assessment.true_reasons) {
    if (reason.kind != ReasonKind::unmet) failed.insert(name_of(reason.kind));
  }
  for (const interpret::AppliedClause& applied : assessment.clauses) {
    const std::string& name = applied.clause->name;
    if (applied.holds) continue;
    if (applied.is(Clause::Kind::allow)) {
      failed.insert(name.empty() ? "allow" : name);
    } else if (!name.empty()) {
      failed.insert("unmet");
    }
  }
  for (const int check : assessment.broken_checks)
    failed.insert(model.cat.checks[check].name.empty() ? "cat" : model.cat.checks[check].name);
  return failed;
}

struct Played {
  monitor::LoggedRun logged;
  std::vector<Names> failed;  ///< By step, like the next.
  std::vector<bool> certified;
  std::vector<bool> accepted;
};

Played play(const Model& model, const Run& run) {
  Played played{{.ids = std::vector<std::vector<std::string>>(model.id_types.size())}};
  interpret::State state{run.initial};
  for (const Move& move : run.moves) {
    interpret::Outcome outcome = interpret::take_move(model, state, move).value();
    const Action& action = model.actions[move.action];
    if (action.event >= 0) {
      const std::int64_t number = std::ssize(played.logged.steps);
      monitor::LoggedStep step{
          action.event,  {}, number, number + 1, outcome.decision.accepted || model.scope == Scope::any, 2 * number,
          2 * number + 1};
      if (model.is_timed()) step.time = state.cells[model.clock_cell()].scalar.small();
      for (const Value& field : outcome.fields) step.fields.push_back({monitor::Reading::Kind::known, field});
      played.logged.steps.push_back(std::move(step));
      const interpret::Assessment assessment =
          action.kind == Action::Kind::attempt
              ? interpret::assess(interpret::Attempt(interpret::view_of(model, state), action.event, outcome))
              : interpret::Assessment();
      played.failed.push_back(failed_in(model, assessment));
      played.certified.push_back(assessment.certificate.complete());
      played.accepted.push_back(outcome.decision.accepted);
      if (const int rejection = model.events[action.event].rejection;
          rejection >= 0 && !played.logged.steps.back().executed) {
        monitor::LoggedStep& again = played.logged.steps.emplace_back(monitor::LoggedStep(played.logged.steps.back()));
        std::tie(again.event, again.executed) = std::pair(rejection, true);
        again.fields.resize(model.events[rejection].fields.size());
        played.failed.emplace_back();
        played.certified.push_back(true);
        played.accepted.push_back(true);
      }
    }
    state = std::move(outcome.next);
  }
  return played;
}

/// What is sure must be so, and what is so must be sure or undecided.
void compare(const monitor::Rules& rules, const Played& played, std::uint64_t seed, Tally& tally) {
  monitor::Judge judge(rules, played.logged);
  for (int step = 0; step < std::ssize(played.logged.steps); ++step) {
    judge.reach(step);
    const monitor::LoggedStep& logged = played.logged.steps[step];
    if (rules.has_rules[logged.event]) {
      Names sure;
      Names possible;
      bool lacks_part = false;
      const std::vector<monitor::Violation> violations = judge.judge(step, false);
      for (const monitor::Violation& violation : violations) {
        if (violation.failed.ends_with("_ok")) {
          lacks_part = lacks_part || !violation.unknown;
          continue;
        }
        possible.emplace(violation.failed);
        if (!violation.unknown) sure.emplace(violation.failed);
      }
      const Names& truth = played.failed[step];
      const bool agrees = std::ranges::includes(truth, sure) && std::ranges::includes(possible, truth) &&
                          (played.certified[step] ? !lacks_part : !violations.empty()) &&
                          (sure.empty() || !monitor::tell_step(judge, step).remarks.empty());
      if (!agrees && tally.disagreements++ < 10) {
        fmt::print("seed {}, step {}: the interpreter has {{{}}}, the audit {{{}}} and perhaps {{{}}}\n", seed,
                   step + 1, fmt::join(truth, ", "), fmt::join(sure, ", "), fmt::join(possible, ", "));
      }
      ++tally.attempts;
      tally.decided += sure == possible ? 1 : 0;
      tally.findings += sure.empty() ? 0 : 1;
    }
    judge.pass(step);
  }
}

/// Gives the number of findings.
std::int64_t compare_verdicts(const monitor::Rules& rules, const Played& played, std::uint64_t seed, Tally& tally) {
  monitor::Judge judge(rules, played.logged);
  const std::int64_t before = tally.findings;
  for (int step = 0; step < std::ssize(played.logged.steps); ++step) {
    judge.reach(step);
    if (rules.has_rules[played.logged.steps[step].event]) {
      const std::vector<monitor::Violation> violations = judge.judge(step, false);
      const bool rejects = std::ranges::any_of(violations, [](const auto& violation) { return !violation.unknown; });
      if ((played.accepted[step] ? rejects : violations.empty()) && tally.disagreements++ < 10)
        fmt::print("seed {}, step {}: the safeguard {} in the audit alone\n", seed, step + 1,
                   rejects ? "rejects" : "accepts");
      ++tally.attempts;
      tally.decided += rejects || violations.empty() ? 1 : 0;
      tally.findings += rejects ? 1 : 0;
    }
    judge.pass(step);
  }
  return tally.findings - before;
}

/// Under `scope any` a rejected call is recorded, which no log can say.
bool has_verdicts(const Model& model) { return model.scope != Scope::any; }

using Tallies = std::map<std::string, Tally>;

void compare_as_text(const Model& model, Played played, LogFormat format, const std::string& path, std::uint64_t seed,
                     Tallies& tallies) {
  std::ofstream(path) << log_text(model, played.logged, format);
  const std::size_t steps = std::exchange(played.logged, {}).steps.size();
  monitor::Mapping mapping(model);
  bool is_whole = true;
  monitor::logs::read_log(
      path, {[&](const monitor::logs::LogRun& run) { played.logged = mapping.map(run); },
             [&](const auto& /*fault*/) { is_whole = false; }, [&](const auto& /*unread*/) { is_whole = false; }});
  Tally& by_spec = tallies["as text"];
  if (!is_whole || played.logged.steps.size() != steps) {
    if (by_spec.disagreements++ < 10) fmt::print("seed {}: the log is not read whole\n", seed);
    return;
  }
  compare(monitor::Rules(model), played, seed, by_spec);
  if (!has_verdicts(model)) return;
  Tally& by_safeguard = tallies["as text, by the safeguard"];
  const std::int64_t findings = compare_verdicts(monitor::Rules(model, true), played, seed, by_safeguard);
  if (std::ssize(monitor::audit(model, path, {.by_safeguard = true}).findings) != findings &&
      by_safeguard.disagreements++ < 10)
    fmt::print("seed {}: the report has other findings than the judge\n", seed);
}

/// A finding among calls that were made one by one must not pass when they are issued together.
void compare_in_batches(const Model& model, const Played& played, const std::string& path, std::uint64_t seed,
                        Tally& tally) {
  for (const bool by_safeguard : {false, true}) {
    const auto audit = [&](LogFormat format) {
      std::ofstream(path) << log_text(model, played.logged, format);
      return monitor::audit(model, path, {.by_safeguard = by_safeguard});
    };
    const monitor::AuditReport singly = audit(LogFormat::chat);
    const monitor::AuditReport together = audit(LogFormat::batches);
    std::set<std::int64_t> lost;
    for (const monitor::AuditFinding& finding : singly.findings) lost.insert(finding.call);
    for (const monitor::AuditFinding& finding : together.findings) lost.erase(finding.call);
    if (std::ssize(lost) > together.undecided && tally.disagreements++ < 10)
      fmt::print("seed {}: one of the calls {} passes when issued with others\n", seed, fmt::join(lost, ", "));
    tally.attempts += together.judged;
    tally.decided += together.judged - together.undecided;
    tally.findings += std::ssize(together.findings);
  }
}

void hide_some(monitor::LoggedRun& run, std::mt19937_64& dice) {
  for (monitor::LoggedStep& step : run.steps) {
    step.is_certain = dice() % 30 != 0;
    if (step.time && dice() % 10 == 0) step.time.reset();
    for (monitor::Reading& field : step.fields) {
      if (!step.is_certain || dice() % 10 == 0) field = {};
    }
  }
}

int run_all(std::uint64_t first, int count) {
  const TemporaryFolder folder;
  Tallies tallies;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    RandomModel drawn =
        seed % 4 == 1 ? generate_forms(seed) : generate(seed, seed % 4 == 0 ? Emphasis::cat : Emphasis::none);
    const frontend::LoadOptions options{.scope = drawn.scope_any ? Scope::any : Scope::system};
    drawn.text += log_block_for(frontend::load_file(save(drawn, folder.path()), options));
    const Model model = frontend::load_file(save(drawn, folder.path()), options);
    const monitor::Rules rules(model);
    scenarios::RandomRuns runs(model, seed);
    std::mt19937_64 dice(seed);
    const std::optional<std::vector<Value>> initial = runs.initial();
    for (const int length : {8, 8, 20, model.cat.checks.empty() ? 400 : 30}) {
      if (!initial) break;
      // A step may have to try a great many arguments.
      Run run;
      Cancellation limit(1, 1);
      limit.attempt([&] {
        const Task task(limit.token());
        run = runs.run(*initial, length);
      });
      if (run.moves.empty()) break;
      Played played = play(model, run);
      compare(rules, played, seed, tallies["whole"]);
      if (!played.logged.steps.empty()) {
        const std::string path = folder.path() / "log.json";
        compare_as_text(model, played, static_cast<LogFormat>(dice() % 3), path, seed, tallies);
        if (length <= 30) compare_in_batches(model, played, path, seed, tallies["issued together"]);
      }
      hide_some(played.logged, dice);
      compare(rules, played, seed, tallies["with gaps"]);
      if (has_verdicts(model))
        compare_verdicts(monitor::Rules(model, true), played, seed, tallies["with gaps, by the safeguard"]);
    }
  }
  bool passes = !tallies.empty();
  for (const auto& [name, tally] : tallies) {
    fmt::print("{}: {} attempts, {} fully decided, {} with a finding, {} disagreements\n", name, tally.attempts,
               tally.decided, tally.findings, tally.disagreements);
    // An audit that decided nothing would never disagree.
    const bool is_telling = name.starts_with("with gaps") || 3 * tally.decided > tally.attempts;
    passes = passes && tally.disagreements == 0 && is_telling && tally.findings > 0;
  }
  return passes ? 0 : 1;
}

}  // namespace
}  // namespace orcheck::random

int main(int argc, char** argv) {
  if (argc != 3) return fmt::print(stderr, "usage: audit_agreement FIRST_SEED COUNT\n"), 2;
  return orcheck::random::run_all(std::stoull(argv[1]), std::stoi(argv[2]));
}
