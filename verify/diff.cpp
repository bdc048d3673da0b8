#include "verify/diff.hpp"

#include <cctype>
#include <future>
#include <set>

#include "model/watch.hpp"
#include "verify/decide.hpp"

namespace orcheck {
namespace {

constexpr std::array<std::pair<const char*, Goal::Kind>, 3> sets{{{"accepted", Goal::Kind::newly_accepted},
                                                                  {"certified", Goal::Kind::newly_certified},
                                                                  {"allowed", Goal::Kind::newly_allowed}}};

Model watched(Model runner, const std::string& runner_title, const Model& watcher, const std::string& watcher_title) {
  runner.watch = std::make_shared<const Watch>(match_worlds(runner, runner_title, watcher, watcher_title));
  return runner;
}

/// For each set, whether the runner has an attempt in it that the watcher has not.
std::vector<Result> gains(const Model& runner, const CheckOptions& options, const Deadline& deadline) {
  std::vector<Goal> goals;
  goals.reserve(sets.size());
  for (const auto& [name, kind] : sets) goals.push_back({{name}, kind});
  return decide(runner, pointers_to(goals), options, deadline);
}

SetDifference combined(const char* name, Result looser, Result stricter) {
  SetDifference set{name};
  set.relation = looser.story ? (stricter.story ? SetRelation::incomparable : SetRelation::looser)
                              : (stricter.story ? SetRelation::stricter : SetRelation::equivalent);
  for (const Verdict doubt : {Verdict::bounded, Verdict::unknown}) {
    for (const Result* side : {&looser, &stricter}) {
      if (side->verdict != doubt) continue;
      set.certainty = doubt;
      set.limitation = side->limitation;
    }
  }
  set.looser = std::move(looser.story);
  set.stricter = std::move(stricter.story);
  return set;
}

/// The source of an expression or statement, however it is laid out.
std::string wording(const Location& location) {
  std::string text(location.file ? location.text() : "");
  std::erase_if(text, [](unsigned char character) { return std::isspace(character) != 0; });
  return text;
}

/// What decides which attempts are made at all.
std::multiset<std::string> behaviour_of(const Model& model) {
  const auto of_block = [](const Block& block) {
    std::string text = "{";
    for (const Statement& statement : block) text += wording(statement.location) + ";";
    return text;
  };
  std::multiset<std::string> parts;
  for (const Action& action : model.actions)
    parts.insert(action.name + wording(action.guard.location) + of_block(action.body) + of_block(action.otherwise));
  for (const Event& event : model.events) {
    parts.insert(event.name + wording(event.guard.location) + of_block(event.body));
    for (const Handler& handler : event.orchestrator_handlers) parts.insert(event.name + of_block(handler.body));
  }
  for (const Condition& condition : model.initially) parts.insert(wording(condition.holds.location));
  return parts;
}

std::vector<Warning> unseen_changes(const Model& old_model, const Model& new_model) {
  std::vector<Warning> warnings;
  if (behaviour_of(old_model) != behaviour_of(new_model)) {
    warnings.push_back(
        {"other_runs",
         "the world, the services or the orchestrator are written differently. An attempt that only one model "
         "makes is no difference if both would judge it alike, so check the new model too"});
  }
  for (const Goal& goal : new_model.goals) {
    const auto before = std::ranges::find(old_model.goals, goal.name, &Goal::name);
    if (!goal.is_property() || before == old_model.goals.end()) continue;
    if (wording(goal.condition.location) != wording(before->condition.location) ||
        wording(goal.response.location) != wording(before->response.location)) {
      warnings.push_back({"rewritten", goal.name + " is written differently, and may now say less", goal.location});
    }
  }
  return warnings;
}

void find_lost(const Model& old_model, const Model& new_model, const CheckOptions& options, const Deadline& deadline,
               DiffReport& report) {
  std::vector<const Goal*> before;
  std::vector<const Goal*> after;
  for (const Goal& goal : old_model.goals) {
    if (!goal.is_property()) continue;
    const auto kept = std::ranges::find(new_model.goals, goal.name, &Goal::name);
    if (kept == new_model.goals.end() || kept->kind != goal.kind) {
      report.lost.push_back({goal.name, goal.location});
    } else {
      before.push_back(&goal);
      after.push_back(&*kept);
    }
  }
  std::vector<Result> now = decide(new_model, after, options, deadline);
  for (std::size_t index = 0; index < now.size(); ++index) {
    if (now[index].verdict == Verdict::proved || now[index].verdict == Verdict::bounded) continue;
    const Verdict then = decide(old_model, {before[index]}, options, deadline).front().verdict;
    if (then == Verdict::refuted) continue;
    if (then != Verdict::proved || now[index].verdict == Verdict::unknown) {
      report.undecided.push_back(after[index]->name);
    } else {
      now[index].goal = static_cast<int>(after[index] - new_model.goals.data());
      report.lost.push_back({after[index]->name, after[index]->location, std::move(now[index])});
    }
  }
}

}  // namespace

DiffReport diff(const Model& old_model, const Model& new_model, const CheckOptions& options) {
  const Model forward = watched(new_model, "the new model", old_model, "the old model");
  const Model backward = watched(old_model, "the old model", new_model, "the new model");
  const Deadline deadline(options.timeout_seconds, options.interrupt, options.search.jobs);
  CheckOptions silent = options;
  silent.on_progress = {};

  // Side by side, so that a hard question leaves time for the others.
  DiffReport report{.warnings = unseen_changes(old_model, new_model)};
  auto losses = std::async(std::launch::async, [&] { find_lost(old_model, new_model, silent, deadline, report); });
  auto backward_gains = std::async(std::launch::async, [&] { return gains(backward, silent, deadline); });
  std::vector<Result> looser = gains(forward, options, deadline);
  std::vector<Result> stricter = backward_gains.get();
  losses.get();
  for (std::size_t set = 0; set < sets.size(); ++set) {
    report.sets.push_back(combined(sets.at(set).first, std::move(looser[set]), std::move(stricter[set])));
  }
  return report;
}

}  // namespace orcheck
