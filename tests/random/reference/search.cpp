#include "tests/random/reference/search.hpp"

#include <map>
#include <unordered_map>

#include "interpret/attempt.hpp"
#include "interpret/diagnostics.hpp"
#include "interpret/interpreter.hpp"
#include "tests/random/reference/graph.hpp"
#include "tests/random/reference/state_key.hpp"

namespace orcheck::random {
namespace {

/// A step costs about as much as this many guards that fail.
constexpr int step_cost = 8;
/// A query scans the trace, so the states of a long thin run are dear.
constexpr int deepest = 40;

std::vector<Value> values_of(const Type& type) {
  std::vector<Value> values;
  interpret::any_value(type, [&](const Value& value) {
    values.push_back(value);
    return false;
  });
  return values;
}

void extend(std::vector<std::vector<Value>>& rows, const std::vector<Value>& values) {
  std::vector<std::vector<Value>> longer;
  for (const auto& row : rows) {
    for (const Value& value : values) longer.emplace_back(row).push_back(value);
  }
  rows = std::move(longer);
}

/// Goes through every way to answer the choices of a step, although an answer decides which choices follow.
class Choices {
 public:
  Value choose(const Type& type) {
    if (position_ == left_.size()) left_.push_back(values_of(type));
    return left_[position_++].back();
  }

  bool advance() {
    position_ = 0;
    while (!left_.empty() && left_.back().size() == 1) left_.pop_back();
    if (!left_.empty()) left_.back().pop_back();
    return !left_.empty();
  }

 private:
  std::vector<std::vector<Value>> left_;
  std::size_t position_ = 0;
};

struct Candidate {
  int action = 0;
  std::vector<Value> fields;
  std::vector<std::vector<Value>> contexts;
  Duties duties;
};

std::vector<Candidate> candidates_of(const Model& model) {
  constexpr std::size_t orchestrator_duty = 0;
  std::map<std::pair<int, std::vector<Value>>, std::size_t> duties;
  std::vector<Candidate> candidates;
  for (int index = 0; index < std::ssize(model.actions); ++index) {
    const Action& action = model.actions[index];
    const auto contexts = all_arguments(action.kind == Action::Kind::attempt ? model.context : std::vector<Local>{});
    for (const auto& fields : all_arguments(fields_of(model, action))) {
      Candidate& candidate = candidates.emplace_back(Candidate{index, fields, contexts});
      candidate.duties.set(orchestrator_duty, action.owner == Owner::orchestrator);
      if (!action.fair) continue;
      std::vector<Value> arguments;
      for (const int slot : action.fair_params) arguments.push_back(fields[slot]);
      candidate.duties.set(duties.try_emplace({index, arguments}, duties.size() + 1).first->second);
    }
  }
  return candidates;
}

std::vector<const Goal*> goals_of(const Model& model) {
  std::vector<const Goal*> goals;
  for (const Goal& goal : model.goals) goals.push_back(&goal);
  for (const Goal& goal : model.side_goals) goals.push_back(&goal);
  return goals;
}

class Search {
 public:
  Search(const Model& model, int budget, bool notes_diagnostics)
      : model_(model),
        keys_(model),
        candidates_(candidates_of(model)),
        budget_(budget * step_cost),
        goals_(goals_of(model)),
        notes_diagnostics_(notes_diagnostics) {
    reference_.findings.resize(goals_.size());
  }

  Reference run() {
    add_initial_states();
    int expanded = 0;
    while (expanded < std::ssize(nodes_) && expand(expanded)) ++expanded;
    for (std::size_t goal = 0; goal < model_.goals.size(); ++goal) {
      if (model_.goals[goal].kind != Goal::Kind::progress) continue;
      reference_.findings[goal] = refute_progress(model_, model_.goals[goal], nodes_, expanded);
    }
    reference_.has_initial_state = !nodes_.empty();
    reference_.exhaustive = expanded == std::ssize(nodes_);
    if (!nodes_.empty()) reference_.depth = (reference_.exhaustive ? nodes_.back() : nodes_[expanded]).state.depth;
    return reference_;
  }

 private:
  void add_initial_states() {
    std::vector<std::vector<Value>> starts(1);
    for (const Variable& variable : model_.variables) {
      const auto values = variable.initial ? std::vector{*variable.initial} : values_of(variable.type);
      for (int cell = 0; cell < variable.cell_count; ++cell) extend(starts, values);
    }
    for (const auto& cells : starts) {
      if (interpret::is_initial(model_, cells)) add({cells});
    }
  }

  template <class Predicate>
  void note(int depth, Predicate shows) {
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
      Finding& finding = reference_.findings[goal];
      if (!finding.found && shows(*goals_[goal])) finding = {true, depth};
    }
  }

  void note_step(const interpret::Moment& before, const Action& action, const interpret::Outcome& outcome) {
    note(before.state.depth + 1, [&](const Goal& goal) { return outcome.breaks(goal.kind); });
    const int length = before.state.depth + 1;
    for (const Breach& breach : breaches_of(before, action, outcome)) reference_.breaches.try_emplace(breach, length);
    reference_.taken.try_emplace(static_cast<int>(&action - model_.actions.data()), length);
    if (outcome.decision.accepted) reference_.accepted.try_emplace(action.event, length);
    if (const Statement* verdict = outcome.decision.statement)
      reference_.verdicts.try_emplace(verdict->location.begin, length);
    const bool wrongly_rejected = outcome.breaks(Goal::Kind::completeness);
    const auto& reasons = outcome.decision.reasons;
    reference_.misjudges |= wrongly_rejected || outcome.breaks(Goal::Kind::accept_soundness);
    reference_.blames_certified |= wrongly_rejected && !reasons.empty() && reasons[0].kind != ReasonKind::unmet;

    if (!notes_diagnostics_ || action.kind != Action::Kind::attempt) return;
    const interpret::Attempt attempt(before.view, action.event, outcome);
    for (const interpret::Diagnosed& found : interpret::diagnostics_of(attempt.now()))
      reference_.diagnosed.insert(found.diagnosis);
  }

  int add(interpret::State state) {
    const auto [entry, is_new] = known_.try_emplace(keys_.of(state), static_cast<int>(nodes_.size()));
    if (is_new) {
      const interpret::Moment moment(model_, state);
      note(state.depth, [&](const Goal& goal) { return interpret::is_target(moment, goal); });
      nodes_.push_back({std::move(state)});
    }
    return entry->second;
  }

  /// Gives whether the budget lasted.
  bool expand(int node) {
    const interpret::State state = nodes_[node].state;
    if (state.depth >= deepest) return false;
    const interpret::Moment moment(model_, state);
    for (const Candidate& candidate : candidates_) {
      for (const auto& context : candidate.contexts) {
        if (!follow(node, moment, candidate, context)) return false;
      }
    }
    return true;
  }

  /// Takes the step with every choice, and gives whether the budget lasted.
  bool follow(int node, const interpret::Moment& moment, const Candidate& candidate,
              const std::vector<Value>& context) {
    Choices choices;
    const interpret::Choose choose = [&](const Type& type) { return choices.choose(type); };
    do {
      auto outcome = interpret::take_step(moment, candidate.action, candidate.fields, choose, context);
      if ((budget_ -= outcome ? step_cost : 1) < 0) return false;
      if (!outcome) continue;
      nodes_[node].enabled |= candidate.duties;
      note_step(moment, model_.actions[candidate.action], *outcome);
      if (outcome->faulty()) continue;
      const int target = add(std::move(outcome->next));
      nodes_[node].edges.push_back({target, candidate.duties});
    } while (choices.advance());
    return true;
  }

  const Model& model_;
  StateKeys keys_;
  std::vector<Candidate> candidates_;
  int budget_;
  std::vector<const Goal*> goals_;
  bool notes_diagnostics_;
  Reference reference_;
  std::vector<Node> nodes_;
  std::unordered_map<std::string, int> known_;
};

}  // namespace

std::vector<std::vector<Value>> all_arguments(const std::vector<Local>& params) {
  std::vector<std::vector<Value>> rows(1);
  for (const Local& param : params) extend(rows, values_of(param.type));
  return rows;
}

Reference search(const Model& model, int budget, bool notes_diagnostics) {
  return Search(model, budget, notes_diagnostics).run();
}

}  // namespace orcheck::random
