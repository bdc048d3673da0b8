#include "interpret/explain/history.hpp"

#include <fmt/format.h>

#include "interpret/bases.hpp"
#include "interpret/explain/evidence.hpp"
#include "interpret/explain/knowledge.hpp"
#include "interpret/explain/words.hpp"
#include "interpret/specification.hpp"

namespace orcheck::interpret {
namespace {

/// `at step 1, 15min ago`.
std::string with_age(const View& view, const RecordedEvent& recorded) {
  return fmt::format("at step {}, {} ago", recorded.step,
                     duration_text(time_in(view.model, view.cells) - recorded.time));
}

std::string happenings(const View& view, const BoundPattern& pattern, const BoundPattern& since) {
  const std::string subject = pattern_text(view.model, pattern);
  const std::vector<const RecordedEvent*> matches = all_matches(view.trace, pattern, since);
  const RecordedEvent* boundary = latest_match(view.trace, since);
  if (const RecordedEvent* latest = latest_match(view.trace, pattern);
      latest != nullptr && since.too_old.is_finite() && (boundary == nullptr || boundary->time <= since.too_old)) {
    const std::string window = duration_text(time_in(view.model, view.cells) - since.too_old);
    if (matches.empty())
      return fmt::format("{} last happened {}, which is not within {}", subject, with_age(view, *latest), window);
    return fmt::format("within {}, {} happened {}", window, subject,
                       matches.size() == 1 ? with_age(view, *latest) : at_steps(matches));
  }
  if (boundary != nullptr && latest_match(view.trace, pattern) != nullptr) {
    const std::string after = fmt::format("{} at step {}", view.model.events[boundary->event].name, boundary->step);
    if (matches.empty()) return fmt::format("{} has not happened since {}", subject, after);
    return fmt::format("since {}, {} happened {}", after, subject, at_steps(matches));
  }
  if (matches.empty()) return subject + " has never happened";
  const std::string unanswered =
      since.alternatives.empty() ? "" : ", and " + pattern_text(view.model, since) + " never has";
  return subject + " happened " + at_steps(matches) + unanswered;
}

std::string latest_event_text(const View& view, const Pattern& pattern) {
  if (latest_event(view, pattern) == nullptr) return "nothing has been recorded";
  const RecordedEvent& latest = *latest_event(view, pattern);
  const Event& event = view.model.events[latest.event];
  return fmt::format("the latest recorded event is {} at step {}",
                     applied_text(view.model, event.name, event.fields, latest.fields), latest.step);
}

/// The first event that matches `wanted` and is not before `start`. There must be one.
const RecordedEvent& first_from(const Trace& trace, const RecordedEvent& start, const BoundPattern& wanted) {
  const RecordedEvent* first = &start;
  for (const RecordedEvent& recorded : trace) {
    if (wanted.matching(recorded)) first = &recorded;
    if (&recorded == &start) break;
  }
  return *first;
}

}  // namespace

std::string grounds_text(const View& view, const Frame& frame, const Expr& condition) {
  const Evidence evidence = gather_evidence(view, frame, condition);
  if (evidence.facts.empty()) return fmt::format("{} is {}", quoted(evidence.decisive->location), evidence.value);
  return fmt::format("{}", fmt::join(evidence.facts, "; "));
}

std::string query_history(const View& view, Frame frame, const Expr& query) {
  if (query.op == Expr::Op::just) return latest_event_text(view, query.pattern);
  const BoundPattern pattern = bind_pattern(view, frame, query.pattern);
  const BoundPattern since = bind_boundary(view, frame, query.since, query.window);
  std::string happened = happenings(view, pattern, since);
  if (query.op == Expr::Op::seen || query.op == Expr::Op::count) return happened;

  const Match& first = query.pattern.front();
  const Local& read = view.model.events[first.event].fields[first.value_field];
  const std::string field = read.name + path_text(read.type, first.value_path);
  const std::string value = value_text(view.model, query.type, evaluate(view, frame, query));
  if (query.op == Expr::Op::sum) return fmt::format("{}, so the sum of {} is {}", happened, field, value);
  const bool found = latest_match(view.trace, pattern, since) != nullptr;
  return fmt::format("{}, so the last {} {} {}", happened, field, found ? "is" : "defaults to", value);
}

std::string claim_history(const View& view, int claim, Frame arguments, bool reliability) {
  const Claim& declared = view.model.claims[claim];
  const std::string name = applied_text(view.model, declared.name, declared.params, arguments);
  if (const std::optional<int> instance = find_claim(view.model, claim, arguments); instance && reliability) {
    if (!is_reliable(view, *instance)) return name + " is not reliable: " + kind_of_unreliability(view, *instance);
    return name + " is reliable: it is true, the source supports it, and the model holds it";
  }
  const ClaimStatus status = claim_status(view, claim, arguments);
  if (declared.witnessed_by.empty()) return name + " can never be relied on: it has no `witnessed by`";
  if (status.witness == nullptr) {
    const BoundPattern witness = bind_pattern(view, arguments, declared.witnessed_by);
    return fmt::format("{} was never witnessed: there is no {}", name, pattern_text(view.model, witness));
  }
  const int witnessed = status.witness->step;
  if (reliability && is_reliable(view, claim, arguments)) {
    return fmt::format("{} is reliable: witnessed at step {}{}", name, witnessed,
                       declared.holds_when ? ", and true now" : "");
  }
  if (reliability) {
    return fmt::format("{} was witnessed at step {} but is not true now ({})", name, witnessed,
                       grounds_text(view, arguments, *declared.holds_when));
  }
  if (status.current())
    return fmt::format("{} is current: witnessed at step {}, and not invalidated since", name, witnessed);
  if (status.invalidation == nullptr)
    return fmt::format("{} is stale: witnessed {}, and it expires after {}", name, with_age(view, *status.witness),
                       duration_text(declared.lifetime));
  return fmt::format("{} is stale: witnessed at step {}, invalidated at step {}", name, witnessed,
                     status.invalidation->step);
}

GrantStatus grant_status(const View& view, int authority, Frame arguments) {
  const Authority& declared = view.model.authorities[authority];
  const RecordedEvent* grant = latest_match(view.trace, bind_pattern(view, arguments, declared.granted_by));
  const BoundPattern revoked_by = bind_pattern(view, arguments, declared.revoked_by);
  const RecordedEvent* revocation = latest_match(view.trace, revoked_by);
  if (grant == nullptr || revocation == nullptr || revocation->step < grant->step) return {grant};
  return {grant, &first_from(view.trace, *grant, revoked_by)};
}

std::string authority_history(const View& view, int authority, Frame arguments) {
  const Authority& declared = view.model.authorities[authority];
  const std::string name = applied_text(view.model, declared.name, declared.params, arguments);
  if (declared.granted_when) {
    return fmt::format("{} is {}granted ({})", name, is_granted(view, authority, arguments) ? "" : "not ",
                       grounds_text(view, arguments, *declared.granted_when));
  }
  const auto [grant, revocation] = grant_status(view, authority, arguments);
  if (grant == nullptr) {
    const BoundPattern granted_by = bind_pattern(view, arguments, declared.granted_by);
    return fmt::format("{} was never granted: there is no {}", name, pattern_text(view.model, granted_by));
  }
  if (revocation == nullptr && declared.lifetime > 0) {
    return fmt::format("{} {} granted {}, and it expires after {}", name,
                       is_granted(view, authority, arguments) ? "was" : "is no longer granted:", with_age(view, *grant),
                       duration_text(declared.lifetime));
  }
  if (revocation == nullptr) {
    return fmt::format("{} was granted at step {}{}", name, grant->step,
                       declared.revoked_by.empty() ? "" : ", and not revoked since");
  }
  return fmt::format("{} is no longer granted: granted at step {}, revoked at step {}", name, grant->step,
                     revocation->step);
}

std::string why_disabled(const View& view, const Action& action) {
  const std::string name = action_text(view.model, action);
  if (!action.params.empty()) {
    std::vector<std::string> guards;
    for (const Expr* guard : {&action.guard, action.event < 0 ? nullptr : &view.model.events[action.event].guard}) {
      if (guard != nullptr && guard->op != Expr::Op::constant) guards.push_back(quoted(guard->location));
    }
    return name + " is not enabled" + (guards.empty() ? "" : ": no arguments pass " + listed(guards));
  }
  Frame frame;
  const Expr& guard = holds(view, frame, action.guard) ? view.model.events[action.event].guard : action.guard;
  return fmt::format("{} is not enabled ({})", name, grounds_text(view, {}, guard));
}

}  // namespace orcheck::interpret
