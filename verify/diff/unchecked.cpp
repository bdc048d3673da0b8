#include "verify/diff/unchecked.hpp"

#include <fmt/format.h>

#include "model/compare/cat_likeness.hpp"
#include "support/words.hpp"
#include "verify/diff/log_changes.hpp"
#include "verify/diff/validity.hpp"

namespace orcheck::verify {
namespace {

void add_known_flaws(const Model& old_model, const Model& new_model, std::vector<Warning>& warnings) {
  for (const Goal& goal : new_model.goals) {
    const int before = position_of(old_model.goals, goal.name);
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
    if (clause.kind == Clause::Kind::actuation_ok) return std::nullopt;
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

/// The clauses for the certificate or for what is allowed, as conditions. A `permits` counts as if the world changed.
std::vector<Expr> conditions_of(const Model& model, const Event& operation, bool is_allowance) {
  using enum Clause::Kind;
  using Op = Expr::Op;
  const auto has = [&](Clause::Kind kind) { return std::ranges::count(operation.policy, kind, &Clause::kind) > 0; };
  std::vector<Expr> conditions;
  for (const Clause& clause : operation.policy) {
    const auto add = [&](Expr condition) {
      for (auto loop = clause.loops.rbegin(); loop != clause.loops.rend(); ++loop) {
        condition = {.op = Op::forall, .args = {condition}, .binder = loop->variable};
        if (loop->over) condition.args.push_back(*loop->over);
      }
      conditions.push_back(std::move(condition));
    };
    const auto demand = [&](Op op) {
      add({.op = Op::implies,
           .args = {clause.condition, {.op = op, .args = clause.subject.args, .index = clause.subject.index}}});
    };
    if ((clause.kind == allow) != is_allowance || clause.kind == writes ||
        (clause.kind == permits && has(actuation_ok)))
      continue;
    if (clause.kind == requires_claim) {
      demand(Op::reliable);
      if (!has(witnesses_ok) && !model.claims[clause.subject.index].witnessed_by.empty()) demand(Op::current);
    } else if (clause.kind != needs) {
      add(clause.condition);
    } else if (!has(authority_ok)) {
      demand(Op::granted);
    }
  }
  return conditions;
}

}  // namespace

std::vector<Warning> find_weaker_policies(Translation& translation, bool allow, Backend backend) {
  std::vector<Warning> warnings;
  for (int index = 0; index < std::ssize(translation.old_model().events); ++index) {
    const int event = translation.event(index);
    if (event < 0) continue;
    const Event& now = translation.new_model().events[event];
    const auto before =
        translation(conditions_of(translation.old_model(), translation.old_model().events[index], allow),
                    translation.slots_of_event(index));
    const std::vector<Expr> after = conditions_of(translation.new_model(), now, allow);
    if (!before || before->empty() || same(*before, after)) continue;
    const Expr all{.op = Expr::Op::logical_and, .args = *before};
    if (is_ruled_out([&] { return encode::breach_of_implication(translation.host(), after, all, now.fields, event); },
                     backend))
      continue;
    warnings.push_back({"rewritten", fmt::format("the policy of {} may now ask less, though no run shows it", now.name),
                        now.location});
  }
  const std::vector<CatCheck>& old_checks = translation.old_model().cat.checks;
  const std::vector<CatCheck>& checks = translation.new_model().cat.checks;
  for (const CatCheck& check : old_checks) {
    const auto has_its_name = [&](const CatCheck& other) { return other.name == check.name; };
    if (!allow || std::ranges::count_if(checks, has_its_name) >= std::ranges::count_if(old_checks, has_its_name))
      continue;
    if (std::ranges::any_of(checks, [&](const CatCheck& now) { return is_like(translation, check, now); })) continue;
    warnings.push_back(
        {"rewritten", fmt::format("the check {} is gone, though no run shows it", quoted(check.location))});
  }
  return warnings;
}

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
    if (std::ranges::any_of(new_model.cat.flags, [&](const CatCheck& now) { return is_like(translation, flag, now); }))
      continue;
    const int namesake = position_of(new_model.cat.flags, flag.name);
    warnings.push_back({"rewritten",
                        fmt::format("the flag `{}` is {}", flag.name, namesake < 0 ? "gone" : "written differently"),
                        namesake < 0 ? Location{} : new_model.cat.flags[namesake].location});
  }
  add_known_flaws(old_model, new_model, warnings);
  std::ranges::move(log_changes(old_model, new_model), std::back_inserter(warnings));
  return warnings;
}

}  // namespace orcheck::verify
