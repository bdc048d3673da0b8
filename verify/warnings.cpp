#include "verify/warnings.hpp"

#include <fmt/format.h>

#include <regex>
#include <set>

#include "model/sites.hpp"
#include "model/sizes.hpp"
#include "model/spelling.hpp"
#include "verify/known_flaws.hpp"
#include "verify/survey.hpp"
#include "verify/variants.hpp"

namespace orcheck::verify {
namespace {

/// A warning that is due if its goal cannot be reached, unless that is so of `cause` too, which then has the warning.
struct Suspicion {
  Warning warning;
  Goal goal;
  int cause = -1;
};

Goal step_goal(Goal::Kind kind, const Location& subject, const Location& clause = {}) {
  return narrowed({.kind = kind}, {subject, clause});
}

Goal for_some(const std::vector<Loop>& loops, Expr body) {
  for (auto loop = loops.rbegin(); loop != loops.rend(); ++loop) {
    body = {.op = Expr::Op::exists, .location = body.location, .args = {body}, .binder = loop->variable};
    if (loop->over) body.args.push_back(*loop->over);
  }
  return {.kind = Goal::Kind::reachable, .condition = std::move(body)};
}

std::vector<Loop> over_their_types(const std::vector<Local>& variables) {
  std::vector<Loop> loops;
  for (const Local& variable : variables) loops.push_back({variable});
  return loops;
}

bool has_guard(const Event& event) { return event.check || !event.policy.empty() || !event.says.empty(); }

class Suspicions {
 public:
  explicit Suspicions(const Model& model) : model_(model) {
    for (const Action& action : model.actions) {
      if (action.kind == Action::Kind::wait || is_spared(action)) continue;
      if (action.kind != Action::Kind::attempt || action.owner == Owner::orchestrator) {
        add({"never_enabled", action_text(model, action) + " can never be taken", action.location},
            step_goal(Goal::Kind::taken, action.location));
      }
    }
    for (int event = 0; event < std::ssize(model.events); ++event) add_operation(event);
    for (const int claim : required_) add_claim(model.claims[claim]);
    for (const int authority : needed_) add_authority(authority);
    for (const Goal& goal : model.goals) add_property(goal);
  }

  std::vector<Suspicion> all;

 private:
  /// With nothing of its kind left on, no variant remains to be checked.
  bool is_spared(const Action& action) const {
    const auto is_on = [&](const Action& other) {
      return other.kind != Action::Kind::wait && (action.kind != Action::Kind::attempt || other.kind == action.kind) &&
             !is_switched_off(model_, other);
    };
    return is_switched_off(model_, action) && std::ranges::any_of(model_.actions, is_on);
  }

  int add(Warning warning, Goal goal, int cause = -1) {
    all.push_back({std::move(warning), std::move(goal), cause});
    return static_cast<int>(all.size()) - 1;
  }

  void add_operation(int index) {
    const Event& event = model_.events[index];
    const auto call = std::ranges::find(model_.actions, index, &Action::event);
    const auto is_on = [&](const Action& action) { return action.event == index && !is_spared(action); };
    if (!event.is_operation() || (call != model_.actions.end() && std::ranges::none_of(model_.actions, is_on))) return;
    for (const Clause& clause : event.policy) {
      if (is_switched_off(model_, clause.condition)) continue;
      if (clause.kind == Clause::Kind::requires_claim) required_.insert(clause.subject.index);
      if (clause.kind == Clause::Kind::needs) needed_.insert(clause.subject.index);
    }
    // An orchestrator's calls get `never_enabled` one by one, in the constructor. An operation that it never calls gets
    // it only if it has rules, which then go untested.
    const bool has_rules = has_guard(event) || !event.records.empty() || !event.ensures.empty();
    const bool warns = call != model_.actions.end() ? call->owner != Owner::orchestrator : has_rules;
    const int attempted = add({warns ? "never_enabled" : "", event.name + " can never be attempted", event.location},
                              step_goal(Goal::Kind::taken, event.location));
    add({"never_accepted", event.name + " is attempted, and never accepted", event.location},
        step_goal(Goal::Kind::accepted, event.location), attempted);
    const std::set<const Statement*> off =
        event.check ? switched_off_in(model_, event.check->body) : std::set<const Statement*>();
    for (const Statement* reject : verdicts_of(event, Statement::Kind::reject)) {
      if (off.contains(reject)) continue;
      const Location& site = reject->location;
      // A check of several operations has one copy of the statement for each.
      if (!rejects_.emplace(site.file.get(), site.begin).second) continue;
      add({"dead_reject", "this `reject` is never reached", site}, step_goal(Goal::Kind::rejected, {}, site));
    }
  }

  void add_claim(const Claim& claim) {
    if (claim.witnessed_by.empty()) return;
    add({"never_witnessed", fmt::format("{} is required, and never witnessed", claim.name), claim.location},
        for_some(over_their_types(claim.params),
                 {.op = Expr::Op::seen, .location = claim.location, .pattern = claim.witnessed_by}));
  }

  void add_authority(int index) {
    const Authority& authority = model_.authorities[index];
    Expr granted{.op = Expr::Op::granted, .location = authority.location, .index = index};
    for (const Local& param : authority.params)
      granted.args.push_back({.op = Expr::Op::local, .type = param.type, .index = param.slot});
    add({"never_witnessed", fmt::format("{} is needed, and never granted", authority.name), authority.location},
        for_some(over_their_types(authority.params), granted));
  }

  void add_property(const Goal& goal) {
    if (goal.kind == Goal::Kind::progress) add_premise(goal, over_their_types(goal.params), goal.condition);
    if (goal.kind == Goal::Kind::invariant) add_implications(goal, {}, goal.condition);
  }

  void add_implications(const Goal& goal, std::vector<Loop> variables, const Expr& expr) {
    if (expr.op == Expr::Op::implies) add_premise(goal, variables, expr.args[0]);
    if (expr.op == Expr::Op::call && expr.args.empty()) add_implications(goal, {}, model_.definitions[expr.index].body);
    if (expr.op == Expr::Op::forall) {
      variables.push_back({expr.binder.value_or(Local{}),
                           expr.collection() != nullptr ? std::optional(*expr.collection()) : std::nullopt});
      return add_implications(goal, variables, expr.args[0]);
    }
    if (expr.op != Expr::Op::logical_and) return;
    for (const Expr& part : expr.args) add_implications(goal, variables, part);
  }

  void add_premise(const Goal& goal, const std::vector<Loop>& variables, const Expr& premise) {
    if (is_switched_off(model_, premise)) return;
    add({"vacuous", fmt::format("in {}, {} is never true", goal.name, quoted(premise.location)), goal.location},
        for_some(variables, premise));
  }

  const Model& model_;
  std::set<std::pair<const SourceFile*, std::size_t>> rejects_;
  std::set<int> required_;
  std::set<int> needed_;
};

std::vector<const Goal*> goals_of(const std::vector<Suspicion>& suspicions) {
  std::vector<const Goal*> goals;
  goals.reserve(suspicions.size());
  for (const Suspicion& suspicion : suspicions) goals.push_back(&suspicion.goal);
  return goals;
}

void add_unguarded_writes(const Model& model, std::vector<Warning>& warnings) {
  const bool has_spec = std::ranges::count(model.goals, Goal::Kind::diagnostic_coherence, &Goal::kind) > 0;
  for (const Event& event : model.events) {
    if (!has_spec || event.kind != Event::Kind::write || has_guard(event)) continue;
    warnings.push_back(
        {"unguarded_write", event.name + " is a write with neither a policy nor a check", event.location});
  }
}

bool says_quiet(std::string_view line, const std::string& code) {
  constexpr std::size_t longest_comment = 500;
  line.remove_prefix(line.size() - std::min(line.size(), longest_comment));
  if (line.find("quiet:") == std::string_view::npos) return false;
  return std::regex_search(line.begin(), line.end(), std::regex(R"((//|#) *quiet: *(\w+ *, *)*)" + code + R"(\b)"));
}

}  // namespace

bool is_silenced(const Warning& warning) {
  const Location& place = warning.location;
  if (!place.file) return false;
  const std::string_view line = place.line_text();
  if (says_quiet(line, warning.code)) return true;
  const std::size_t start = line.data() - place.file->text.data();
  if (start == 0) return false;
  std::string_view above = Location{place.file, start - 1, start - 1}.line_text();
  above.remove_prefix(std::min(above.find_first_not_of(" \t"), above.size()));
  return (above.starts_with("//") || above.starts_with('#')) && says_quiet(above, warning.code);
}

std::vector<Warning> find_warnings(const Model& model, const CheckOptions& options, Cancellation& cancellation) {
  std::vector<Suspicion> suspicions = Suspicions(model).all;
  std::vector<Surveyed> answers;
  try {
    answers = survey(model, goals_of(suspicions), options.search, cancellation);
  } catch (const InputError&) {
    // "For some arguments" can be too wide to ask, where the model itself is not. Those suspicions come last.
    std::erase_if(suspicions, [](const Suspicion& suspicion) { return suspicion.goal.is_property(); });
    answers = survey(model, goals_of(suspicions), options.search, cancellation);
  }
  std::vector<Warning> warnings;
  for (std::size_t index = 0; index < suspicions.size(); ++index) {
    const Surveyed& found = answers[index];
    const int cause = suspicions[index].cause;
    Warning warning = suspicions[index].warning;
    if (warning.code.empty() || found.is_reached) continue;
    if (cause >= 0 && !answers[cause].is_reached) continue;
    if (!found.is_ruled_out) {
      if (found.clear_depth < 0) continue;
      warning.message += fmt::format(
          " in runs of up to {}{}; {} ones were not ruled out", counted(found.clear_depth, "step"),
          found.sizes.empty() ? "" : ", with " + sizes_text(found.sizes), found.sizes.empty() ? "longer" : "other");
    }
    warnings.push_back(std::move(warning));
  }
  add_unguarded_writes(model, warnings);
  std::ranges::move(hidden_flaws(model, options, cancellation), std::back_inserter(warnings));
  std::ranges::stable_sort(warnings, {}, [](const Warning& warning) {
    return std::pair(warning.location.file->path, warning.location.begin);
  });
  // A file that was cut to nothing is a model too.
  if (model.actions.empty() && model.events.empty() && model.variables.empty()) {
    warnings.push_back({"empty_model", "the model has no variables, steps, events or operations"});
  }
  return warnings;
}

}  // namespace orcheck::verify
