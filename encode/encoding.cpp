#include "encode/encoding.hpp"

#include <fmt/format.h>

#include "encode/actions.hpp"
#include "encode/bases.hpp"
#include "encode/miter.hpp"
#include "encode/monitors/cat.hpp"
#include "encode/monitors/saturation.hpp"
#include "encode/order_dependence.hpp"
#include "encode/storage.hpp"
#include "model/sizes.hpp"
#include "solver/player.hpp"

namespace orcheck::encode {
namespace {

class Encoder {
 public:
  Encoder(const Model& model, const EncodingOptions& options, Encoding& out)
      : model_(model), out_(out), terms_(out.system.terms), ctx_(model, out.system, options) {}

  void run(const std::vector<const Goal*>& goals, bool for_coverage) {
    // A model without actions still has a transition, which is never possible.
    const int transitions = std::max(1, static_cast<int>(model_.actions.size()));
    out_.system.inputs.push_back(terms_.fresh_int({0, transitions - 1}));
    add_sorts(model_);
    if (model_.miter) add_sorts(model_.miter->follower);
    add_variables();
    for (const Action& action : model_.actions) actions_.push_back(encode_action(ctx_, cells_, action));
    for (std::size_t index = 0; for_coverage && index < actions_.size(); ++index) {
      CoverageData& coverage =
          out_.coverage_data.emplace_back(coverage_of(ctx_, cells_, model_.actions[index], actions_[index]));
      coverage.taken = terms_.and_of(coverage.taken, taken(static_cast<int>(index)));
    }
    if (model_.miter) {
      follower_.emplace(ctx_, out_.cells, out_.system);
      for (std::size_t index = 0; index < actions_.size(); ++index)
        follower_->observe(model_.actions[index], actions_[index]);
    }
    index_actions();
    for (const Goal* goal : goals) {
      if (for_coverage) {
        out_.property_atoms.push_back(atoms_of(ctx_, cells_, *goal));
      } else {
        out_.questions.push_back(question(*goal));
      }
    }
    ctx_.knowledge_monitors.prepare(ExpressionEncoder(ctx_, {&cells_}));
    for (std::size_t index = 0; index < actions_.size(); ++index)
      add_transition(model_.actions[index], actions_[index]);
    out_.system.transitions.resize(transitions, {false_term});
    out_.parts = ctx_.storage.parts();
    note(ctx_.monitors);
    if (follower_) {
      follower_->update(out_.system.transitions);
      note(follower_->monitors());
    }
    const std::map<int, int> twins = saturate(out_.system, out_.counters, conditions());
    if (ctx_.options.names_state) add_vocabulary(twins);
  }

 private:
  void add_vocabulary(const std::map<int, int>& twins) {
    out_.vocabulary = vocabulary_of(ctx_, out_.system, places_);
    for (const auto& [counter, twin] : twins) {
      const Interval kept = terms_.range(out_.system.state[twin].term);
      const bool rises = kept.lo == 0;
      out_.vocabulary[twin] = {fmt::format("{}({}, {})", rises ? "min" : "max", out_.vocabulary[counter].text,
                                           (rises ? kept.hi : kept.lo).str()),
                               integer_type(kept)};
    }
  }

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
        out_.cells.push_back(places_.emplace_back(ctx_.storage.add_cell(variable, cell)).value);
        this_task::checkpoint();
      }
    }
    cells_ = Cells(out_.cells);
    out_.rest_fits = add_rest_of_strings(ctx_);
    ExpressionEncoder encoder(ctx_, {.cells = &cells_, .trace_is_empty = true});
    for (const Condition& condition : model_.initially) out_.initially.push_back(encoder.term(condition.holds));
    out_.system.initially = terms_.all(out_.initially);
  }

  void add_transition(const Action& declared, const EncodedAction& action) {
    Transition& transition = out_.system.transitions.emplace_back();
    transition.possible = terms_.and_of(action.guard, !action.effects.faulty);
    if (declared.kind == Action::Kind::wait && ctx_.options.stops_time) transition.possible = false_term;
    if (transition.possible != false_term) {
      for (const auto& [cell, value] : action.effects.cells.changes())
        ctx_.storage.store(transition, places_[cell], value);
      ctx_.knowledge_monitors.update(ExpressionEncoder(ctx_, {&cells_}), transition, action.recording);
      ctx_.monitors.update(transition, action.recording, action.rejection);
      if (declared.kind == Action::Kind::wait) ctx_.monitors.pass_time(transition);
      ctx_.cat_monitors.update(transition, action.recording);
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

  bool concerns(const GoalSite& site, const Action& action) const {
    return !site.subject.file || site.subject == action.location ||
           (action.event >= 0 && site.subject == model_.events[action.event].location);
  }

  std::vector<Subgoal> subgoals_in(const Goal& goal, int index) {
    if (!concerns(goal.only_at, model_.actions[index])) return {};
    std::vector<Location> excepted;
    for (const GoalSite& site : goal.except_at) {
      if (!concerns(site, model_.actions[index])) continue;
      if (!site.clause.file) return {};
      excepted.push_back(site.clause);
    }
    return subgoals_of(terms_, goal, index, actions_[index], taken(index), excepted);
  }

  Term of_state(ExpressionEncoder& encoder, const Goal& goal) {
    if (goal.kind == Goal::Kind::abstraction) return !Bases(encoder).keeps_abstraction();
    if (goal.kind == Goal::Kind::flag) return fires(ctx_, model_.cat.flags[goal.flag]);
    return skolemised(encoder, goal).negated_if(goal.kind == Goal::Kind::invariant);
  }

  Question question(const Goal& goal) {
    ExpressionEncoder encoder(ctx_, {&cells_});
    if (goal.kind == Goal::Kind::progress) return progress(encoder, goal);
    Question result{{.on_step = goal.is_about_steps()}};
    if (goal.is_about_steps()) {
      const Location& place = goal.only_at.subject.file ? goal.only_at.subject : goal.only_at.clause;
      for (const int index : actions_at_[{place.file.get(), place.begin}])
        std::ranges::move(subgoals_in(goal, index), std::back_inserter(result.subgoals));
    } else {
      result.subgoals.push_back({.condition = of_state(encoder, goal)});
    }
    std::vector<Term> ways;
    for (Subgoal& subgoal : result.subgoals) {
      subgoal.condition = ctx_.monitors.foreseen(subgoal.condition);
      if (follower_) subgoal.condition = follower_->monitors().foreseen(subgoal.condition);
      ways.push_back(subgoal.condition);
    }
    result.target.condition = terms_.any(ways);
    return result;
  }

  /// Its parameters are state variables that start with any value and never change.
  Question progress(ExpressionEncoder& encoder, const Goal& goal) {
    Question result;
    for (const Local& param : goal.params) {
      const Stored place =
          ctx_.storage.add_state(param.type, std::nullopt, "the parameters of " + goal.name, goal.location);
      ctx_.storage.tag(place, {goal.name + " " + param.name});
      encoder.local(param.slot) = result.arguments.emplace_back(place.value);
    }
    Liveness& liveness = result.liveness.emplace(Liveness{encoder.term(goal.condition), encoder.term(goal.response)});
    if (!fairness_ || is_open(model_)) fairness_ = fairness(encoder, result.arguments);
    liveness.fairness = *fairness_;
    liveness.observed = terms_of(out_.cells);
    return result;
  }

  std::vector<Fairness> fairness(ExpressionEncoder& encoder, const Symbolics& arguments) {
    std::vector<Fairness> all;
    Fairness orchestrator{false_term, false_term};
    for (int index = 0; index < std::ssize(actions_); ++index) {
      const Action& action = model_.actions[index];
      if (action.fair) add_fairness(encoder, index, arguments, {}, all);
      if (action.owner != Owner::orchestrator) continue;
      orchestrator.enabled = terms_.or_of(orchestrator.enabled, encoder.enabled(action));
      orchestrator.taken = terms_.or_of(orchestrator.taken, taken(index));
      orchestrator.transitions.push_back(index);
    }
    all.push_back(orchestrator);
    std::erase_if(all, [](const Fairness& demand) { return demand.enabled == false_term; });
    return all;
  }

  /// One demand for each value of the parameters in `fair(...)` that are not yet fixed. Of an open type it takes only
  /// the `arguments` of the property, and fewer demands leave more runs.
  void add_fairness(ExpressionEncoder& encoder, int index, const Symbolics& arguments, std::map<int, Symbolic> fixed,
                    std::vector<Fairness>& all) {
    const Action& action = model_.actions[index];
    const auto open = std::ranges::find_if(action.fair_params, [&](int slot) { return !fixed.contains(slot); });
    if (open == action.fair_params.end()) {
      std::vector<Term> parts{taken(index)};
      for (const auto& [slot, value] : fixed) {
        parts.push_back(compare(terms_, Compare::equal, actions_[index].fields[slot], value));
      }
      all.push_back({encoder.enabled(action, fixed), terms_.all(parts), {index}});
      return;
    }
    if (const Type& type = action.params[*open].type; sampled(type).value_count() != type.value_count()) {
      for (const Symbolic& argument : arguments) {
        if (!type.is_open() || terms_[argument.scalar].sort != type.id_type ||
            !code_range(type).contains(terms_.range(argument.scalar)))
          continue;
        fixed[*open] = argument;
        add_fairness(encoder, index, arguments, fixed, all);
      }
      return;
    }
    ExpressionEncoder values = encoder.inside({});
    values.for_each({&action.params[*open], 1}, action.location, [&] {
      fixed[*open] = values.local(*open);
      add_fairness(encoder, index, arguments, fixed, all);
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
  EncodingContext ctx_;
  std::optional<MiterEncoder> follower_;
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

Encoding encode(const Model& model, const std::vector<const Goal*>& goals, const EncodingOptions& options) {
  Encoding encoding;
  Encoder(model, options, encoding).run(goals, false);
  return encoding;
}

Encoding encode_for_coverage(const Model& model, const std::vector<const Goal*>& properties,
                             std::optional<int> horizon) {
  Encoding encoding;
  Encoder(model, {horizon}, encoding).run(properties, true);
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

}  // namespace orcheck::encode
