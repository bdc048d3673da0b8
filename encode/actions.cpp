#include "encode/actions.hpp"

#include <utility>

#include "encode/bases.hpp"
#include "encode/specification.hpp"

namespace orcheck::encode {
namespace {

class ActionEncoder {
 public:
  ActionEncoder(EncodingContext& ctx, const Cells& cells, const Action& action)
      : ctx_(ctx),
        terms_(ctx.terms),
        cells_(cells),
        action_(action),
        event_(action.event < 0 ? nullptr : &ctx.model.events[action.event]),
        fields_(event_ != nullptr ? event_->fields : action.params) {}

  EncodedAction run() {
    ctx_.storage.next_transition();
    for (const Local& field : fields_) result_.fields.push_back(ctx_.storage.argument(field.type));
    result_.guard = ExpressionEncoder(ctx_, {&cells_}, result_.fields).guards(action_);
    Effects& effects = result_.effects = {cells_};
    if (result_.guard == false_term) return result_;

    ExpressionEncoder encoder(ctx_, {&effects.cells}, result_.fields);
    execute(encoder, event_ != nullptr ? event_->body : action_.body, true_term, fields_, effects);
    if (event_ != nullptr) {
      result_.proposed = effects.cells;
      result_.recording = {true_term, {action_.event}};
      for (const Local& field : fields_) result_.recording.occurrence.fields.push_back(encoder.local(field.slot));
      if (event_->is_operation()) {
        attempt();
      } else {
        react(effects);
      }
    }
    for (const Choice& choice : effects.choices)
      result_.guard = terms_.and_of(result_.guard, terms_.implies(choice.reached, choice.is_open));
    result_.guard = terms_.and_of(result_.guard, terms_.all(std::exchange(ctx_.witnesses, {})));
    result_.breaks[Goal::Kind::taken] = true_term;
    result_.breaks[Goal::Kind::ranges] = effects.faulty;
    return result_;
  }

 private:
  const SymbolicEvent& occurrence() const { return result_.recording.occurrence; }

  /// What follows once the event is recorded.
  void react(Effects& effects) {
    ExpressionEncoder encoder(ctx_, {.cells = &effects.cells, .appended = &occurrence()}, occurrence().fields);
    run_handlers(encoder, event_->safeguard_handlers, fields_, effects);
    if (event_->is_operation()) execute(encoder, action_.body, true_term, fields_, effects);
    run_handlers(encoder, event_->orchestrator_handlers, fields_, effects);
  }

  void attempt() {
    for (const Local& entry : ctx_.model.context) result_.context.push_back(ctx_.storage.argument(entry.type));
    Moment moment{
        .cells = &cells_, .proposed = &result_.proposed, .candidate = &occurrence(), .context = &result_.context};
    // A check is read first, so that the specification shares the monitors that it needs in any case.
    ExpressionEncoder checker(ctx_, moment, occurrence().fields);
    std::optional<Effects> checked = event_->check ? std::optional(run_check(checker)) : std::nullopt;
    moment.only_judges = event_->check || !ctx_.model.ideal_safeguard;
    ExpressionEncoder before(ctx_, moment, occurrence().fields);
    const Judgement judgement(before);

    result_.sites = judgement.sites();
    const Effects verdict = checked ? std::move(*checked) : decide(before, judgement);
    const Term accepted = verdict.accepts;
    ReasonKinds given = event_->check ? ReasonKinds{} : judgement.true_kinds();
    for (const Site& acceptance : verdict.acceptances)
      result_.sites.push_back({acceptance.location, false_term, acceptance.reached, Site::Role::acceptance});
    std::vector<Term> untrue;
    for (const Rejection& rejection : verdict.rejections) {
      given[rejection.reason->kind] = terms_.or_of(given[rejection.reason->kind], rejection.given);
      untrue.push_back(terms_.and_of(rejection.given, !judgement.is_true(rejection)));
      result_.sites.push_back({rejection.location, untrue.back(), rejection.given, Site::Role::verdict});
    }
    result_.breaks[Goal::Kind::reject_soundness] = terms_.any(untrue);
    result_.breaks[Goal::Kind::totality] = verdict.undecided;
    note_contracts(before, judgement, accepted);
    carry_out(ctx_.model.scope == Scope::any ? true_term : accepted, given);
  }

  void note_contracts(ExpressionEncoder& before, const Judgement& judgement, Term accepted) {
    const auto all_hold = [&](const std::vector<Condition>& conditions, Site::Role role) {
      std::vector<Term> parts;
      for (const Condition& condition : conditions) {
        parts.push_back(before.term(condition.holds));
        result_.sites.push_back({condition.location, !parts.back(), false_term, role});
      }
      return terms_.all(parts);
    };
    const Term read_writes = event_->kind == Event::Kind::read ? judgement.world_changes() : false_term;
    result_.sites.push_back({event_->location, read_writes, false_term, Site::Role::records});
    auto& breaks = result_.breaks;
    breaks[Goal::Kind::accepted] = breaks[Goal::Kind::newly_accepted] = accepted;
    breaks[Goal::Kind::rejected] = !accepted;
    breaks[Goal::Kind::newly_certified] = judgement.certificate();
    breaks[Goal::Kind::newly_allowed] = judgement.allowed();
    breaks[Goal::Kind::acceptance_adequacy] = terms_.and_of(judgement.certificate(), !judgement.allowed());
    breaks[Goal::Kind::accept_soundness] = terms_.and_of(accepted, !judgement.certificate());
    breaks[Goal::Kind::diagnostic_coherence] = judgement.incoherent();
    breaks[Goal::Kind::enforcement] = terms_.and_of(accepted, !judgement.allowed());
    breaks[Goal::Kind::interface] =
        terms_.and_of(accepted, terms_.or_of(read_writes, !all_hold(event_->records, Site::Role::records)));
    breaks[Goal::Kind::denotation] = !denotation_of(before, occurrence()).defined;
    breaks[Goal::Kind::completeness] = terms_.and_of(judgement.certificate(), !accepted);
    breaks[Goal::Kind::conformance] = terms_.and_of(accepted, !all_hold(event_->ensures, Site::Role::ensures));
  }

  void carry_out(Term committed, const ReasonKinds& given) {
    Effects& effects = result_.effects;
    const std::size_t choices_before_verdict = effects.choices.size();
    react(effects);
    for (std::size_t index = choices_before_verdict; index < effects.choices.size(); ++index) {
      effects.choices[index].reached = terms_.and_of(committed, effects.choices[index].reached);
    }
    result_.recording.happens = committed;
    if (committed == true_term) return;

    Effects refusal{cells_};
    if (event_->rejection >= 0)
      result_.rejection = {!committed,
                           {event_->rejection, {result_.fields.begin(), result_.fields.begin() + event_->param_count}}};
    ExpressionEncoder encoder(ctx_,
                              {.cells = &refusal.cells,
                               .appended = event_->rejection >= 0 ? &result_.rejection.occurrence : nullptr,
                               .rejected = given},
                              result_.fields);
    if (event_->rejection >= 0) {
      ExpressionEncoder handlers = encoder.inside(result_.fields);
      run_handlers(handlers, ctx_.model.events[event_->rejection].safeguard_handlers, fields_, refusal);
    }
    execute(encoder, action_.otherwise, true_term, fields_, refusal);
    for (const Choice& choice : refusal.choices) {
      effects.choices.push_back({terms_.and_of(!committed, choice.reached), choice.value, choice.is_open});
    }
    effects.faulty = terms_.ite(committed, effects.faulty, refusal.faulty);
    Cells merged = cells_;
    for (const Cells* side : {&effects.cells, &refusal.cells}) {
      for (const auto& [cell, value] : side->changes())
        merged.set(cell, choose(terms_, committed, effects.cells[cell], refusal.cells[cell]));
    }
    effects.cells = std::move(merged);
  }

  EncodingContext& ctx_;
  Terms& terms_;
  const Cells& cells_;
  const Action& action_;
  const Event* event_;
  const std::vector<Local>& fields_;
  EncodedAction result_;
};

}  // namespace

EncodedAction encode_action(EncodingContext& ctx, const Cells& cells, const Action& action) {
  return ActionEncoder(ctx, cells, action).run();
}

}  // namespace orcheck::encode
