#include "monitor/judge.hpp"

#include "model/spelling.hpp"

namespace orcheck::monitor {
namespace {

using Kind = Clause::Kind;

void collect_world_places(const Model& model, const Block& block, std::vector<const Place*>& places) {
  for (const Statement& statement : block) {
    if (statement.stores() && !statement.place.is_result &&
        model.variables[statement.place.index].owner == Owner::world)
      places.push_back(&statement.place);
    for (const Block& inner : statement.blocks) collect_world_places(model, inner, places);
  }
}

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
  Charges(const Rules& rules, const PartialEvaluator& evaluator, CatMonitor& monitor, int step, bool with_notes)
      : rules_(rules), evaluator_(evaluator), monitor_(monitor), step_(step), event_(evaluator.run.steps[step].event) {
    if (with_notes) evaluator_.notes = &notes_;
    for (const Local& field : operation().fields) frame_.push_back(field_of(evaluator.run.steps[step], field.slot));
  }

  std::vector<Violation> all() {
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
    if (!rules_.by_safeguard) add_cat_checks();
    // A certificate can be missing without a true reason. That is told only where there is nothing else to tell.
    if (std::ranges::none_of(violations_, [](const Violation& violation) { return !violation.unknown; }))
      std::ranges::move(without_reason_, std::back_inserter(violations_));
    return std::move(violations_);
  }

 private:
  const Event& operation() const { return rules_.model.events[event_]; }

  /// Takes the notes since the last one.
  void add(std::string_view failed, const Declaration* clause, const Location& where, Truth is_so,
           bool is_reason = true) {
    is_so = happened(evaluator_.run.steps[step_]) & is_so & applies_;
    if (!is_so.is_false())
      (is_reason ? violations_ : without_reason_).push_back({failed, clause, where, is_so.unknown, std::move(notes_)});
    notes_ = {};
  }
  void add(ReasonKind kind, const Clause& clause, Truth is_so) { add(name_of(kind), &clause, clause.location, is_so); }

  void read(const Clause& clause) {
    if (clause.kind == Kind::allow && rules_.by_safeguard) return;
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
        if (!clause.name.empty()) add(ReasonKind::unmet, clause, fails);
        if (clause.kind == Kind::permits) add(ReasonKind::forbidden_actuation, clause, changes & fails);
    }
  }

  void read_demand(const Clause& clause) {
    const Truth applies = evaluator_.quiet().holds(frame_, clause.condition);
    if (applies.is_false()) return;
    const int subject = clause.subject.index;
    const Partials arguments = evaluator_.arguments(frame_, clause.subject.args);
    if (clause.kind == Kind::needs)
      return add(ReasonKind::missing_authority, clause, applies & !evaluator_.granted(subject, arguments));
    const Truth reliable = evaluator_.reliable(subject, arguments);
    add(ReasonKind::missing_claim, clause, applies & !reliable);
    const Claim& claim = rules_.model.claims[subject];
    if (claim.witnessed_by.empty()) return;
    const Witnessing witnessing = evaluator_.claim(subject, arguments);
    const Notes history = notes_;
    add(ReasonKind::stale_witness, clause, applies & witnessing.ever & !witnessing.now);
    if (claim.instances.empty() || std::ranges::count(operation().policy, Kind::witnesses_ok, &Clause::kind) > 0)
      return;
    notes_ = history;
    add("witnesses_ok", &clause, clause.location, applies & !witnessing.ever, false);
  }

  void add_cat_checks() {
    std::vector<std::vector<int>> blamed;
    const std::vector<Truth> broken = rules_.relations.broken_by(evaluator_, monitor_, step_, blamed);
    for (std::size_t index = 0; index < broken.size(); ++index) {
      const CatCheck& check = rules_.model.cat.checks[index];
      notes_.steps = blamed[index];
      add(check.name.empty() ? std::string_view("cat") : check.name, nullptr, check.location, broken[index]);
    }
  }

  const Rules& rules_;
  PartialEvaluator evaluator_;
  CatMonitor& monitor_;
  int step_;
  int event_;
  Partials frame_;
  Truth applies_ = true;  ///< Whether the ids of the clause in hand are there.
  Notes notes_;
  std::vector<Violation> violations_;
  std::vector<Violation> without_reason_;
};

}  // namespace

Rules::Rules(const Model& judged, bool as_safeguard) : model(judged), by_safeguard(as_safeguard), relations(judged) {
  for (const Event& event : model.events) {
    const bool has_policy = !event.policy.empty() || !event.says.empty();
    has_rules.push_back(by_safeguard ? event.check || (model.ideal_safeguard && has_policy)
                                     : event.is_operation() && (has_policy || !model.cat.checks.empty()));
    std::vector<const Place*> written;
    collect_world_places(model, event.body, written);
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

Judge::Judge(const Rules& rules, const LoggedRun& run)
    : rules_(rules),
      run_(run),
      trace_(rules.model, run),
      beliefs_(rules.model),
      cat_monitor_(rules.model, rules.relations.causality(), run),
      evaluator_{rules.model, run, trace_, id_counts_, &beliefs_} {
  for (const IdType& type : rules.model.id_types) id_counts_.emplace_back(type.was_open ? 0 : type.size);
  if (rules.model.is_timed()) evaluator_.clock = &clock_.emplace(run);
  if (rules.by_safeguard) evaluator_.safeguard = &safeguard_.emplace(rules.model).state();
}

void Judge::record(int step) {
  trace_.record(step);
  beliefs_.record(evaluator_, run_.steps[step]);
  const LoggedStep& logged = run_.steps[step];
  if (!safeguard_ || rules_.model.events[logged.event].safeguard_handlers.empty()) return;
  // A read that is answered after a later call may have taken place before that or after it.
  const Truth is_in_place =
      step > latest_handled_ ? Truth(true) : Truth(Unknown{Unknown::Cause::overlap, logged.event});
  if (clock_) clock_->reach(step);
  safeguard_->handle(evaluator_, logged, happened(logged) & is_in_place);
  if (rules_.model.events[logged.event].kind != Event::Kind::read) latest_handled_ = step;
}

void Judge::reach(int step) {
  const LoggedStep& logged = run_.steps[step];
  while (!awaited_.empty() && awaited_.begin()->first < logged.issued_at)
    record(awaited_.extract(awaited_.begin()).value().second);
  if (clock_) clock_->reach(step);
  for (const Local& field : rules_.model.events[logged.event].fields) {
    if (unknown_in(logged, field.slot)) continue;
    for_each_scalar(field.type, logged.fields[field.slot].value, [this](const Type& type, Int scalar) {
      if (type.kind == Type::Kind::id) id_counts_[type.id_type] = std::max(id_counts_[type.id_type], scalar + 1);
    });
  }
  beliefs_.attend(evaluator_, step);
}

/// A rejection is sure if no `accept` can be reached, though it may be open which `reject` is.
std::vector<Violation> Judge::verdict_on(int step, bool with_notes) {
  const LoggedStep& attempt = run_.steps[step];
  Verdict verdict = safeguard_.value().check(evaluator_, attempt, with_notes);
  if (verdict.rejections.empty()) return {};
  auto& [statement, is_reached, notes] =
      verdict.accepts.is_false() ? verdict.rejections.back() : verdict.rejections.front();
  const Unknown unknown = (happened(attempt) & (verdict.accepts.is_false() ? Truth(true) : is_reached)).unknown;
  if (statement == nullptr)
    return {{"totality", nullptr, rules_.model.events[attempt.event].check.value().location, unknown}};
  return {{name_of(statement->reason.kind), nullptr, statement->location, unknown, std::move(notes), true}};
}

std::vector<Violation> Judge::judge(int step, bool with_notes) {
  if (safeguard_ && rules_.model.events[run_.steps[step].event].check) return verdict_on(step, with_notes);
  return Charges(rules_, evaluator_, cat_monitor_, step, with_notes).all();
}

void Judge::pass(int step) {
  const LoggedStep& logged = run_.steps[step];
  if (!logged.executed) return;
  if (rules_.model.events[logged.event].kind == Event::Kind::read) {
    awaited_.emplace(logged.answered_at, step);
  } else {
    record(step);
  }
}

std::vector<int> Judge::awaited() const {
  std::vector<int> steps;
  for (const auto& entry : awaited_) steps.push_back(entry.second);
  return steps;
}

}  // namespace orcheck::monitor
