#include "encode/miter.hpp"

#include <utility>

#include "encode/specification.hpp"

namespace orcheck::encode {
namespace {

/// Far from the runner's families.
constexpr int first_family = 1 << 28;

}  // namespace

MiterEncoder::MiterEncoder(const EncodingContext& runner, const Symbolics& runner_cells, System& system)
    : miter_(*runner.model.miter), ctx_(miter_.follower, system, runner.options, first_family) {
  ctx_.rest_fits = runner.rest_fits;
  Symbolics cells = with_world(miter_, Symbolics(miter_.follower.cell_count), runner_cells);
  for (const Variable& variable : miter_.follower.variables) {
    for (int cell = 0; cell < variable.cell_count && variable.owner == Owner::safeguard; ++cell) {
      const int index = variable.first_cell + cell;
      cells[index] = places_.emplace(index, ctx_.storage.add_cell(variable, cell)).first->second.value;
    }
  }
  cells_ = Cells(std::move(cells));
  for (int cell = 0; cell < std::ssize(miter_.world); ++cell) {
    if (miter_.world[cell] >= 0) world_.emplace(miter_.world[cell], cell);
  }
}

Cells MiterEncoder::proposed_by(const EncodedAction& encoded) const {
  Cells proposed = cells_;
  for (const auto& [cell, value] : encoded.proposed.changes()) {
    if (world_.contains(cell)) proposed.set(world_.at(cell), value);
  }
  return proposed;
}

void MiterEncoder::compare(const SymbolicEvent& occurrence, EncodedAction& encoded) {
  const Cells proposed = proposed_by(encoded);
  const Symbolics context = picked(encoded.context, miter_.context);
  ExpressionEncoder before(ctx_,
                           {.cells = &cells_, .proposed = &proposed, .candidate = &occurrence, .context = &context},
                           occurrence.fields);
  const Judgement judgement(before);
  const auto unless = [&](Goal::Kind set, Term holds) {
    encoded.breaks[set] = ctx_.terms.and_of(encoded.breaks[set], !holds);
  };
  unless(Goal::Kind::newly_accepted, decide(before, judgement).accepts);
  unless(Goal::Kind::newly_certified, judgement.certificate());
  unless(Goal::Kind::newly_allowed, judgement.allowed());
}

Recording MiterEncoder::as_seen(const Recording& recording) const {
  const Miter::Twin& twin = miter_.twins[recording.occurrence.event];
  return {recording.happens, {twin.event, picked(recording.occurrence.fields, twin.fields)}};
}

Cells MiterEncoder::after_handlers(Cells cells, const SymbolicEvent& occurrence) {
  const Event& event = miter_.follower.events[occurrence.event];
  Effects effects{std::move(cells)};
  ExpressionEncoder encoder(ctx_, {.cells = &effects.cells, .appended = &occurrence}, occurrence.fields);
  run_handlers(encoder, event.safeguard_handlers, event.fields, effects);
  return effects.cells;
}

void MiterEncoder::observe(const Action& action, EncodedAction& encoded) {
  Reaction& reaction = reactions_.emplace_back(Reaction{{}, {}, cells_, cells_, action.kind == Action::Kind::wait});
  if (action.event < 0 || encoded.guard == false_term) return;
  const Miter::Twin& twin = miter_.twins[action.event];
  reaction.recording = as_seen(encoded.recording);
  const SymbolicEvent& occurrence = reaction.recording.occurrence;
  if (action.kind == Action::Kind::attempt && !twin.is_blank && twin.same_sets.size() < differences.size())
    compare(occurrence, encoded);
  for (const Goal::Kind set : twin.same_sets) encoded.breaks.erase(set);

  reaction.cells = after_handlers(proposed_by(encoded), occurrence);
  if (encoded.rejection.happens != false_term) {
    reaction.rejection = as_seen(encoded.rejection);
    reaction.if_rejected = after_handlers(cells_, reaction.rejection.occurrence);
  }
  encoded.guard = ctx_.terms.and_of(encoded.guard, ctx_.terms.all(std::exchange(ctx_.witnesses, {})));
}

void MiterEncoder::update(std::vector<Transition>& transitions) {
  const ExpressionEncoder now(ctx_, {&cells_});
  ctx_.knowledge_monitors.prepare(now);
  for (std::size_t index = 0; index < reactions_.size(); ++index) {
    const auto& [recording, rejection, cells, if_rejected, is_wait] = reactions_[index];
    std::map<int, Symbolic> changed = cells.changes();
    changed.insert(if_rejected.changes().begin(), if_rejected.changes().end());
    for (const auto& [cell, value] : changed) {
      if (!places_.contains(cell)) continue;
      const Stored& place = places_.at(cell);
      const Symbolic otherwise = choose(ctx_.terms, rejection.happens, if_rejected[cell], place.value);
      ctx_.storage.store(transitions[index], place, choose(ctx_.terms, recording.happens, cells[cell], otherwise));
    }
    if (is_wait) ctx_.monitors.pass_time(transitions[index]);
    ctx_.knowledge_monitors.update(now, transitions[index], recording);
    ctx_.monitors.update(transitions[index], recording, rejection);
    ctx_.cat_monitors.update(transitions[index], recording);
  }
}

}  // namespace orcheck::encode
