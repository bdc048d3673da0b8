// Combinational equivalence checking: both sides are encoded over the same free state, and share their inputs.

#include "encode/equivalence.hpp"

#include "encode/statements.hpp"
#include "model/cells.hpp"
#include "solver/first_order.hpp"

namespace orcheck::encode {
namespace {

class AnyState {
 public:
  AnyState(const Model& model, System& system) : ctx_(model, system, {}) {
    require_room(model);
    system.inputs.push_back(system.terms.fresh_int({0, 0}));
    cells_ = any_cells();
    add_rest_of_strings(ctx_);
    for (Term& kind : rejected_.kinds) kind = any(Type{}).scalar;
  }

  Term breach(const std::vector<Expr>& premises, const Expr& conclusion, const std::vector<Local>& locals,
              int operation) {
    const SymbolicEvent occurrence{operation, any_of(locals)};
    const Cells proposed = operation >= 0 ? any_cells() : Cells();
    const Symbolics context = any_of(ctx_.model.context);
    ExpressionEncoder encoder(ctx_,
                              {.cells = &cells_,
                               .proposed = &proposed,
                               .candidate = operation >= 0 ? &occurrence : nullptr,
                               .context = &context},
                              occurrence.fields);
    std::vector<Term> parts{!encoder.term(conclusion)};
    for (const Expr& premise : premises) parts.push_back(encoder.term(premise));
    parts.push_back(ctx_.monitors.agreement());
    return ctx_.terms.all(parts);
  }

  Term difference(const Behaviour& a, const Behaviour& b, const std::vector<bool>& compared) {
    Terms& terms = ctx_.terms;
    const Symbolics fields = any_of(a.fields);
    const Step first = step(a, fields);
    const Step second = step(b, fields);
    std::vector<Term> ways{!all_equal(terms, first.fields, second.fields)};
    for (std::size_t stage = 0; stage < first.stages.size(); ++stage) {
      const Effects& one = first.stages[stage];
      const Effects& other = second.stages[stage];
      ways.insert(ways.end(),
                  {!terms.equal(one.faulty, other.faulty), !terms.equal(may_choose(one), may_choose(other))});
      for (const Effects* side : {&one, &other}) {
        for (const auto& [cell, value] : side->cells.changes()) {
          if (!compared[&variable_of(ctx_.model, cell) - ctx_.model.variables.data()]) continue;
          ways.push_back(terms.all(
              {!one.faulty, may_choose(one),
               for_some_entry(terms, compare(terms, Compare::not_equal, one.cells[cell], other.cells[cell]))}));
        }
      }
    }
    const Term differs =
        terms.or_of(!terms.equal(first.guard, second.guard), terms.and_of(first.guard, terms.any(ways)));
    return terms.and_of(differs, ctx_.monitors.agreement());
  }

 private:
  struct Step {
    Term guard;
    Symbolics fields;
    std::vector<Effects> stages;  ///< As the safeguard sees it, once it is accepted, and once it is rejected.
  };

  Symbolic any(const Type& type, const Indices& indices = {}) {
    std::vector<Term> inputs;
    return ctx_.storage.private_input(type, inputs, indices);
  }

  Symbolics any_of(const std::vector<Local>& locals) {
    Symbolics values;
    for (const Local& local : locals) values.push_back(any(local.type));
    return values;
  }

  Cells any_cells() {
    Symbolics values;
    for (const Variable& variable : ctx_.model.variables) {
      this_task::checkpoint();
      for (int cell = 0; cell < variable.cell_count; ++cell)
        values.push_back(any(variable.type, indices_of(ctx_.terms, variable, cell)));
    }
    return Cells(std::move(values));
  }

  Term may_choose(const Effects& effects) {
    std::vector<Term> parts;
    for (const Choice& choice : effects.choices) parts.push_back(ctx_.terms.implies(choice.reached, choice.is_open));
    return ctx_.terms.all(parts);
  }

  Step step(const Behaviour& behaviour, const Symbolics& fields) {
    ctx_.storage.next_transition();
    Effects effects{cells_};
    ExpressionEncoder before(ctx_, {&effects.cells}, fields);
    Step step{ctx_.terms.all(terms_of(before.values(behaviour.guards)))};
    execute(before, behaviour.body, true_term, behaviour.fields, effects);
    for (const Local& field : behaviour.fields) step.fields.push_back(before.local(field.slot));
    step.stages.push_back(effects);

    const SymbolicEvent occurrence{behaviour.event, step.fields};
    ExpressionEncoder after(ctx_, {.cells = &effects.cells, .appended = &occurrence}, step.fields);
    run_handlers(after, behaviour.reaction, behaviour.fields, effects);
    step.stages.push_back(effects);

    effects = {cells_};
    const SymbolicEvent rejection{behaviour.event < 0 ? -1 : ctx_.model.events[behaviour.event].rejection, fields};
    ExpressionEncoder refused(
        ctx_, {.cells = &effects.cells, .appended = rejection.event < 0 ? nullptr : &rejection, .rejected = rejected_},
        fields);
    execute(refused, behaviour.otherwise, true_term, behaviour.fields, effects);
    step.stages.push_back(effects);
    return step;
  }

  EncodingContext ctx_;
  Cells cells_;
  ReasonKinds rejected_;
};

}  // namespace

Combinational breach_of_implication(const Model& model, const std::vector<Expr>& premises, const Expr& conclusion,
                                    const std::vector<Local>& locals, int operation) {
  Combinational question;
  question.condition = AnyState(model, question.system).breach(premises, conclusion, locals, operation);
  return question;
}

Combinational difference_between(const Model& model, const Behaviour& a, const Behaviour& b,
                                 const std::vector<bool>& compared) {
  Combinational question;
  question.condition = AnyState(model, question.system).difference(a, b, compared);
  return question;
}

}  // namespace orcheck::encode
