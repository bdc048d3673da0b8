#include "encode/actions.hpp"

#include "encode/bases.hpp"
#include "encode/specification.hpp"

namespace orcheck {
namespace {

class ActionEncoder {
 public:
  ActionEncoder(Workshop& shop, const Cells& cells, const Action& action)
      : shop_(shop),
        terms_(shop.terms),
        cells_(cells),
        action_(action),
        event_(action.event < 0 ? nullptr : &shop.model.events[action.event]),
        fields_(event_ != nullptr ? event_->fields : action.params) {}

  EncodedAction run() {
    shop_.storage.next_transition();
    for (const Local& field : fields_) result_.fields.push_back(shop_.storage.argument(field.type));
    result_.guard = Reader(shop_, {&cells_}, result_.fields).guards(action_);
    Effects& effects = result_.effects = {cells_};
    if (result_.guard == never) return result_;

    Reader reader(shop_, {&effects.cells}, result_.fields);
    execute(reader, event_ != nullptr ? event_->body : action_.body, always, fields_, effects);
    if (event_ != nullptr) {
      result_.proposed = effects.cells;
      result_.recording = {always, {action_.event}};
      for (const Local& field : fields_) result_.recording.happening.fields.push_back(reader.local(field.slot));
      if (event_->is_operation()) {
        attempt();
      } else {
        react(effects);
      }
    }
    for (const Choice& choice : effects.choices)
      result_.guard = terms_.both(result_.guard, terms_.implies(choice.reached, choice.is_open));
    result_.breaks[Goal::Kind::taken] = always;
    result_.breaks[Goal::Kind::ranges] = effects.faulty;
    return result_;
  }

 private:
  const Happening& happening() const { return result_.recording.happening; }

  /// What follows once the event is recorded.
  void react(Effects& effects) {
    Reader reader(shop_, {.cells = &effects.cells, .appended = &happening()}, happening().fields);
    run_handlers(reader, event_->safeguard_handlers, fields_, effects);
    if (event_->is_operation()) execute(reader, action_.body, always, fields_, effects);
    run_handlers(reader, event_->orchestrator_handlers, fields_, effects);
  }

  void attempt() {
    for (const Local& entry : shop_.model.context) result_.context.push_back(shop_.storage.argument(entry.type));
    Moment moment{
        .cells = &cells_, .proposed = &result_.proposed, .candidate = &happening(), .context = &result_.context};
    // A check is read first, so that the specification shares the monitors that it needs in any case.
    Reader checker(shop_, moment, happening().fields);
    std::optional<Effects> checked = event_->check ? std::optional(run_check(checker)) : std::nullopt;
    moment.only_judges = event_->check || !shop_.model.ideal_safeguard;
    Reader before(shop_, moment, happening().fields);
    const Judgement judgement(before);

    result_.sites = judgement.sites();
    const Effects verdict = checked ? std::move(*checked) : decide(before, judgement);
    const Term accepted = verdict.accepts;
    ReasonKinds given = event_->check ? ReasonKinds{} : judgement.true_kinds();
    std::vector<Term> untrue;
    for (const Rejection& rejection : verdict.rejections) {
      given[rejection.reason->kind] = terms_.either(given[rejection.reason->kind], rejection.given);
      untrue.push_back(terms_.both(rejection.given, !judgement.is_true(rejection)));
      result_.sites.push_back({rejection.location, untrue.back(), rejection.given, Site::Role::verdict});
    }
    result_.breaks[Goal::Kind::reject_soundness] = terms_.any(untrue);
    result_.breaks[Goal::Kind::totality] = verdict.undecided;
    note_contracts(before, judgement, accepted);
    carry_out(shop_.model.scope == Scope::any ? always : accepted, given);
  }

  void note_contracts(Reader& before, const Judgement& judgement, Term accepted) {
    const auto all_hold = [&](const std::vector<Condition>& conditions) {
      std::vector<Term> parts;
      for (const Condition& condition : conditions) {
        parts.push_back(before.term(condition.holds));
        result_.sites.push_back({condition.location, !parts.back(), never, Site::Role::contract});
      }
      return terms_.all(parts);
    };
    const Term read_writes = event_->kind == Event::Kind::read ? judgement.world_changes() : never;
    result_.sites.push_back({event_->location, read_writes, never, Site::Role::contract});
    auto& breaks = result_.breaks;
    breaks[Goal::Kind::accepted] = breaks[Goal::Kind::newly_accepted] = accepted;
    breaks[Goal::Kind::rejected] = !accepted;
    breaks[Goal::Kind::newly_certified] = judgement.certificate();
    breaks[Goal::Kind::newly_allowed] = judgement.allowed();
    breaks[Goal::Kind::acceptance_adequacy] = terms_.both(judgement.certificate(), !judgement.allowed());
    breaks[Goal::Kind::accept_soundness] = terms_.both(accepted, !judgement.certificate());
    breaks[Goal::Kind::diagnostic_coherence] = judgement.incoherent();
    breaks[Goal::Kind::enforcement] = terms_.both(accepted, !judgement.allowed());
    breaks[Goal::Kind::interface] = terms_.both(accepted, terms_.either(read_writes, !all_hold(event_->records)));
    breaks[Goal::Kind::denotation] = !denotation_of(before, happening()).defined;
    breaks[Goal::Kind::completeness] = terms_.both(judgement.certificate(), !accepted);
    breaks[Goal::Kind::conformance] = terms_.both(accepted, !all_hold(event_->ensures));
  }

  void carry_out(Term committed, const ReasonKinds& given) {
    Effects& effects = result_.effects;
    const std::size_t choices_before_verdict = effects.choices.size();
    react(effects);
    for (std::size_t index = choices_before_verdict; index < effects.choices.size(); ++index) {
      effects.choices[index].reached = terms_.both(committed, effects.choices[index].reached);
    }
    result_.recording.happens = committed;
    if (committed == always) return;

    Effects refusal{cells_};
    Reader reader(shop_, {.cells = &refusal.cells, .rejected = given}, result_.fields);
    execute(reader, action_.otherwise, always, fields_, refusal);
    for (const Choice& choice : refusal.choices) {
      effects.choices.push_back({terms_.both(!committed, choice.reached), choice.value, choice.is_open});
    }
    effects.faulty = terms_.ite(committed, effects.faulty, refusal.faulty);
    Cells merged = cells_;
    for (const Cells* side : {&effects.cells, &refusal.cells}) {
      for (const auto& [cell, value] : side->changes())
        merged.set(cell, choose(terms_, committed, effects.cells[cell], refusal.cells[cell]));
    }
    effects.cells = std::move(merged);
  }

  Workshop& shop_;
  Terms& terms_;
  const Cells& cells_;
  const Action& action_;
  const Event* event_;
  const std::vector<Local>& fields_;
  EncodedAction result_;
};

}  // namespace

EncodedAction encode_action(Workshop& shop, const Cells& cells, const Action& action) {
  return ActionEncoder(shop, cells, action).run();
}

}  // namespace orcheck
