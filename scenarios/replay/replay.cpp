// Fits a stored trace to the model, step by step.
#include <fmt/format.h>

#include <set>

#include "frontend/diagnostics.hpp"
#include "interpret/interpreter.hpp"
#include "model/spelling.hpp"
#include "scenarios/guess.hpp"
#include "scenarios/replay/stored.hpp"
#include "scenarios/trace_json.hpp"
#include "support/errors.hpp"

namespace orcheck::scenarios {
namespace {

constexpr int most_step_trials = 20'000;
constexpr int most_start_trials = 5'000;
constexpr int most_plays = 64;
constexpr int far = 1'000'000;

using Cells = std::map<int, Value>;

void read_cells(const Model& model, const Variable& variable, std::vector<Value>& keys, int offset, const Json& json,
                Cells& cells) {
  const std::string place = place_text(model, variable, keys);
  if (keys.size() == variable.keys.size()) {
    cells[variable.first_cell + offset] = value_from(model, variable.type, json, "the stored " + place);
    return;
  }
  if (!json.is_object()) throw Misfit{fmt::format("{} is a map, and the stored one is not", place)};
  const Type& type = variable.keys[keys.size()];
  const std::vector<Value> all = type.values();
  offset *= static_cast<int>(all.size());
  for (const Value& key : all) {
    keys.push_back(key);
    const auto entry = json.find(key_json(model, type, key));
    if (entry != json.end()) read_cells(model, variable, keys, offset, *entry, cells);
    keys.pop_back();
    ++offset;
  }
}

/// The cells that both the model and the stored variables have. Throws `Misfit`.
Cells cells_from(const Model& model, const Json& variables) {
  Cells cells;
  std::vector<Value> keys;
  for (const Variable& variable : model.variables) {
    if (variable.owner != Owner::clock && variables.contains(variable.name))
      read_cells(model, variable, keys, 0, variables[variable.name], cells);
  }
  return cells;
}

/// The actions that a step may be, with the `call` that it names first. Throws `Misfit`.
std::vector<int> actions_for(const Model& model, const Json& step) {
  const std::string name = step["name"];
  std::vector<int> actions;
  std::vector<std::string_view> names;
  for (const Action& action : model.actions) {
    names.emplace_back(action.name);
    if (names.back() == name) actions.push_back(static_cast<int>(names.size()) - 1);
  }
  if (actions.empty()) {
    const std::string hint = frontend::did_you_mean(name, names);
    throw Misfit{
        fmt::format("the model has no step, event or call '{}'{}", name, hint.empty() ? "" : " (" + hint + ")")};
  }
  const Json& kind = member(step, "kind");
  // A model may have a step of its own that is called `wait`.
  const auto is_other = [&](int action) {
    return (model.actions[action].kind == Action::Kind::wait) != (kind == "wait");
  };
  if (!std::ranges::all_of(actions, is_other)) std::erase_if(actions, is_other);
  const char* now = name_of(model.actions[actions[0]].kind);
  if (!kind.is_null() && kind != now)
    throw Misfit{fmt::format("'{}' is of the kind '{}', not '{}'", name, now, kind.get<std::string>())};
  const Json& call = member(step, "call");
  if (!call.is_null() && call < actions.size()) std::swap(actions[0], actions[call.get<std::size_t>()]);
  return actions;
}

/// A way to take a step, and how it differs from the stored one.
struct Fit {
  Move move;
  interpret::Outcome outcome;
  std::vector<std::string> differences;
  int distance = 0;
};

/// Finds the move that is closest to a stored step.
class StepFitter {
 public:
  /// `known` says which cells the trace speaks of. Throws `Misfit`.
  StepFitter(const Model& model, const interpret::State& state, const Json& step, std::vector<bool>& known)
      : model_(model),
        moment_(model, state),
        step_(step),
        known_(known),
        actions_(actions_for(model, step)),
        action_(model.actions[actions_[0]]),
        locals_(fields_of(model, action_)),
        changes_(cells_from(model, member(step, "changes"))) {
    for (const auto& change : changes_) known[change.first] = true;
    fields_ = given(locals_, "fields");
    at_start_ = given(locals_, "results_at_start");
    if (action_.kind == Action::Kind::attempt) context_ = given(model.context, "context");
    for (std::size_t i = 0; i < action_.params.size(); ++i) {
      if (!fields_[i]) throw Misfit{fmt::format("{} needs a value for '{}'", action_.name, locals_[i].name)};
    }
  }

  Fit fit() {
    std::set<Value> wanted;
    for (const auto& change : changes_) wanted.insert(change.second);
    for (const Value& cell : moment_.state.cells) wanted.insert(cell);
    for (const std::optional<Value>& field : fields_) wanted.insert(field.value_or(Value()));
    const std::vector<Value> hints(wanted.begin(), wanted.end());

    bool complete = true;
    for (const int action : actions_) {
      std::size_t asked = 0;
      const interpret::Choose first = [&](const Type& type) { return stored_pick(asked++, type); };
      complete &=
          guess([&](const interpret::Choose& choose) { return trial(action, choose); }, first, hints, most_step_trials);
      if (best_ && best_->distance == 0) return std::move(*best_);
    }
    if (!best_) {
      std::vector<Value> arguments;
      for (std::size_t i = 0; i < action_.params.size(); ++i) arguments.push_back(fields_[i].value_or(Value()));
      throw Misfit{step_text(model_, action_, arguments) + " does not pass its guard"};
    }
    if (!complete && member(step_, "choices").size() != best_->move.choices.size())
      throw Misfit{"its choices differ from the stored ones, and are too many to work out from its changes"};
    return std::move(*best_);
  }

 private:
  using Given = std::vector<std::optional<Value>>;

  Given given(const std::vector<Local>& locals, const char* key) const {
    const Json& object = member(step_, key);
    Given values;
    for (const Local& local : locals) {
      values.emplace_back();
      if (object.contains(local.name))
        values.back() = value_from(model_, local.type, object[local.name], fmt::format("'{}'", local.name));
    }
    return values;
  }

  /// What the step stores for a trial's pick. Those are the results at the start, any missing context, and the choices.
  Value stored_pick(std::size_t index, const Type& type) const {
    index += action_.params.size();
    if (index < locals_.size()) return at_start_[index].value_or(fields_[index].value_or(type.value_at(0)));
    const std::size_t first_choice = locals_.size() + std::ranges::count(context_, std::optional<Value>());
    const Json& choices = member(step_, "choices");
    if (index < first_choice || index - first_choice >= choices.size()) return type.value_at(0);
    try {
      return value_from(model_, type, choices[index - first_choice], "");
    } catch (const Misfit&) {
      return type.value_at(0);
    }
  }

  int trial(int action, const interpret::Choose& choose) {
    Move move{action};
    for (std::size_t i = 0; i < locals_.size(); ++i)
      move.fields.push_back(i < action_.params.size() ? fields_[i].value_or(Value()) : choose(locals_[i].type));
    for (std::size_t i = 0; i < context_.size(); ++i) {
      const std::optional<Value>& stored = context_[i];
      move.context.push_back(stored ? *stored : choose(model_.context[i].type));
    }
    const interpret::Choose noting = [&](const Type& type) { return move.choices.emplace_back(choose(type)); };
    std::optional<interpret::Outcome> outcome =
        interpret::take_step(moment_, action, move.fields, noting, move.context);
    if (!outcome) return far;
    Fit fit{std::move(move), std::move(*outcome)};
    compare_verdict(fit);
    // What follows from another verdict is no news.
    fit.distance = fit.differences.empty() ? 0 : far / 2;
    if (fit.differences.empty()) compare_effects(fit);
    const int distance = fit.distance += static_cast<int>(fit.differences.size());
    if (!best_ || distance < best_->distance) best_ = std::move(fit);
    return distance;
  }

  void compare_verdict(Fit& fit) const {
    const interpret::Decision& decision = fit.outcome.decision;
    const Json& accepted = member(step_, "accepted");
    const Json& reason = member(step_, "reason");
    const std::string now = decision.reasons.empty() ? "no reason" : name_of(decision.reasons.front().kind);
    const std::string was = reason.is_null() ? "rejected" : "rejected with " + reason.get<std::string>();
    if ((!accepted.is_null() && accepted != decision.accepted) || (!reason.is_null() && reason != now)) {
      fit.differences.push_back(fmt::format("it was {}, and is now {}", accepted == true ? "accepted" : was,
                                            decision.accepted ? "accepted" : "rejected with " + now));
    } else if (fit.outcome.faulty() != (member(step_, "faulty") == true)) {
      fit.differences.push_back(
          fmt::format("it {} stores a value outside its type", fit.outcome.faulty() ? "now" : "no longer"));
    }
  }

  void compare_effects(Fit& fit) const {
    const auto differs = [&](const std::string& what, const Type& type, const Value& was, const Value& now) {
      fit.differences.push_back(fmt::format("{} was {} after it, and is now {}", what, value_text(model_, type, was),
                                            value_text(model_, type, now)));
    };
    for (std::size_t i = 0; i < locals_.size(); ++i) {
      const Value& now = fit.outcome.fields[i];
      const Value was = fields_[i].value_or(now);
      if (was != now) differs(fmt::format("the result '{}'", locals_[i].name), locals_[i].type, was, now);
    }
    if (fit.outcome.faulty() || member(step_, "changes").is_null()) return;
    for (int cell = 0; cell < model_.cell_count; ++cell) {
      const auto change = changes_.find(cell);
      const Value& was = change != changes_.end() ? change->second : moment_.state.cells[cell];
      const Value& now = fit.outcome.next.cells[cell];
      if (known_[cell] && was != now) differs(cell_text(model_, cell), variable_of(model_, cell).type, was, now);
    }
  }

  const Model& model_;
  const interpret::Moment moment_;
  const Json& step_;
  const std::vector<bool>& known_;
  const std::vector<int> actions_;
  const Action& action_;  ///< The first of them. They have the same fields.
  const std::vector<Local>& locals_;
  const Cells changes_;
  Given fields_;
  Given at_start_;
  Given context_;
  std::optional<Fit> best_;
};

/// Explains how the run ends. Gives why not, if it no longer breaks or reaches its goal.
std::optional<std::string> tell_ending(const Model& model, const StoredTrace& stored, interpret::Story& story) {
  const auto goal = std::ranges::find(model.goals, stored.goal, &Goal::name);
  if (goal == model.goals.end()) return fmt::format("the model has no obligation or property '{}'", stored.goal);
  try {
    story.run.arguments = locals_from(model, goal->params, member(*stored.trace, "arguments"));
    story = interpret::tell(model, *goal, story.run);
    return std::nullopt;
  } catch (const Misfit& misfit) {
    return fmt::format("among the arguments of {}, {}", goal->name, misfit.message);
  } catch (const InternalFault&) {  // Its steps have been played, so only the ending can be at fault.
    return fmt::format("it no longer {} {}", goal->kind == Goal::Kind::reachable ? "reaches" : "breaks", goal->name);
  }
}

Replay play_from(const Model& model, const StoredTrace& stored, const Cells& given, const std::vector<Value>& initial) {
  std::vector<bool> known(model.cell_count);
  for (const auto& cell : given) known[cell.first] = true;
  interpret::Story story{Run{initial}};
  interpret::State state{initial};
  int number = 0;
  for (const Json& step : member(*stored.trace, "steps")) {
    ++number;
    try {
      if (!story.steps.empty() && story.steps.back().faulty) throw Misfit{"the step before it leads to no state"};
      Fit fit = StepFitter(model, state, step, known).fit();
      story.steps.push_back(interpret::describe(model, state, fit.move, fit.outcome));
      story.run.moves.push_back(std::move(fit.move));
      if (fit.distance > 0) return {story, Divergence{number, fmt::to_string(fmt::join(fit.differences, "; "))}};
      state = std::move(fit.outcome.next);
    } catch (const Misfit& misfit) {
      return {story, Divergence{number, misfit.message, false}};
    }
  }
  if (stored.goal.empty()) return {story};
  if (const Json& loop = member(*stored.trace, "loop"); !loop.is_null()) story.run.loop = loop.get<int>();
  const std::optional<std::string> problem = tell_ending(model, stored, story);
  if (!problem) return {story};
  story.run.loop.reset();
  return {story, Divergence{number, *problem}};
}

/// The stored cells, and for the others their declared value or a pick. Throws `Misfit`.
std::vector<Value> start_with(const Model& model, const Cells& given, const interpret::Choose& choose) {
  std::vector<Value> cells;
  for (int cell = 0; cell < model.cell_count; ++cell) {
    const Variable& variable = variable_of(model, cell);
    const auto stored = given.find(cell);
    cells.push_back(variable.initial        ? *variable.initial
                    : stored != given.end() ? stored->second
                                            : choose(variable.type));
    if (stored == given.end() || stored->second == cells.back()) continue;
    throw Misfit{fmt::format("{} started as {}, and now starts as {}", cell_text(model, cell),
                             value_text(model, variable.type, stored->second),
                             value_text(model, variable.type, cells.back()))};
  }
  return cells;
}

}  // namespace

Replay replay(const Model& model, const StoredTrace& stored) {
  Replay best{std::nullopt, Divergence{0, "its start is not an initial state: an 'initially' does not hold", false}};
  try {
    const Cells given = cells_from(model, member(*stored.trace, "initial"));
    int least = far;
    int plays = 0;
    const GuessTrial trial = [&](const interpret::Choose& choose) {
      const interpret::State start{start_with(model, given, choose)};
      const auto fails = [&](const Condition& condition) {
        return !interpret::holds_in(model, start, condition.holds);
      };
      if (const auto failed = std::ranges::count_if(model.initially, fails)) return far + static_cast<int>(failed);
      Replay played = play_from(model, stored, given, start.cells);
      const int distance = played.divergence ? far - 1 - played.divergence->step : 0;
      if (distance < least) best = std::move(played);
      least = std::min(least, distance);
      return ++plays == most_plays ? 0 : distance;
    };
    guess(
        trial, [](const Type& type) { return type.value_at(0); }, {}, most_start_trials);
  } catch (const Misfit& misfit) {
    best.divergence = {0, misfit.message, false};
  }
  return best;
}

std::string divergence_text(const Divergence& divergence) {
  return fmt::format("{} at {}: {}", divergence.applies ? "ends otherwise" : "no longer applies",
                     divergence.step == 0 ? "the start" : fmt::format("step {}", divergence.step), divergence.message);
}

}  // namespace orcheck::scenarios
