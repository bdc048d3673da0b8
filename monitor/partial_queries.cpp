// Queries, claims and authorities.
#include <fmt/format.h>

#include "model/implicit.hpp"
#include "model/spelling.hpp"
#include "monitor/beliefs.hpp"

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
        match(evaluator.history.latest(pattern)),
        ending(evaluator.history.latest(sought(evaluator, frame, boundary))),
        too_old(length == 0 ? Latest{} : evaluator.history.outside(length)),
        since(later_of(ending, too_old)),
        span(length) {}

  Truth ever() const { return match.sure >= 0 || match.possible < 0 ? Truth(match.sure >= 0) : Truth(match.unknown); }
  Truth seen() const {
    if (match.sure > std::max(since.possible, ending.until)) return true;
    if (match.possible <= too_old.sure || std::max(match.possible, match.until + 1) <= ending.sure) return false;
    if (match.sure != match.possible) return Truth(match.unknown);
    if (since.unknown) return Truth(since.unknown);
    return Truth(ending.until >= match.sure ? ending.unknown : match.unknown);
  }

  std::vector<Sought> pattern;
  Latest match;
  Latest ending;  ///< The event that follows `since`.
  Latest too_old;
  Latest since;  ///< The later of those two.
  Int span;
};

/// `gained` and `lost` are verbs, such as `granted` and `revoked`.
void note_standing(const PartialEvaluator& evaluator, const Window& window, const std::string& name, const char* gained,
                   const char* lost) {
  const auto at = [&](Position step) { return moment_of(evaluator.history.step_at(step)); };
  const Position gain = window.match.possible;
  const Position loss = window.ending.possible;
  if (gain < 0) {
    evaluator.note(
        fmt::format("{} was never {}: there is no {}", name, gained, sought_text(evaluator, window.pattern)));
  } else if (window.seen().is_true()) {
    evaluator.note(fmt::format("{} was {} {}", name, gained, at(gain)), {gain});
  } else if (loss < gain && window.too_old.possible >= gain) {
    evaluator.note(fmt::format("{} was {} {}, and {} expired after {}", name, gained, at(gain),
                               window.seen().unknown ? "may have" : "has", duration_text(window.span)),
                   {gain});
  } else if (window.seen().is_false() && window.ending.sure >= 0) {
    evaluator.note(fmt::format("{} was {} {}, and {} {}", name, gained, at(gain), lost, at(window.ending.sure)),
                   {gain, window.ending.sure});
  } else if (loss >= 0 && (loss >= gain || window.match.sure == gain)) {
    evaluator.note(fmt::format("{} may have been {} {}", name, lost, at(loss)), {gain, loss});
  } else {
    evaluator.note(fmt::format("{} may have been {} {}", name, gained, at(gain)), {gain});
  }
}

Truth just(const PartialEvaluator& evaluator, const Window& window, const Expr& query) {
  const Latest last = evaluator.history.last_step(sees_rejections(evaluator.model, query.pattern));
  if (window.match.possible < 0) return false;
  if (last.unknown) return Truth(last.unknown);
  if (window.match.possible != last.sure) return false;
  return window.match.sure == last.sure ? Truth(true) : Truth(window.match.unknown);
}

Partial last(const PartialEvaluator& evaluator, Partials& frame, const Window& window, const Expr& query) {
  const Truth found = window.seen();
  if (found.is_false()) return evaluator.quiet().value(frame, query.args[0]);
  if (found.unknown) return Partial(found.unknown);
  if (window.match.sure != window.match.possible || window.match.is_contested) return Partial(window.match.unknown);
  const LoggedStep step = evaluator.history.step_at(window.match.sure);
  const Match& match = *std::ranges::find(query.pattern, step.event, &Match::event);
  const Partial whole = field_of(step, match.value_field);
  return whole.unknown ? whole : Partial(part_at(whole.value, match.value_path));
}

void note_query(const PartialEvaluator& evaluator, const Window& window, const Expr& query, const Partial& answer) {
  const std::string pattern =
      sought_text(evaluator, window.pattern) + (window.span > 0 ? " within " + duration_text(window.span) : "");
  const Position match = window.seen().is_false() ? -1 : window.match.possible;
  const Position since = window.match.possible < 0 ? -1 : window.ending.possible;
  const auto at = [&](Position step) { return moment_of(evaluator.history.step_at(step)); };
  const std::string none =
      since < 0 ? "there is no " + pattern : fmt::format("there is no {} after what happened {}", pattern, at(since));
  if (query.op == Op::just) {
    const Position last = evaluator.history.last_step(sees_rejections(evaluator.model, query.pattern)).sure;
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
                                         : history.total(expr, window.pattern, window.ending, window.too_old);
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
