#include "verify/diff/unchecked.hpp"

#include <fmt/format.h>

namespace orcheck::verify {
namespace {

void add_known_flaws(const Model& old_model, const Model& new_model, std::vector<Warning>& warnings) {
  for (const Goal& goal : new_model.goals) {
    const int before = position_of(old_model.goals, goal.name);
    // A new property that is known to fail takes nothing away.
    if (before < 0 && goal.is_property()) continue;
    for (const KnownFlaw& flaw : goal.known_flaws) {
      const auto covers_it = [&](const KnownFlaw& known) {
        return known.place.empty() || known.place == flaw.place || flaw.place.starts_with(known.place + ".");
      };
      if (before >= 0 && std::ranges::any_of(old_model.goals[before].known_flaws, covers_it)) continue;
      warnings.push_back(
          {"new_known_flaw",
           fmt::format("{} is now expected to be refuted{}{}", goal.name, flaw.place.empty() ? "" : " at ", flaw.place),
           flaw.location});
    }
  }
}

/// Nothing if it may write anywhere.
std::optional<std::vector<Place>> writable_by(const std::vector<Clause>& policy) {
  std::optional<std::vector<Place>> places;
  for (const Clause& clause : policy) {
    if (clause.kind != Clause::Kind::writes) continue;
    if (!places) places.emplace();
    places->insert(places->end(), clause.places.begin(), clause.places.end());
  }
  return places;
}

bool may_write_more(Translation& translation, int index, const Event& now) {
  const std::optional<std::vector<Place>> written = writable_by(translation.old_model().events[index].policy);
  if (!written) return false;
  const std::optional<std::vector<Place>> before = translation(*written, translation.slots_of_event(index));
  const std::optional<std::vector<Place>> after = writable_by(now.policy);
  // Other keys show in the sets; fewer keys need not.
  const auto is_within = [&](const Place& place) {
    return std::ranges::any_of(*before, [&](const Place& whole) {
      return whole.index == place.index && whole.keys.size() <= place.keys.size();
    });
  };
  return !before || !after || !std::ranges::all_of(*after, is_within);
}

}  // namespace

std::vector<Warning> find_unchecked(Translation& translation) {
  const Model& old_model = translation.old_model();
  const Model& new_model = translation.new_model();
  std::vector<Warning> warnings;
  for (int index = 0; index < std::ssize(old_model.events); ++index) {
    if (translation.event(index) < 0) continue;
    const Event& now = new_model.events[translation.event(index)];
    if (old_model.events[index].check && !now.check && new_model.ideal_safeguard)
      warnings.push_back(
          {"rewritten", now.name + " has lost its check, and the ideal safeguard stands in for it", now.location});
    if (may_write_more(translation, index, now))
      warnings.push_back({"rewritten", "the `writes` of " + now.name + " now allow more", now.location});
  }
  for (const CatCheck& flag : old_model.cat.flags) {
    if (position_of(new_model.cat.flags, flag.name) < 0)
      warnings.push_back({"rewritten", "the flag `" + flag.name + "` is gone"});
  }
  add_known_flaws(old_model, new_model, warnings);
  return warnings;
}

}  // namespace orcheck::verify
