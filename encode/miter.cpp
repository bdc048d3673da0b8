#include "encode/miter.hpp"

#include <utility>

#include "encode/specification.hpp"

namespace orcheck::encode {
namespace {

/// Far from the runner's families.
constexpr int first_family = 1 << 28;

}  // namespace

MiterEncoder::MiterEncoder(const Model& runner, const Symbolics& runner_cells, System& system,
                           const EncodingOptions& options)
    : miter_(*runner.miter), ctx_(miter_.follower, system, options, first_family) {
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

void MiterEncoder::observe(const Action& action, EncodedAction& encoded) {
  Reaction& reaction = reactions_.emplace_back(Reaction{{}, cells_});
  if (action.event < 0 || encoded.guard == false_term) return;
  const Miter::Twin& twin = miter_.twins[action.event];
  reaction.recording = {encoded.recording.happens,
                        {twin.event, picked(encoded.recording.occurrence.fields, twin.fields)}};
  const SymbolicEvent& occurrence = reaction.recording.occurrence;
  if (action.kind == Action::Kind::attempt && !twin.is_blank && twin.same_sets.size() < differences.size())
    compare(occurrence, encoded);
  for (const Goal::Kind set : twin.same_sets) encoded.breaks.erase(set);

  const Event& event = miter_.follower.events[twin.event];
  Effects effects{proposed_by(encoded)};
  ExpressionEncoder encoder(ctx_, {.cells = &effects.cells, .appended = &occurrence}, occurrence.fields);
  run_handlers(encoder, event.safeguard_handlers, event.fields, effects);
  reaction.cells = std::move(effects.cells);
  encoded.guard = ctx_.terms.and_of(encoded.guard, ctx_.terms.all(std::exchange(ctx_.witnesses, {})));
}

void MiterEncoder::update(std::vector<Transition>& transitions) {
  const ExpressionEncoder now(ctx_, {&cells_});
  ctx_.knowledge_monitors.prepare(now);
  for (std::size_t index = 0; index < reactions_.size(); ++index) {
    const auto& [recording, cells] = reactions_[index];
    for (const auto& [cell, value] : cells.changes()) {
      if (!places_.contains(cell)) continue;
      const Stored& place = places_.at(cell);
      ctx_.storage.store(transitions[index], place, choose(ctx_.terms, recording.happens, value, place.value));
    }
    ctx_.knowledge_monitors.update(now, transitions[index], recording);
    ctx_.monitors.update(transitions[index], recording);
    ctx_.cat_monitors.update(transitions[index], recording);
  }
}

}  // namespace orcheck::encode
