#include <fmt/core.h>

#include <regex>

#include "model/sites.hpp"
#include "tests/random/gates.hpp"
#include "verify/variants.hpp"

namespace orcheck::random {
namespace {

std::set<Breach> breaches_in(const Model& model, const interpret::Story& story) {
  interpret::State state{story.run.initial};
  for (const Move& move : std::span(story.run.moves).first(story.run.moves.size() - 1))
    state = interpret::take_move(model, state, move).value().next;
  const Move& last = story.run.moves.back();
  return breaches_of({model, state}, model.actions[last.action], interpret::take_move(model, state, last).value());
}

std::string judge_all(const Model& model, const std::map<Breach, int>& owed, const verify::Result& result) {
  std::set<Breach> shown;
  if (result.story) shown = breaches_in(model, *result.story);
  for (const interpret::Story& story : result.further_stories) shown.merge(breaches_in(model, story));
  for (const auto& [breach, length] : owed) {
    if (!shown.contains(breach))
      return fmt::format("--all has no story for the clause at offset {}, which fails after {} steps", breach.offset,
                         length);
  }
  return "";
}

std::string judge_known_flaw(Model model, int goal, const std::map<Breach, int>& owed, bool is_all,
                             const verify::CheckOptions& options) {
  const Breach& known = owed.begin()->first;
  for (const NamedSite& named : sites_of(model, known.obligation)) {
    const auto& [subject, clause] = named.site;
    if (subject == model.events[known.operation].location && clause.file.get() == known.file &&
        clause.begin == known.offset)
      model.goals[goal].known_flaws.push_back({clause, named.name(), {named.site}});
  }
  const verify::CheckReport report = verify::check(model, options);
  const std::optional<verify::Expectation>& expected = report.results.front().expected;
  if (!report.cutoff.empty()) return "";
  if (!expected) return is_all && owed.size() == 1 ? "its only flaw is not taken for the known one" : "";
  return owed.size() > 1                               ? "a second flaw passes for the known one"
         : expected->there == verify::Verdict::refuted ? ""
                                                       : "its known flaw is not found";
}

}  // namespace

Problems judge_warnings(const Model& model, const Reference& reference, const verify::CheckReport& report) {
  Problems problems;
  const auto judge = [&](const char* code, const Location& place, const auto& seen, auto key, bool is_owed) {
    const auto given = std::ranges::count_if(report.warnings, [&](const verify::Warning& warning) {
      std::smatch depth;
      const bool is_bounded = std::regex_search(warning.message, depth, std::regex("up to ([0-9]+)"));
      return warning.code == code && warning.location == place &&
             (!seen.contains(key) || !is_bounded || seen.at(key) <= std::stoi(depth[1]));
    });
    if (seen.contains(key) ? given > 0 : given == 0 && is_owed && reference.exhaustive)
      problems.push_back(fmt::format("{} at line {} is {}", code, place.line(), given > 0 ? "untrue" : "missing"));
  };
  std::set<int> attempted;
  for (int index = 0; index < std::ssize(model.actions); ++index) {
    const Action& action = model.actions[index];
    if (reference.taken.contains(index)) attempted.insert(action.event);
    const bool is_plain_call = action.kind == Action::Kind::attempt && action.owner != Owner::orchestrator;
    judge("never_enabled", is_plain_call ? model.events[action.event].location : action.location, reference.taken,
          index, !verify::is_switched_off(model, action));
  }
  for (int index = 0; index < std::ssize(model.events); ++index) {
    const Event& event = model.events[index];
    judge("never_accepted", event.location, reference.accepted, index,
          event.is_operation() && attempted.contains(index));
    const auto is_off = [&](const Action& action) {
      return action.event == index && verify::is_switched_off(model, action);
    };
    const auto off = event.check ? verify::switched_off_in(model, event.check->body) : std::set<const Statement*>();
    for (const Statement* reject : verdicts_of(event, Statement::Kind::reject))
      judge("dead_reject", reject->location, reference.verdicts, reject->location.begin,
            !off.contains(reject) && std::ranges::none_of(model.actions, is_off));
  }
  return problems;
}

Problems judge_clauses(const Model& model, const Reference& reference, verify::CheckOptions options) {
  Problems problems;
  for (int goal = 0; goal < std::ssize(model.goals); ++goal) {
    std::map<Breach, int> owed = reference.breaches;
    std::erase_if(owed, [&](const auto& breach) { return breach.first.obligation != model.goals[goal].kind; });
    const bool is_all =
        std::erase_if(owed, [&](const auto& breach) { return breach.second > options.search.depth; }) == 0 &&
        reference.exhaustive;
    if (owed.empty()) continue;
    options.only = {model.goals[goal].name};
    options.every_clause = true;
    const verify::CheckReport report = verify::check(model, options);
    options.every_clause = false;
    for (const std::string& problem : {report.cutoff.empty() ? judge_all(model, owed, report.results.front()) : "",
                                       judge_known_flaw(model, goal, owed, is_all, options)}) {
      if (!problem.empty()) problems.push_back(model.goals[goal].name + ": " + problem);
    }
  }
  return problems;
}

}  // namespace orcheck::random
