#include "encode/watcher.hpp"

#include "encode/specification.hpp"

namespace orcheck {
namespace {

/// Far from the runner's families.
constexpr int first_family = 1 << 28;

}  // namespace

Watcher::Watcher(const Model& runner, const Symbolics& runner_cells, System& system, const EncodingOptions& options,
                 Pace& pace)
    : runner_(runner), watch_(*runner.watch), shop_(watch_.watcher, system, options, pace, first_family) {
  Symbolics cells = with_world(watch_, Symbolics(watch_.watcher.cell_count), runner_cells);
  for (const Variable& variable : watch_.watcher.variables) {
    for (int cell = 0; cell < variable.cell_count && variable.owner == Owner::safeguard; ++cell) {
      const int index = variable.first_cell + cell;
      cells[index] = places_.emplace(index, shop_.storage.add_cell(variable, cell)).first->second.value;
    }
  }
  cells_ = Cells(std::move(cells));
}

Cells Watcher::proposed_by(const EncodedAction& encoded) const {
  return cells_.changed_to(with_world(watch_, cells_.all(), encoded.proposed.all()));
}

void Watcher::compare(const Happening& happening, EncodedAction& encoded) {
  const Cells proposed = proposed_by(encoded);
  const Symbolics context = picked(encoded.context, watch_.context);
  Reader before(shop_, {.cells = &cells_, .proposed = &proposed, .candidate = &happening, .context = &context},
                happening.fields);
  const Judgement judgement(before);
  const auto unless = [&](Goal::Kind set, Term holds) {
    encoded.breaks[set] = shop_.terms.both(encoded.breaks[set], !holds);
  };
  unless(Goal::Kind::newly_accepted, decide(before, judgement).accepts);
  unless(Goal::Kind::newly_certified, judgement.certificate());
  unless(Goal::Kind::newly_allowed, judgement.allowed());
}

void Watcher::observe(const Action& action, EncodedAction& encoded) {
  Reaction& reaction = reactions_.emplace_back(Reaction{{}, cells_});
  if (action.event < 0 || encoded.guard == never) return;
  const Watch::Twin& twin = watch_.twins[action.event];
  if (twin.event < 0) {
    if (runner_.events[action.event].kind == Event::Kind::write) return;
    for (const auto set : {Goal::Kind::newly_accepted, Goal::Kind::newly_certified, Goal::Kind::newly_allowed})
      encoded.breaks.erase(set);
    return;
  }
  reaction.recording = {encoded.recording.happens,
                        {twin.event, picked(encoded.recording.happening.fields, twin.fields)}};
  const Happening& happening = reaction.recording.happening;
  if (action.kind == Action::Kind::attempt) compare(happening, encoded);

  const Event& event = watch_.watcher.events[twin.event];
  Effects effects{proposed_by(encoded)};
  Reader reader(shop_, {.cells = &effects.cells, .appended = &happening}, happening.fields);
  run_handlers(reader, event.safeguard_handlers, event.fields, effects);
  reaction.cells = std::move(effects.cells);
}

void Watcher::update(std::vector<Transition>& transitions) {
  const Reader now(shop_, {&cells_});
  shop_.recollection.prepare(now);
  for (std::size_t index = 0; index < reactions_.size(); ++index) {
    const auto& [recording, cells] = reactions_[index];
    for (const auto& [cell, place] : places_) {
      shop_.storage.store(transitions[index], place, choose(shop_.terms, recording.happens, cells[cell], place.value));
    }
    shop_.recollection.update(now, transitions[index], recording);
    shop_.monitors.update(transitions[index], recording);
  }
}

}  // namespace orcheck
