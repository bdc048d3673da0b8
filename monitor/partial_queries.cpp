// Queries, claims and authorities.
#include <fmt/format.h>

#include "model/implicit.hpp"
#include "monitor/beliefs.hpp"
#include "monitor/clock.hpp"
#include "monitor/words.hpp"

namespace orcheck::monitor {
namespace {

using Op = Expr::Op;

std::vector<Sought> sought(const PartialEvaluator& evaluator, Partials& frame, const Pattern& pattern) {
  const PartialEvaluator quiet = evaluator.quiet();
  std::vector<Sought> all;
  all.reserve(pattern.size());
  for (const Match& match : pattern) {
    Sought& one = all.emplace_back(Sought{&match});
    for (const Test& test : match.tests) one.operands.push_back(quiet.value(frame, test.operand));
    if (evaluator.notes != nullptr) evaluator.notes->events.push_back(match.event);
  }
  return all;
}

/// The latest match of a pattern, and of what it must come after.
struct Window {
  Window(const PartialEvaluator& evaluator, Partials& frame, const Pattern& wanted, const Pattern& boundary,
         Int length = 0)
      : pattern(sought(evaluator, frame, wanted)),
        match(evaluator.trace.latest(pattern)),
        ending(evaluator.trace.latest(sought(evaluator, frame, boundary))),
        since(ending),
        span(length) {
    if (span == 0) return;
    const Latest too_old = evaluator.clock->outside(span);
    since = {std::max(since.sure, too_old.sure), std::max(since.possible, too_old.possible),
             too_old.possible > since.possible ? too_old.unknown : since.unknown};
    if (since.sure == since.possible) since.unknown = {};
  }

  Truth ever() const { return match.sure >= 0 || match.possible < 0 ? Truth(match.sure >= 0) : Truth(match.unknown); }
  Truth seen() const {
    if (match.sure > since.possible || match.possible <= since.sure) return match.sure > since.possible;
    return Truth(match.sure != match.possible ? match.unknown : since.unknown);
  }

  std::vector<Sought> pattern;
  Latest match;
  Latest ending;  ///< The event that follows `since`.
  Latest since;   ///< That, or the last step that is too old.
  Int span;
};

/// `gained` and `lost` are verbs, such as `granted` and `revoked`.
void note_standing(const PartialEvaluator& evaluator, const Window& window, const std::string& name, const char* gained,
                   const char* lost) {
  const auto at = [&](int step) { return moment_of(evaluator.run.steps[step]); };
  const int gain = window.match.possible;
  const int loss = window.ending.possible;
  if (gain < 0) {
    evaluator.note(
        fmt::format("{} was never {}: there is no {}", name, gained, sought_text(evaluator, window.pattern)));
  } else if (window.seen().is_true()) {
    evaluator.note(fmt::format("{} was {} {}", name, gained, at(gain)), {gain});
  } else if (loss < gain && window.since.possible >= gain) {
    evaluator.note(fmt::format("{} was {} {}, and {} expired after {}", name, gained, at(gain),
                               window.seen().unknown ? "may have" : "has", duration_text(window.span)),
                   {gain});
  } else if (window.seen().is_false() && window.ending.sure >= 0) {
    evaluator.note(fmt::format("{} was {} {}, and {} {}", name, gained, at(gain), lost, at(window.ending.sure)),
                   {gain, window.ending.sure});
  } else if (loss >= gain || window.match.sure == gain) {
    evaluator.note(fmt::format("{} may have been {} {}", name, lost, at(loss)), {gain, loss});
  } else {
    evaluator.note(fmt::format("{} may have been {} {}", name, gained, at(gain)), {gain});
  }
}

Partial total(const PartialEvaluator& evaluator, const Window& window, const Expr& query) {
  Unknown unknown = window.since.unknown;
  const Total sure = evaluator.trace.total(window.pattern, window.since.possible, false, unknown);
  const Total possible = evaluator.trace.total(window.pattern, window.since.sure, true, unknown);
  if (query.op == Op::count)
    return Partial(unknown, {sure.count, possible.unknown_terms > 0 ? Int::infinity() : possible.count});
  const bool only_grows = query.type.range.lo >= 0;
  if (possible.unknown_terms > 0 || (sure.count != possible.count && !only_grows)) return Partial(unknown);
  return Partial(unknown, {sure.sum, possible.sum});
}

Truth just(const PartialEvaluator& evaluator, const Window& window, const Expr& query) {
  const int last = evaluator.trace.last_step(sees_rejections(evaluator.model, query.pattern));
  if (last >= 0 && !evaluator.run.steps[last].is_certain) return happened(evaluator.run.steps[last]);
  if (last < 0 || window.match.possible != last) return false;
  return window.match.sure == last ? Truth(true) : Truth(window.match.unknown);
}

Partial last(const PartialEvaluator& evaluator, Partials& frame, const Window& window, const Expr& query) {
  const Truth found = window.seen();
  if (found.is_false()) return evaluator.quiet().value(frame, query.args[0]);
  if (found.unknown) return Partial(found.unknown);
  if (window.match.sure != window.match.possible) return Partial(window.match.unknown);
  const LoggedStep& step = evaluator.run.steps[window.match.sure];
  const Match& match = *std::ranges::find(query.pattern, step.event, &Match::event);
  const Partial whole = field_of(step, match.value_field);
  return whole.unknown ? whole : Partial(part_at(whole.value, match.value_path));
}

void note_query(const PartialEvaluator& evaluator, const Window& window, const Expr& query, const Partial& answer) {
  const std::string pattern =
      sought_text(evaluator, window.pattern) + (window.span > 0 ? " within " + duration_text(window.span) : "");
  const int match = window.seen().is_false() ? -1 : window.match.possible;
  const int since = window.match.possible < 0 ? -1 : window.ending.possible;
  const auto at = [&](int step) { return moment_of(evaluator.run.steps[step]); };
  const std::string none =
      since < 0 ? "there is no " + pattern : fmt::format("there is no {} after what happened {}", pattern, at(since));
  if (query.op == Op::just) {
    const int last = evaluator.trace.last_step(sees_rejections(evaluator.model, query.pattern));
    return evaluator.note(last < 0 ? "nothing came before it" : "the latest event is the one " + at(last), {last});
  }
  if (query.op == Op::seen) {
    const char* how = answer.unknown ? "may have happened" : "happened";
    return evaluator.note(match < 0 ? none : fmt::format("{} {} {}", pattern, how, at(match)), {match, since});
  }
  const std::string value = partial_text(evaluator, query.type, answer);
  const Match& first = query.pattern.front();
  const std::string field =
      query.op == Op::count ? "" : evaluator.model.events[first.event].fields[first.value_field].name;
  if (query.op == Op::last) {
    return evaluator.note(match < 0 ? fmt::format("{}, so the last {} defaults to {}", none, field, value)
                                    : fmt::format("the last {} is {} ({})", field, value, at(match)),
                          {match, since});
  }
  const std::string what =
      query.op == Op::count ? "the count of " + pattern : fmt::format("the sum of {} over {}", field, pattern);
  evaluator.note(fmt::format("{} is {}{}", what, value, match < 0 ? "" : ", the latest " + at(match)), {match, since});
}

}  // namespace

Partial PartialEvaluator::query(Partials& frame, const Expr& expr) const {
  const Window window(*this, frame, expr.pattern, expr.since, expr.window);
  Partial answer = expr.op == Op::seen   ? Partial(window.seen())
                   : expr.op == Op::just ? Partial(just(*this, window, expr))
                   : expr.op == Op::last ? last(*this, frame, window, expr)
                                         : total(*this, window, expr);
  if (notes != nullptr) note_query(*this, window, expr, answer);
  return answer;
}

Witnessing PartialEvaluator::claim(int index, Partials arguments) const {
  const Claim& declared = model.claims[index];
  const Window window(*this, arguments, declared.witnessed_by, declared.invalidated_by, declared.lifetime);
  if (notes != nullptr)
    note_standing(*this, window, subject_text(*this, declared.name, declared.params, arguments), "witnessed",
                  "invalidated");
  return {window.ever(), window.seen()};
}

Truth PartialEvaluator::reliable(int claim, Partials arguments) const {
  const Claim& declared = model.claims[claim];
  const auto name = [&] { return subject_text(*this, declared.name, declared.params, arguments); };
  if (!declared.instances.empty()) {
    const Truth known = beliefs->reliable(quiet(), claim, arguments);
    if (notes != nullptr)
      note(name() + (known.unknown ? " may not be" : known.value ? " is" : " is not") + " reliable");
    return known;
  }
  if (declared.witnessed_by.empty()) {
    if (notes != nullptr) note(name() + " can never be relied on: it has no `witnessed by`");
    return false;
  }
  const Window window(*this, arguments, declared.witnessed_by, {});
  if (notes != nullptr) note_standing(*this, window, name(), "witnessed", "");
  if (window.ever().is_false() || !declared.holds_when) return window.ever();
  return window.ever() & holds(arguments, *declared.holds_when);
}

Truth PartialEvaluator::granted(int authority, Partials arguments) const {
  const Authority& declared = model.authorities[authority];
  if (declared.granted_when) return holds(arguments, *declared.granted_when);
  const Window window(*this, arguments, declared.granted_by, declared.revoked_by, declared.lifetime);
  if (notes != nullptr)
    note_standing(*this, window, subject_text(*this, declared.name, declared.params, arguments), "granted", "revoked");
  return window.seen();
}

}  // namespace orcheck::monitor
