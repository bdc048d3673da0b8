#include "encode/encoding.hpp"

#include "encode/actions.hpp"
#include "encode/bases.hpp"
#include "encode/order_dependence.hpp"
#include "encode/relations.hpp"
#include "encode/saturation.hpp"
#include "encode/state_limit.hpp"
#include "encode/watcher.hpp"
#include "solver/player.hpp"

namespace orcheck {
namespace {

class Encoder {
 public:
  Encoder(const Model& model, const EncodingOptions& options, Pace& pace, Encoding& out)
      : model_(model), out_(out), terms_(out.system.terms), shop_(model, out.system, options, pace) {}

  void run(const std::vector<const Goal*>& goals, bool with_insights) {
    // A model without actions still has a transition, which is never possible.
    const int transitions = std::max(1, static_cast<int>(model_.actions.size()));
    out_.system.inputs.push_back(terms_.fresh_int({0, transitions - 1}));
    add_sorts(model_);
    if (model_.watch) add_sorts(model_.watch->watcher);
    add_variables();
    for (const Action& action : model_.actions) actions_.push_back(encode_action(shop_, cells_, action));
    for (std::size_t index = 0; with_insights && index < actions_.size(); ++index) {
      Insight& insight = out_.insights.emplace_back(look_into(shop_, cells_, model_.actions[index], actions_[index]));
      insight.taken = terms_.both(insight.taken, taken(static_cast<int>(index)));
    }
    if (model_.watch) {
      watcher_.emplace(model_, out_.cells, out_.system, shop_.options, shop_.pace);
      for (std::size_t index = 0; index < actions_.size(); ++index)
        watcher_->observe(model_.actions[index], actions_[index]);
    }
    index_actions();
    for (const Goal* goal : goals) out_.questions.push_back(question(*goal));
    shop_.recollection.prepare(Reader(shop_, {&cells_}));
    for (const EncodedAction& action : actions_) add_transition(action);
    out_.system.transitions.resize(transitions, {never});
    out_.parts = shop_.storage.parts();
    note(shop_.monitors);
    if (watcher_) {
      watcher_->update(out_.system.transitions);
      note(watcher_->monitors());
    }
    saturate(out_.system, out_.counters, conditions());
  }

 private:
  void add_sorts(const Model& model) {
    const std::vector<bool> interchangeable = interchangeable_ids(model);
    std::vector<Sort>& sorts = out_.system.sorts;
    for (std::size_t index = 0; index < model.id_types.size(); ++index) {
      if (index == sorts.size()) sorts.push_back({model.id_types[index].size, true});
      sorts[index].permutes_runs = sorts[index].permutes_runs && interchangeable[index];
    }
  }

  void note(const Monitors& monitors) {
    std::ranges::copy(monitors.guesses(), std::back_inserter(out_.guesses));
    std::ranges::copy(monitors.counters(), std::back_inserter(out_.counters));
  }

  void add_variables() {
    require_room(model_);
    for (const Variable& variable : model_.variables) {
      for (int cell = 0; cell < variable.cell_count; ++cell) {
        out_.cells.push_back(places_.emplace_back(shop_.storage.add_cell(variable, cell)).value);
        shop_.pace.checkpoint();
      }
    }
    cells_ = Cells(out_.cells);
    Reader reader(shop_, {.cells = &cells_, .trace_is_empty = true});
    for (const Condition& condition : model_.initially) out_.initially.push_back(reader.term(condition.holds));
    out_.system.initially = terms_.all(out_.initially);
  }

  void add_transition(const EncodedAction& action) {
    Transition& transition = out_.system.transitions.emplace_back();
    transition.possible = terms_.both(action.guard, !action.effects.faulty);
    if (transition.possible != never) {
      for (const auto& [cell, value] : action.effects.cells.changes())
        shop_.storage.store(transition, places_[cell], value);
      shop_.recollection.update(Reader(shop_, {&cells_}), transition, action.recording);
      shop_.monitors.update(transition, action.recording);
    }
    out_.fields.push_back(action.fields);
    out_.contexts.push_back(action.context);
    out_.choices.push_back(action.effects.choices);
  }

  Term taken(int action) { return terms_.is(out_.system.selector(), action); }

  void index_actions() {
    for (int index = 0; index < std::ssize(actions_); ++index) {
      const Action& action = model_.actions[index];
      std::vector<Location> places{{}, action.location};
      if (action.event >= 0) places.push_back(model_.events[action.event].location);
      for (const Site& site : actions_[index].sites) places.push_back(site.location);
      for (const Location& place : places) {
        std::vector<int>& actions = actions_at_[{place.file.get(), place.begin}];
        if (actions.empty() || actions.back() != index) actions.push_back(index);
      }
    }
  }

  bool concerns(const Goal& goal, const Action& action) const {
    return !goal.subject.file || goal.subject == action.location ||
           (action.event >= 0 && goal.subject == model_.events[action.event].location);
  }

  Term of_state(Reader& reader, const Goal& goal) {
    if (goal.kind == Goal::Kind::abstraction) return !Bases(reader).keeps_abstraction();
    if (goal.kind == Goal::Kind::flag) return fires(shop_, model_.cat.flags[goal.flag]);
    return skolemised(reader, goal).negated_if(goal.kind == Goal::Kind::invariant);
  }

  Question question(const Goal& goal) {
    Reader reader(shop_, {&cells_});
    if (goal.kind == Goal::Kind::progress) return progress(reader, goal);
    Question result{{.on_step = goal.is_about_steps()}};
    if (goal.is_about_steps()) {
      const Location& place = goal.subject.file ? goal.subject : goal.site;
      for (const int index : actions_at_[{place.file.get(), place.begin}]) {
        if (concerns(goal, model_.actions[index]))
          std::ranges::move(subgoals_of(terms_, goal, index, actions_[index], taken(index)),
                            std::back_inserter(result.subgoals));
      }
    } else {
      result.subgoals.push_back({.condition = of_state(reader, goal)});
    }
    std::vector<Term> ways;
    for (Subgoal& subgoal : result.subgoals) {
      subgoal.condition = shop_.monitors.foreseen(subgoal.condition);
      if (watcher_) subgoal.condition = watcher_->monitors().foreseen(subgoal.condition);
      ways.push_back(subgoal.condition);
    }
    result.target.condition = terms_.any(ways);
    return result;
  }

  /// Its parameters are state variables that start with any value and never change.
  Question progress(Reader& reader, const Goal& goal) {
    Question result;
    for (const Local& param : goal.params) {
      const Stored place =
          shop_.storage.add_state(param.type, std::nullopt, "the parameters of " + goal.name, goal.location);
      shop_.storage.tag(place, {goal.name + " " + param.name});
      reader.local(param.slot) = result.arguments.emplace_back(place.value);
    }
    Liveness& liveness = result.liveness.emplace(Liveness{reader.term(goal.condition), reader.term(goal.response)});
    if (!fairness_) fairness_ = fairness(reader);
    liveness.fairness = *fairness_;
    liveness.observed = terms_of(out_.cells);
    return result;
  }

  std::vector<Fairness> fairness(Reader& reader) {
    std::vector<Fairness> all;
    Fairness orchestrator{never, never};
    for (int index = 0; index < std::ssize(actions_); ++index) {
      const Action& action = model_.actions[index];
      if (action.fair) add_fairness(reader, index, {}, all);
      if (action.owner != Owner::orchestrator) continue;
      orchestrator.enabled = terms_.either(orchestrator.enabled, reader.enabled(action));
      orchestrator.taken = terms_.either(orchestrator.taken, taken(index));
      orchestrator.transitions.push_back(index);
    }
    all.push_back(orchestrator);
    std::erase_if(all, [](const Fairness& demand) { return demand.enabled == never; });
    return all;
  }

  /// One demand for each value of the parameters in `fair(...)` that are not yet fixed.
  void add_fairness(Reader& reader, int index, std::map<int, Symbolic> fixed, std::vector<Fairness>& all) {
    const Action& action = model_.actions[index];
    const auto open = std::ranges::find_if(action.fair_params, [&](int slot) { return !fixed.contains(slot); });
    if (open == action.fair_params.end()) {
      std::vector<Term> parts{taken(index)};
      for (const auto& [slot, value] : fixed) {
        parts.push_back(compare(terms_, Compare::equal, actions_[index].fields[slot], value));
      }
      all.push_back({reader.enabled(action, fixed), terms_.all(parts), {index}});
      return;
    }
    Reader values = reader.inside({});
    values.for_each({&action.params[*open], 1}, action.location, [&] {
      fixed[*open] = values.local(*open);
      add_fairness(reader, index, fixed, all);
    });
  }

  std::vector<Term*> conditions() {
    std::vector<Term*> all;
    for (Question& question : out_.questions) {
      all.push_back(&question.target.condition);
      for (Subgoal& subgoal : question.subgoals) all.push_back(&subgoal.condition);
      if (!question.liveness) continue;
      all.insert(all.end(), {&question.liveness->trigger, &question.liveness->response});
      for (Fairness& demand : question.liveness->fairness) all.push_back(&demand.enabled);
    }
    return all;
  }

  const Model& model_;
  Encoding& out_;
  Terms& terms_;
  Workshop shop_;
  std::optional<Watcher> watcher_;
  std::optional<std::vector<Fairness>> fairness_;
  std::map<std::pair<const SourceFile*, std::size_t>, std::vector<int>> actions_at_;  ///< By their places and sites.
  Cells cells_;
  std::vector<Stored> places_;
  std::vector<EncodedAction> actions_;
};

std::vector<Value> values_of(Player& player, const Symbolics& symbolics) {
  std::vector<Value> values;
  for (const Symbolic& symbolic : symbolics) values.push_back(evaluate(player.evaluator(), symbolic));
  return values;
}

}  // namespace

Encoding encode(const Model& model, const std::vector<const Goal*>& goals, const EncodingOptions& options, Pace& pace) {
  Encoding encoding;
  Encoder(model, options, pace, encoding).run(goals, false);
  return encoding;
}

Encoding encode_with_insights(const Model& model, std::optional<int> horizon, Pace& pace) {
  Encoding encoding;
  Encoder(model, {horizon}, pace, encoding).run({}, true);
  return encoding;
}

Run decode(const Encoding& encoding, const Question& question, const Path& path) {
  Player player(encoding.system);
  player.start(path.initial);
  Run run{.initial = values_of(player, encoding.cells), .arguments = values_of(player, question.arguments)};
  for (const std::vector<Int>& inputs : path.steps) {
    player.offer(inputs);
    Move& move = run.moves.emplace_back(Move{static_cast<int>(inputs.front().small())});
    move.fields = values_of(player, encoding.fields[move.action]);
    move.context = values_of(player, encoding.contexts[move.action]);
    for (const Choice& choice : encoding.choices[move.action]) {
      if (player.holds(choice.reached)) move.choices.push_back(evaluate(player.evaluator(), choice.value));
    }
    player.take();
  }
  return run;
}

}  // namespace orcheck
