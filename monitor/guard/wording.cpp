#include "monitor/guard/wording.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <boost/locale/utf.hpp>

#include "model/spelling.hpp"
#include "monitor/words.hpp"
#include "support/letters.hpp"

namespace orcheck::monitor::guard {
namespace {

constexpr std::size_t most_facts = 8;
constexpr std::size_t longest_fact = 400;

std::string shortened(std::string text) {
  if (text.size() <= longest_fact) return text;
  std::size_t end = longest_fact;
  while (!starts_character(text[end])) --end;
  return text.erase(end) + "...";
}

std::string as_sentence(const std::string& doc) {
  std::string text = doc;
  std::ranges::replace(text, '\n', ' ');
  return text.empty() ? "" : " " + text + (text.find_last_of(".!?") == text.size() - 1 ? "" : ".");
}

/// The tools whose calls may match, or else the events.
std::string sources_of(const Policy& policy, const Pattern& pattern) {
  std::set<std::string_view> names;
  for (const Match& match : pattern) {
    const std::size_t before = names.size();
    const std::string& own = policy.model.events[match.event].name;
    for (const std::string_view tool : policy.mapping.names()) {
      if (tool != own && std::ranges::count(policy.mapping.events_of(tool), match.event) > 0) names.insert(tool);
    }
    if (names.size() == before) names.insert(own);
  }
  return fmt::to_string(fmt::join(names, " or "));
}

}  // namespace

std::string cause_text(const Model& model, Unknown unknown) {
  using enum Unknown::Cause;
  const auto event = [&] { return model.events[unknown.subject].name; };
  if (unknown.cause == perhaps) return fmt::format("it is not known whether {} happened", event());
  if (unknown.cause == in_flight && model.events[unknown.subject].kind == Event::Kind::event)
    return fmt::format("a call that may stand for {} has not ended", event());
  if (unknown.cause == overlap)
    return fmt::format("a call of {} ran at the same time as another step, and their order is not known", event());
  if (unknown.cause == time) return "it is not known when a call in flight takes effect";
  if (unknown.cause == other_ids)
    return fmt::format("there may be a {} that the run has not had", model.id_types[unknown.subject].name);
  if (unknown.cause == order)
    return fmt::format("the safeguard's `for` at line {} may depend on the order of the ids", unknown.subject);
  return cause_of(model, unknown).cause;
}

std::string fault_text(const Model& model, const Statement& store) {
  return fmt::format("{} at {} gives {} a value that does not fit", quoted(store.location),
                     line_reference(store.location), model.variables[store.place.index].name);
}

const Clause* clause_of(const Event& operation, const Violation& violation) {
  if (violation.given == nullptr) return static_cast<const Clause*>(violation.clause);
  const Reason& reason = *violation.given;
  const auto found = std::ranges::find_if(operation.policy, [&](const Clause& clause) {
    using enum ReasonKind;
    if (reason.kind == unmet) return clause.name == reason.clause;
    if (reason.kind == forbidden_actuation)
      return clause.kind == Clause::Kind::writes || clause.kind == Clause::Kind::permits;
    return reason.kind != invalid_message && clause.subject.index == reason.subject.index &&
           clause.kind == (reason.kind == missing_authority ? Clause::Kind::needs : Clause::Kind::requires_claim);
  });
  return found == operation.policy.end() ? nullptr : &*found;
}

std::string violation_text(const LiveRun& run, const LoggedStep& attempt, const Violation& violation) {
  const Model& model = run.policy.model;
  if (violation.failed == "totality")
    return fmt::format("The check at {} reaches no verdict.", line_reference(violation.location));
  const Clause* clause = clause_of(model.events[attempt.event], violation);
  std::string text = quoted(clause != nullptr ? clause->location : violation.location);
  text += clause == nullptr && violation.given != nullptr ? (violation.unknown ? " may be reached" : " is reached")
          : violation.unknown                             ? " may fail"
                                                          : " fails";

  std::vector<std::string> facts;
  if (violation.unknown) facts.push_back(cause_text(model, violation.unknown));
  for (const std::string& fact : violation.notes.facts) {
    if (facts.size() < most_facts && std::ranges::count(facts, shortened(fact)) == 0 &&
        fact.find(" is unknown") == std::string::npos)
      facts.push_back(shortened(fact));
  }
  text += facts.empty() ? "." : ", because " + listed(facts) + ".";

  std::string doc = clause != nullptr ? as_sentence(clause->doc) : "";
  std::string advice;
  if (clause != nullptr && clause->kind == Clause::Kind::needs) {
    const Authority& authority = model.authorities[clause->subject.index];
    doc += as_sentence(authority.doc);
    if (!authority.granted_by.empty())
      advice =
          fmt::format(" {} is granted by {}.",
                      shortened(subject_text(run.evaluator, authority.name, authority.params, violation.arguments)),
                      sources_of(run.policy, authority.granted_by));
  } else if (clause != nullptr && clause->kind == Clause::Kind::requires_claim) {
    const Claim& claim = model.claims[clause->subject.index];
    doc += as_sentence(claim.doc);
    if (!claim.witnessed_by.empty())
      advice = fmt::format(" {} must first be shown by {}{}.",
                           shortened(subject_text(run.evaluator, claim.name, claim.params, violation.arguments)),
                           violation.failed == name_of(ReasonKind::stale_witness) ? "a new " : "",
                           sources_of(run.policy, claim.witnessed_by));
  }
  if (violation.unknown.cause == Unknown::Cause::in_flight) advice.clear();
  return text + doc + advice;
}

Answer rejection_of(const Message& call, const std::string& reason, const std::string& why) {
  return {Message::Verdict::reject, reason, fmt::format("{} is rejected. {}", call.name, why)};
}

std::string question_text(const Message& call, const std::vector<std::string>& subjects, const std::string& doc) {
  return fmt::format("Allow {} with {}? A yes grants {}.{}", call.name, call.body, listed(subjects), as_sentence(doc));
}

std::string visible(std::string_view text) {
  static const RE2 hidden(R"(([\p{Cc}\p{Cf}\p{Zl}\p{Zp}]))");
  std::string shown;
  for (re2::StringPiece found; RE2::PartialMatch(text, hidden, &found); text.remove_prefix(found.end() - text.data())) {
    const char* start = found.begin();
    shown.append(text.data(), start);
    shown += fmt::format("\\u{:04x}", boost::locale::utf::utf_traits<char>::decode_valid(start));
  }
  return shown.append(text);
}

}  // namespace orcheck::monitor::guard
