#include "monitor/violations.hpp"

#include "model/spelling.hpp"
#include "monitor/beliefs.hpp"
#include "monitor/checks.hpp"
#include "monitor/handlers.hpp"

namespace orcheck::monitor {
namespace {

using Kind = Clause::Kind;

/// Whether the one place is plainly part of the other, whatever the arguments are.
bool lies_within(const Event& operation, const Place& written, const Place& listed) {
  const auto same = [&](const Expr& a, const Expr& b) {
    return a.op == b.op && ((a.op == Expr::Op::constant && a.constant() == b.constant()) ||
                            (a.op == Expr::Op::local && a.index == b.index && a.index < operation.param_count));
  };
  return written.index == listed.index && listed.path.size() <= written.path.size() &&
         std::equal(listed.path.begin(), listed.path.end(), written.path.begin()) &&
         listed.keys.size() <= written.keys.size() &&
         std::equal(listed.keys.begin(), listed.keys.end(), written.keys.begin(), same);
}

/// The violations against one attempt.
class Charges {
 public:
  Charges(const Rules& rules, const PartialEvaluator& evaluator, const LoggedStep& attempt, bool with_notes)
      : rules_(rules), evaluator_(evaluator), attempt_(attempt), event_(attempt.event), frame_(frame_of(attempt)) {
    if (with_notes) evaluator_.notes = &notes_;
  }

  std::vector<Violation> all(std::vector<Violation> of_cat) {
    for (const Clause& clause : operation().policy) {
      // A `writes` is present even if a `for` around it has no round.
      evaluator_.for_all(frame_, clause.kind == Kind::writes ? std::span<const Loop>() : clause.loops,
                         [&](Truth is_there) {
                           applies_ = is_there;
                           read(clause);
                         });
    }
    applies_ = true;
    if (!operation().says.empty()) {
      const Location& where = operation().says.front().location;
      add(name_of(ReasonKind::reliance_failure), nullptr, where, evaluator_.beliefs->has_reliance_failure(evaluator_));
      add(name_of(ReasonKind::invalid_message), nullptr, where, !evaluator_.beliefs->is_valid(evaluator_));
    }
    std::ranges::move(of_cat, std::back_inserter(violations_));
    // A certificate can be missing without a true reason. That is told only where there is nothing else to tell.
    if (std::ranges::none_of(violations_, [](const Violation& violation) { return !violation.unknown; }))
      std::ranges::move(without_reason_, std::back_inserter(violations_));
    return std::move(violations_);
  }

 private:
  const Event& operation() const { return rules_.model.events[event_]; }

  bool has(Kind kind) const { return std::ranges::count(operation().policy, kind, &Clause::kind) > 0; }
  /// An ideal safeguard goes by the certificate, which a reason may leave whole if its part is replaced.
  bool is_replaced_by(Kind kind) const { return rules_.by_safeguard && has(kind); }

  /// Takes the notes since the last one.
  void add(std::string_view failed, const Declaration* clause, const Location& where, Truth is_so,
           bool is_reason = true) {
    is_so = happened(attempt_) & is_so & applies_;
    if (!is_so.is_false())
      (is_reason ? violations_ : without_reason_)
          .push_back({failed, clause, where, is_so.unknown, std::move(notes_), arguments_});
    notes_ = {};
  }
  void add(ReasonKind kind, const Clause& clause, Truth is_so) { add(name_of(kind), &clause, clause.location, is_so); }

  void read(const Clause& clause) {
    if (clause.kind == Kind::allow && rules_.by_safeguard) return;
    if ((clause.kind == Kind::writes || clause.kind == Kind::permits) && is_replaced_by(Kind::actuation_ok)) return;
    if (clause.kind == Kind::needs && is_replaced_by(Kind::authority_ok)) return;
    const Truth changes = rules_.may_change_world[event_] ? Truth(Unknown{Unknown::Cause::effect, event_}) : false;
    if (clause.kind == Kind::writes)
      return add(ReasonKind::forbidden_actuation, clause, changes & rules_.may_trespass[event_]);
    if (clause.kind == Kind::requires_claim || clause.kind == Kind::needs) return read_demand(clause);
    const Truth fails = !evaluator_.holds(frame_, clause.condition);
    const auto add_part = [&](const char* name) { add(name, &clause, clause.location, fails, false); };
    switch (clause.kind) {
      case Kind::allow:
        return add(clause.name.empty() ? std::string_view("allow") : clause.name, &clause, clause.location, fails);
      case Kind::witnesses_ok: return add_part("witnesses_ok");
      case Kind::authority_ok: return add_part("authority_ok");
      case Kind::actuation_ok: return add_part("actuation_ok");
      case Kind::requires_claim:
      case Kind::needs:
      case Kind::writes:
      case Kind::permits:
      case Kind::provided:
        if (!clause.name.empty())
          add(ReasonKind::unmet, clause, rules_.by_safeguard && clause.kind == Kind::permits ? changes & fails : fails);
        if (clause.kind == Kind::permits) add(ReasonKind::forbidden_actuation, clause, changes & fails);
    }
  }

  void read_demand(const Clause& clause) {
    const Truth applies = evaluator_.quiet().holds(frame_, clause.condition);
    if (applies.is_false()) return;
    const int subject = clause.subject.index;
    const Partials& arguments = arguments_ = evaluator_.arguments(frame_, clause.subject.args);
    if (clause.kind == Kind::needs)
      return add(ReasonKind::missing_authority, clause, applies & !evaluator_.granted(subject, arguments));
    const Truth reliable = evaluator_.reliable(subject, arguments);
    add(ReasonKind::missing_claim, clause, applies & !reliable);
    const Claim& claim = rules_.model.claims[subject];
    if (claim.witnessed_by.empty() || is_replaced_by(Kind::witnesses_ok)) return;
    const Witnessing witnessing = evaluator_.claim(subject, arguments);
    const Notes history = notes_;
    add(ReasonKind::stale_witness, clause, applies & witnessing.ever & !witnessing.now);
    if (claim.instances.empty() || has(Kind::witnesses_ok)) return;
    notes_ = history;
    add("witnesses_ok", &clause, clause.location, applies & !witnessing.ever, false);
  }

  const Rules& rules_;
  PartialEvaluator evaluator_;
  const LoggedStep& attempt_;
  int event_;
  Partials frame_;
  Truth applies_ = true;  ///< Whether the ids of the clause in hand are there.
  Notes notes_;
  Partials arguments_;  ///< Of the latest `requires` or `needs`.
  std::vector<Violation> violations_;
  std::vector<Violation> without_reason_;
};

/// A rejection is sure if no `accept` can be reached, though it may be open which `reject` is.
std::vector<Violation> verdict_on(const PartialEvaluator& evaluator, const LoggedStep& attempt, bool with_notes) {
  Verdict verdict = run_checks(evaluator, attempt, with_notes);
  if (verdict.rejections.empty()) return {};
  auto& [statement, is_reached, notes, arguments] =
      verdict.accepts.is_false() ? verdict.rejections.back() : verdict.rejections.front();
  const Unknown unknown = (happened(attempt) & (verdict.accepts.is_false() ? Truth(true) : is_reached)).unknown;
  if (statement == nullptr)
    return {{"totality", nullptr, evaluator.model.events[attempt.event].check.value().location, unknown}};
  return {{name_of(statement->reason.kind), nullptr, statement->location, unknown, std::move(notes),
           std::move(arguments), &statement->reason}};
}

}  // namespace

Rules::Rules(const Model& judged, bool as_safeguard) : model(judged), by_safeguard(as_safeguard), relations(judged) {
  for (const Event& event : model.events) {
    // An `allow` is no part of a certificate.
    const auto counts = [&](const Clause& clause) { return !by_safeguard || clause.kind != Kind::allow; };
    const bool has_policy = std::ranges::any_of(event.policy, counts) || !event.says.empty();
    has_rules.push_back(by_safeguard ? event.check || (model.ideal_safeguard && has_policy)
                                     : event.is_operation() && (has_policy || !model.cat.checks.empty()));
    std::vector<const Place*> written;
    for_each_store(event.body, [&](const Statement& store) {
      if (!store.place.is_result && model.variables[store.place.index].owner == Owner::world)
        written.push_back(&store.place);
    });
    may_change_world.push_back(!written.empty());
    for (const Clause& clause : event.policy) {
      // A `for` over a set or a list may have no round.
      if (std::ranges::any_of(clause.loops, &Loop::collection)) continue;
      for (const Place& listed : clause.places)
        std::erase_if(written, [&](const Place* place) { return lies_within(event, *place, listed); });
    }
    may_trespass.push_back(!written.empty());
  }
}

std::vector<Violation> violations_of(const Rules& rules, const PartialEvaluator& evaluator, const LoggedStep& attempt,
                                     bool with_notes, std::vector<Violation> of_cat) {
  if (rules.by_safeguard && rules.model.events[attempt.event].check) return verdict_on(evaluator, attempt, with_notes);
  return Charges(rules, evaluator, attempt, with_notes).all(std::move(of_cat));
}

}  // namespace orcheck::monitor
