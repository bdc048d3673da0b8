#include "interpret/explain/step.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "interpret/bases.hpp"
#include "interpret/execute.hpp"
#include "interpret/explain/cat.hpp"
#include "interpret/explain/evidence.hpp"
#include "interpret/explain/history.hpp"
#include "interpret/explain/knowledge.hpp"
#include "interpret/explain/words.hpp"
#include "interpret/specification.hpp"
#include "support/errors.hpp"

namespace orcheck::interpret {
namespace {

using Kind = Clause::Kind;

const char* keyword_of(Kind kind) {
  switch (kind) {
    case Kind::requires_claim: return "requires";
    case Kind::needs: return "needs";
    case Kind::writes: return "writes";
    case Kind::allow: return "allow";
    case Kind::permits: return "permits";
    case Kind::provided: return "provided";
    case Kind::witnesses_ok: return "witnesses_ok";
    case Kind::authority_ok: return "authority_ok";
    case Kind::actuation_ok: return "actuation_ok";
  }
  return "";
}

std::string clause_title(const std::string& keyword, const std::string& name) {
  return "`" + keyword + (name.empty() ? "" : " " + name) + "`";
}

bool can_accept(const Block& block) {
  return std::ranges::any_of(block, [](const Statement& statement) {
    return statement.kind == Statement::Kind::accept || std::ranges::any_of(statement.blocks, can_accept);
  });
}

class AttemptExplainer {
 public:
  AttemptExplainer(const Attempt& attempt, const Outcome& outcome, std::vector<Remark>& remarks)
      : model_(attempt.now().model),
        attempt_(attempt),
        operation_(attempt.operation()),
        outcome_(outcome),
        view_(attempt.now()),
        assessment_(assess(attempt)),
        given_(decision_text(view_, outcome.decision)),
        remarks_(remarks) {}

  /// Gives the headline.
  std::string explain(Goal::Kind obligation) {
    switch (obligation) {
      case Goal::Kind::acceptance_adequacy:
        not_allowed();
        certificate_held();
        return "a call has its certificate, yet is not allowed";
      case Goal::Kind::accept_soundness:
        certificate_missing();
        accepted_unseen();
        return "the safeguard accepted a call that has no certificate";
      case Goal::Kind::reject_soundness:
        untrue_reason();
        return "the safeguard rejected a call for a reason that is not true";
      case Goal::Kind::totality: no_verdict(); return "a check ends without a verdict";
      case Goal::Kind::diagnostic_coherence:
        incoherence();
        return "a reason to reject a call is true, yet the part of the certificate that it blames holds";
      case Goal::Kind::enforcement:
        not_allowed();
        accepted_unseen();
        return "the safeguard accepted a call that is not allowed";
      case Goal::Kind::interface: return broken_interface();
      case Goal::Kind::conformance:
        promises("ensures", operation_.ensures);
        return "an accepted call does not do what it ensures";
      case Goal::Kind::denotation:
        explain_denotation(attempt_, remarks_);
        return "the denotation of a message is undefined";
      case Goal::Kind::completeness:
        say("The safeguard rejects the call" + (given_.empty() ? "." : " with `" + given_ + "`."),
            outcome_.decision.statement != nullptr ? outcome_.decision.statement->location : Location{});
        certificate_held();
        return "the safeguard rejected a call that has its certificate";
      default: throw InternalFault(fmt::format("an attempt cannot break {}", name_of(obligation)));
    }
  }

 private:
  void say(std::string text, const Location& location = {}, std::string doc = "") {
    remarks_.push_back({std::move(text), location, std::move(doc)});
  }

  void say_of(const Declaration& declaration, std::string text) {
    say(std::move(text), declaration.location, declaration.doc);
  }

  void say_condition(const Declaration& clause, const std::string& keyword, const Expr& condition, const Frame& frame,
                     const std::vector<Loop>& loops) {
    Evidence evidence = gather_evidence(view_, frame, condition);
    const std::vector<std::string> outer = bindings_text(model_, variables_of(loops), frame);
    evidence.bindings.insert(evidence.bindings.begin(), outer.begin(), outer.end());
    const std::string lead = clause_title(keyword, clause.name) + (evidence.value ? " holds: " : " fails: ");
    const bool narrowed = evidence.decisive != &condition && evidence.decisive->location.file;
    say(verdict_sentence(lead, evidence), narrowed ? evidence.decisive->location : clause.location, clause.doc);
  }

  void say_condition(const AppliedClause& applied) {
    const Clause& clause = *applied.clause;
    say_condition(clause, keyword_of(clause.kind), clause.condition, applied.frame, clause.loops);
  }

  /// Explains each clause of a kind that has this value, for the first values of its `for`s that give it.
  void conditions(Kind kind, bool value) {
    const Clause* previous = nullptr;
    for (const AppliedClause& applied : assessment_.clauses) {
      if (!applied.is(kind) || applied.holds != value || applied.clause == previous) continue;
      say_condition(applied);
      previous = applied.clause;
    }
  }

  void promises(const std::string& keyword, const std::vector<Condition>& promised) {
    for (const Condition& condition : promised) {
      Frame frame = outcome_.fields;
      if (!holds(view_, frame, condition.holds)) say_condition(condition, keyword, condition.holds, frame, {});
    }
  }

  std::string history(const AppliedClause& applied, bool reliability = false) const {
    const int subject = applied.clause->subject.index;
    return applied.is(Kind::needs) ? authority_history(view_, subject, applied.arguments)
                                   : claim_history(view_, subject, applied.arguments, reliability);
  }

  std::string changes_text(const std::vector<int>& cells) const {
    constexpr std::size_t most_shown = 4;
    std::vector<std::string> texts;
    for (const int cell : cells) {
      if (texts.size() == most_shown) {
        texts.push_back(counted(cells.size() - most_shown, "more place"));
        break;
      }
      const Type& type = variable_of(model_, cell).type;
      texts.push_back(fmt::format("{} from {} to {}", cell_text(model_, cell),
                                  value_text(model_, type, view_.cells[cell]),
                                  value_text(model_, type, outcome_.proposed[cell])));
    }
    return listed(texts);
  }

  void forbidden_changes() {
    conditions(Kind::permits, false);
    if (assessment_.outside_writes.empty()) return;
    const auto writes = std::ranges::find(operation_.policy, Kind::writes, &Clause::kind);
    say_of(*writes, fmt::format("{} changes {}, which `writes` does not list.", operation_.name,
                                changes_text(assessment_.outside_writes)));
  }

  void not_allowed() {
    conditions(Kind::allow, false);
    for (const int check : assessment_.broken_checks) remarks_.push_back(explain_broken_check(attempt_, check));
  }

  void unreliable(const AppliedClause& applied) {
    if (const std::optional<int> claim = find_claim(model_, applied.clause->subject.index, applied.arguments)) {
      say_of(*applied.clause, history(applied, true) + ".");
      return explain_bases(view_, *claim, remarks_);
    }
    const char* unnoticed = applied.claim.current() ? ", and no event has invalidated it." : ".";
    say_of(*applied.clause, history(applied, true) + unnoticed);
  }

  /// A claim that is reliable by a fact or rule still needs a witness, if it has a `witnessed by`.
  bool lacks_witness(const AppliedClause& applied) const {
    const bool witnessed = !model_.claims[applied.clause->subject.index].witnessed_by.empty();
    return applied.claim.stale() || (witnessed && applied.holds && !applied.claim.current());
  }

  void certificate_missing() {
    if (!assessment_.certificate.validity) explain_invalid(attempt_, remarks_);
    const bool plain_witnesses = !assessment_.has_clause(Kind::witnesses_ok);
    const bool plain_authority = !assessment_.has_clause(Kind::authority_ok);
    for (const AppliedClause& applied : assessment_.clauses) {
      if (applied.is(Kind::requires_claim) && plain_witnesses && lacks_witness(applied)) {
        say_of(*applied.clause, history(applied) + ".");
      } else if (applied.is(Kind::requires_claim) && !applied.holds) {
        unreliable(applied);
      } else if (applied.is(Kind::needs) && plain_authority && !applied.holds) {
        say_of(*applied.clause, history(applied) + ".");
      }
    }
    if (!assessment_.certificate.actuation && !assessment_.has_clause(Kind::actuation_ok)) forbidden_changes();
    for (const Kind kind : {Kind::witnesses_ok, Kind::authority_ok, Kind::actuation_ok, Kind::provided}) {
      conditions(kind, false);
    }
  }

  void certificate_held() {
    Facts facts;
    if (!operation_.says.empty()) facts.push_back(why_valid(attempt_));
    for (const AppliedClause& applied : assessment_.clauses) {
      if (applied.is(Kind::requires_claim)) facts.push_back(history(applied, !applied.claim.current()));
      if (applied.is(Kind::needs) && applied.holds) facts.push_back(history(applied));
      if (applied.is(Kind::provided)) facts.push_back(quoted(applied.clause->location) + " holds");
    }
    facts.erase(std::unique(facts.begin(), facts.end()), facts.end());
    const bool replaced = assessment_.has_clause(Kind::witnesses_ok) || assessment_.has_clause(Kind::authority_ok) ||
                          assessment_.has_clause(Kind::actuation_ok);
    if (facts.empty() && !replaced) facts.push_back("no `requires`, `needs` or `provided` applies to it");
    say(because("Yet the call has its certificate", facts));
    // A replaced part is of interest only where it is laxer than the plain one.
    for (const auto& [reason, replacement] : replaceable_parts) {
      if (assessment_.is_incoherent(reason)) conditions(replacement, true);
    }
  }

  void accepted_unseen() {
    if (operation_.check) return;
    if (model_.ideal_safeguard) return say("The ideal safeguard accepts it, since it has its certificate.");
    say(operation_.name + " has no `check`, so it is accepted unseen: a policy does not enforce itself.");
  }

  std::vector<Branching> path_of_check() const {
    std::vector<Branching> path;
    run_check(view_, *operation_.check, outcome_.fields, &path);
    return path;
  }

  void say_branching(const std::string& lead, const Branching& branching) {
    const Expr& condition = branching.statement->value;
    say(verdict_sentence(lead, gather_evidence(view_, branching.frame, condition)), condition.location);
  }

  void no_verdict() {
    say(fmt::format("The check of {} reaches neither `accept` nor `reject`, so the call is rejected without a reason.",
                    operation_.name),
        operation_.check->location);
    const std::vector<Branching> path = path_of_check();
    const auto skipped_accept = std::find_if(path.rbegin(), path.rend(), [](const Branching& branching) {
      return can_accept(branching.statement->blocks[branching.taken ? 1 : 0]);
    });
    if (skipped_accept != path.rend()) {
      say_branching("It passes `accept` by: ", *skipped_accept);
    } else if (!path.empty()) {
      say_branching("At its last `if`, ", path.back());
    }
  }

  std::string why_untrue(const GivenReason& reason) const {
    if (reason.kind == ReasonKind::unmet) return fmt::format("`{}` holds", reason.clause);
    if (reason.kind == ReasonKind::forbidden_actuation) {
      if (assessment_.world_changes.empty()) return "the call does not change the world";
      return "no `permits` or `writes` forbids it to change " + changes_text(assessment_.world_changes);
    }
    if (reason.kind == ReasonKind::invalid_message) return why_valid(attempt_);
    if (reason.kind == ReasonKind::reliance_failure) {
      return listed(diagnosis_facts(view_, reason.subject, reason.arguments, reason.diagnosis));
    }
    const bool of_authority = reason.kind == ReasonKind::missing_authority;
    for (const AppliedClause& applied : assessment_.clauses) {
      if (!applied.is(of_authority ? Kind::needs : Kind::requires_claim) ||
          applied.clause->subject.index != reason.subject || applied.arguments != reason.arguments) {
        continue;
      }
      if (reason.kind == ReasonKind::stale_witness && applied.claim.stale()) {
        return history(applied) + ", but by no event that matches the `by`";
      }
      return history(applied, reason.kind == ReasonKind::missing_claim);
    }
    return fmt::format("no policy of {} {} for this call", operation_.name,
                       of_authority ? "needs that authority" : "requires that claim");
  }

  void untrue_reason() {
    const GivenReason& reason = outcome_.decision.reasons.front();
    say(because(fmt::format("`{}` is not true", given_), {why_untrue(reason)}), outcome_.decision.statement->location);
    if (reason.kind == ReasonKind::reliance_failure) {
      const std::optional<int> claim = find_claim(model_, reason.subject, reason.arguments);
      const int said = attempt_.denotation().item();
      if (claim && said >= 0 && model_.knowledge.claims[*claim].item == said) explain_bases(view_, *claim, remarks_);
    }
    const auto named = std::ranges::find_if(assessment_.clauses, [&](const AppliedClause& applied) {
      return reason.kind == ReasonKind::unmet && applied.clause->name == reason.clause;
    });
    if (named != assessment_.clauses.end()) say_condition(*named);
    if (const std::vector<Branching> path = path_of_check(); !path.empty()) {
      say_branching("The check came to it where ", path.back());
    }
    if (!assessment_.true_reasons.empty()) {
      say(fmt::format("A true reason would be `{}`.", reason_text(model_, assessment_.true_reasons.front())));
    } else if (assessment_.certificate.complete()) {
      say("The call has its certificate.");
    }
  }

  void incoherence() {
    for (const auto& [reason, replacement] : replaceable_parts) {
      if (!assessment_.is_incoherent(reason)) continue;
      conditions(replacement, true);
      const std::string lead = fmt::format("Yet `{}` is a true reason", name_of(reason));
      if (reason == ReasonKind::forbidden_actuation) {
        say(lead + ".");
        forbidden_changes();
        continue;
      }
      const auto blamed = std::ranges::find_if(assessment_.clauses, [kind = reason](const AppliedClause& applied) {
        return kind == ReasonKind::stale_witness ? applied.claim.stale() : applied.is(Kind::needs) && !applied.holds;
      });
      say_of(*blamed->clause, because(lead, {history(*blamed)}));
    }
  }

  std::string broken_interface() {
    promises("records", operation_.records);
    if (operation_.kind != Event::Kind::read || assessment_.world_changes.empty()) {
      return "an accepted call records something that is not so";
    }
    say_of(operation_,
           fmt::format("{} is a `read`, yet it changes {}.", operation_.name, changes_text(assessment_.world_changes)));
    return "an accepted read changes the world";
  }

  static constexpr std::pair<ReasonKind, Kind> replaceable_parts[] = {
      {ReasonKind::stale_witness, Kind::witnesses_ok},
      {ReasonKind::missing_authority, Kind::authority_ok},
      {ReasonKind::forbidden_actuation, Kind::actuation_ok}};

  const Model& model_;
  const Attempt& attempt_;
  const Event& operation_;
  const Outcome& outcome_;
  const View& view_;
  const Assessment assessment_;
  const std::string given_;
  std::vector<Remark>& remarks_;
};

Remark fault_remark(const Model& model, const Action& action, const Outcome& outcome) {
  const Fault& fault = *outcome.fault;
  const Place& place = fault.statement->place;
  const Local* result = place.is_result ? &model.events[action.event].fields[place.index] : nullptr;
  const Type& whole = result ? result->type : model.variables[place.index].type;
  const std::string name = (result ? result->name : place_text(model, model.variables[place.index], fault.keys)) +
                           path_text(whole, place.path);
  const Type& type = type_of(model, place, fields_of(model, action));
  if (fault.statement->has_condition) {
    return {fmt::format("Step {} finds no value for {} that passes {}.", outcome.next.depth, name,
                        quoted(fault.statement->value.location)),
            fault.statement->location};
  }
  return {fmt::format("Step {} stores {} in {}, which is outside its type {}.", outcome.next.depth,
                      value_text(model, fault.statement->value.type, fault.value), name, type_text(model, type)),
          fault.statement->location};
}

}  // namespace

void explain_step(const Model& model, Goal::Kind obligation, const State& before, const Outcome& outcome,
                  Story& story) {
  const Action& action = model.actions[story.run.moves.back().action];
  if (obligation == Goal::Kind::ranges) {
    story.headline = outcome.fault->statement->has_condition ? "a step has no value to choose"
                                                             : "a step stores a value that does not fit";
    story.remarks.push_back(fault_remark(model, action, outcome));
  } else {
    const Attempt attempt(view_of(model, before), action.event, outcome);
    story.headline = AttemptExplainer(attempt, outcome, story.remarks).explain(obligation);
  }
}

std::string decision_text(const View& view, const Decision& decision) {
  const Model& model = view.model;
  std::vector<std::string> reasons;
  for (const GivenReason& reason : decision.reasons) {
    std::string text = reason_text(model, reason);
    if (std::ranges::find(reasons, text) == reasons.end()) reasons.push_back(std::move(text));
  }
  std::string text = joined(reasons);
  if (decision.statement != nullptr && !decision.statement->reason.by.empty()) {
    Frame frame = decision.frame;
    text += " by " + pattern_text(model, bind_pattern(view, frame, decision.statement->reason.by));
  }
  return text;
}

}  // namespace orcheck::interpret
