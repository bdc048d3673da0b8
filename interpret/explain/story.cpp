#include "interpret/explain/story.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "interpret/attempt.hpp"
#include "interpret/explain/cat.hpp"
#include "interpret/explain/evidence.hpp"
#include "interpret/explain/knowledge.hpp"
#include "interpret/explain/lasso.hpp"
#include "interpret/explain/miter.hpp"
#include "interpret/explain/step.hpp"
#include "interpret/explain/words.hpp"
#include "interpret/initial_reads.hpp"
#include "interpret/interpreter.hpp"
#include "support/errors.hpp"

namespace orcheck::interpret {
namespace {

void explain_property(const Model& model, const Goal& goal, const State& state, Story& story) {
  const Evidence evidence = gather_evidence(view_of(model, state), {}, goal.condition);
  if (evidence.value != (goal.kind == Goal::Kind::reachable)) {
    throw InternalFault(fmt::format("its condition is {} in the last state", evidence.value));
  }
  story.headline = fmt::format("it {} {}", evidence.value ? "holds" : "does not hold", moment_text(state.depth));
  story.remarks.push_back({verdict_sentence("", evidence), evidence.decisive->location, goal.doc});
}

void explain_state(const Model& model, const Goal& goal, const State& state, Story& story) {
  if (goal.is_property()) return explain_property(model, goal, state, story);
  const Moment moment(model, state);
  if (!is_target(moment, goal)) throw InternalFault("its last state does not show it");
  if (goal.kind == Goal::Kind::flag) {
    story.headline = "the flag fires " + moment_text(state.depth);
    story.remarks.push_back(explain_flag(moment.view, goal.flag));
  } else {
    story.headline = "the source concludes something that does not follow from its facts " + moment_text(state.depth);
    explain_abstraction(moment.view, story.remarks);
  }
}

Story play(const Model& model, const Goal& goal, const Run& run, InitialReads& reads) {
  if (run.loop && goal.kind != Goal::Kind::progress) throw InternalFault("it has a loop");
  if (run.moves.empty() && goal.is_about_steps()) throw InternalFault("it has no step");

  Story story{run};
  std::vector<State> states{State{run.initial}};  // Only a lasso needs more than the latest.
  std::optional<MiterReplay> replay;
  if (model.miter) replay.emplace(model, run.initial);
  for (const Move& move : run.moves) {
    const State& before = states.back();
    std::optional<Outcome> outcome = take_move(model, before, move);
    const auto fault = [&](const char* problem) {
      return InternalFault(fmt::format("step {}, {}, {}", before.depth + 1,
                                       step_text(model, model.actions[move.action], move.fields), problem));
    };
    if (!outcome) throw fault("does not pass its guards");
    story.steps.push_back(describe(model, before, move, *outcome));

    if (&move == &run.moves.back() && goal.is_about_steps()) {
      if (replay) {
        replay->explain(goal.kind, before, model.actions[move.action], *outcome, story);
        return story;
      }
      if (!outcome->breaks(goal.kind)) throw fault("does not break it");
      explain_step(model, goal.kind, before, *outcome, story);
      return story;
    }
    if (outcome->faulty()) throw fault("is faulty and leads to no state");
    for (const Change& change : story.steps.back().changes) reads.note_change(change.cell);
    if (replay) replay->follow(model.actions[move.action], *outcome);
    if (goal.kind != Goal::Kind::progress) states.clear();
    states.push_back(std::move(outcome->next));
  }

  if (goal.kind == Goal::Kind::progress) {
    explain_lasso(model, goal, std::move(states), story);
  } else {
    explain_state(model, goal, states.back(), story);
  }
  return story;
}

}  // namespace

StoryStep describe(const Model& model, const State& before, const Move& move, const Outcome& outcome) {
  const Decision& decision = outcome.decision;
  StoryStep step{
      .action = move.action, .fields = outcome.fields, .faulty = outcome.faulty(), .accepted = decision.accepted};
  if (!decision.accepted) {
    const Attempt attempt(view_of(model, before), model.actions[move.action].event, outcome);
    step.reason_text = decision_text(attempt.now(), decision);
  }
  if (!decision.reasons.empty()) step.reason = decision.reasons.front().kind;
  if (decision.statement != nullptr) step.decided_at = decision.statement->location;
  for (int cell = 0; cell < model.cell_count && !step.faulty; ++cell) {
    if (before.cells[cell] != outcome.next.cells[cell]) {
      step.changes.push_back({cell, before.cells[cell], outcome.next.cells[cell]});
    }
  }
  return step;
}

Story narrate(const Model& model, const Run& run) {
  if (!is_initial(model, run.initial)) throw InternalFault("a run does not start in an initial state");
  Story story{run};
  State state{run.initial};
  for (const Move& move : run.moves) {
    std::optional<Outcome> outcome = take_move(model, state, move);
    if (!outcome || (outcome->faulty() && &move != &run.moves.back()))
      throw InternalFault(fmt::format("step {} of a run does not replay", state.depth + 1));
    story.steps.push_back(describe(model, state, move, *outcome));
    state = std::move(outcome->next);
  }
  return story;
}

Story tell(const Model& model, const Goal& goal, const Run& run) {
  try {
    if (!is_initial(model, run.initial)) throw InternalFault("it does not start in an initial state");
    InitialReads reads(model);
    Story story = play(model, goal, run, reads);
    // The other model of a `diff` reads the world too, under its own numbers.
    if (!model.miter) story.reads_initial = reads.by_cell();
    const auto placed =
        std::ranges::find_if(story.remarks, [](const Remark& remark) { return remark.location.file != nullptr; });
    story.location = placed == story.remarks.end() ? goal.location : placed->location;
    return story;
  } catch (const InternalFault& fault) {
    throw InternalFault(fmt::format("the trace for {} does not replay: {}", goal.name, fault.what()));
  }
}

}  // namespace orcheck::interpret
