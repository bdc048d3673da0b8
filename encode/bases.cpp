#include "encode/bases.hpp"

#include "solver/elimination.hpp"

namespace orcheck::encode {
namespace {

Symbolics constants(Terms& terms, const std::vector<Local>& params, const std::vector<Value>& values) {
  Symbolics result;
  for (std::size_t index = 0; index < values.size(); ++index) {
    result.push_back(constant(terms, params[index].type, values[index]));
  }
  return result;
}

}  // namespace

std::optional<Term> guessed_knowledge(const ExpressionEncoder& encoder, const Symbolics& arguments, const Type& type) {
  EncodingContext& ctx = encoder.ctx();
  const std::optional<Location>& where = ctx.model.knowledge.sampled_at;
  if (!where) return std::nullopt;
  return ctx.monitors.guess(type, *where, "knowledge about ids", generics_of(ctx.terms, arguments)).scalar;
}

Term Literals::has_status(Terms& terms, int atom, Status status) const {
  const bool affirmed = status == Status::positive || status == Status::both;
  const bool denied = status == Status::negative || status == Status::both;
  return terms.and_of((*this)[{atom, false}].negated_if(!affirmed), (*this)[{atom, true}].negated_if(!denied));
}

std::vector<std::pair<int, Term>> instances_of(const ExpressionEncoder& encoder, const Subject& subject) {
  const Model& model = encoder.ctx().model;
  Terms& terms = encoder.ctx().terms;
  const auto select = [&](const auto& declared) {
    std::vector<std::pair<int, Term>> found;
    for (const auto& [args, instance] : declared.instances) {
      const Term meant = all_equal(terms, subject.args, constants(terms, declared.params, args));
      if (meant != false_term) found.emplace_back(instance, meant);
    }
    return found;
  };
  return subject.is_item ? select(model.items[subject.index]) : select(model.claims[subject.index]);
}

std::vector<std::pair<int, Term>> items_of(const ExpressionEncoder& encoder, const Subject& subject) {
  std::vector<std::pair<int, Term>> found = instances_of(encoder, subject);
  if (subject.is_item) return found;
  for (auto& entry : found) entry.first = encoder.ctx().model.knowledge.claims[entry.first].item;
  return found;
}

Denotation denotation_of(const ExpressionEncoder& encoder, const SymbolicEvent& occurrence) {
  Terms& terms = encoder.ctx().terms;
  const std::vector<Saying>& table = encoder.ctx().model.events[occurrence.event].says;
  Denotation result;
  if (table.empty()) return result;
  if (const std::optional<Term> defined = guessed_knowledge(encoder)) return {*defined};
  Term some = false_term;
  Term several = false_term;
  ExpressionEncoder fields = encoder.inside(occurrence.fields);
  for (const Saying& row : table) {
    fields.for_each(variables_of(row.loops), row.location, [&] {
      const Term applies = fields.term(row.guard);
      several = terms.or_of(several, terms.and_of(some, applies));
      some = terms.or_of(some, applies);
      if (!row.item || applies == false_term) return;
      for (const auto& [item, meant] : items_of(encoder, subject_of(fields, *row.item))) {
        Term& said = result.items.try_emplace(item, false_term).first->second;
        said = terms.or_of(said, terms.and_of(applies, meant));
      }
    });
  }
  result.defined = terms.and_of(some, !several);
  for (auto& entry : result.items) entry.second = terms.and_of(entry.second, result.defined);
  return result;
}

Term Bases::holds(const Proviso& proviso) { return encoder_.with_values(proviso.frame).term(*proviso.condition); }

Term Bases::any_holds(const std::vector<Proviso>& provisos) {
  std::vector<Term> ways;
  ways.reserve(provisos.size());
  for (const Proviso& proviso : provisos) ways.push_back(holds(proviso));
  return terms_.any(ways);
}

Literals Bases::facts(Base base) {
  Literals literals(base == Base::universal ? knowledge().claims.size() : knowledge().items.size());
  const SymbolicEvent* appended = encoder_.moment().appended;
  const Denotation latest =
      base == Base::effective && appended != nullptr ? denotation_of(encoder_, *appended) : Denotation{};
  const auto said = [&](int item) {
    const auto now = latest.items.find(item);
    return terms_.or_of(encoder_.ctx().knowledge_monitors.said(item),
                        now == latest.items.end() ? false_term : now->second);
  };
  for (const Rule& rule : knowledge().rules(base)) {
    if (!rule.premises.empty()) continue;
    const Term applies = rule.origin == Rule::Origin::said ? said(rule.conclusion.atom) : holds(rule.guard);
    literals[rule.conclusion] = terms_.or_of(literals[rule.conclusion], applies);
  }
  return literals;
}

Literals Bases::closed(Base base, Literals literals, bool inherited_only) {
  std::vector<std::pair<const Rule*, Term>> rules;
  for (const Rule& rule : knowledge().rules(base)) {
    if (rule.premises.empty() || (inherited_only && rule.origin != Rule::Origin::inherited)) continue;
    rules.emplace_back(&rule, holds(rule.guard));
  }
  if (rules.empty()) return literals;
  Literals unknowns = literals;
  for (Term& unknown : unknowns.all()) unknown = terms_.fresh_bool();
  for (const auto& [rule, applies] : rules) {
    std::vector<Term> fires{applies};
    for (const Literal premise : rule->premises) fires.push_back(unknowns[premise]);
    literals[rule->conclusion] = terms_.or_of(literals[rule->conclusion], terms_.all(fires));
  }
  literals.all() = least_fixed_point(terms_, unknowns.all(), literals.all());
  return literals;
}

Term Bases::has_status(Base base, int atom, Status status) {
  std::optional<Literals>& closure = closures_.at(static_cast<std::size_t>(base));
  if (!closure) closure = closed(base, facts(base));
  return closure->has_status(terms_, atom, status);
}

Term Bases::item_supports(int claim) { return any_holds(knowledge().claims[claim].supported); }

Term Bases::is_supported(int claim) {
  const int item = knowledge().claims[claim].item;
  if (item < 0) return false_term;
  return terms_.all({has_status(Base::universal, claim, Status::positive),
                     has_status(Base::source, item, Status::positive), item_supports(claim)});
}

Term Bases::is_used(int claim) {
  const ClaimInstance& instance = knowledge().claims[claim];
  if (instance.item < 0) return false_term;
  return terms_.all({has_status(Base::effective, instance.item, Status::positive), any_holds(instance.asserted)});
}

Term Bases::keeps_abstraction() {
  if (const std::optional<Term> keeps = guessed_knowledge(encoder_)) return *keeps;
  const Literals source_facts = facts(Base::source);
  const Literals derived = closed(Base::source, source_facts, true);
  Literals meant(knowledge().claims.size());
  const auto for_literals = [&](auto visit) {
    for (int item = 0; item < std::ssize(knowledge().items); ++item) {
      for (const bool negated : {false, true}) visit(Literal{item, negated}, knowledge().items[item].claims);
    }
  };
  for_literals([&](Literal literal, const std::vector<int>& claims) {
    for (const int claim : claims) meant[{claim, literal.negated}] = source_facts[literal];
  });
  const Literals justified = closed(Base::universal, meant);
  std::vector<Term> kept;
  for_literals([&](Literal literal, const std::vector<int>& claims) {
    std::vector<Term> ways{!derived[literal]};
    for (const int claim : claims) ways.push_back(justified[{claim, literal.negated}]);
    kept.push_back(terms_.any(ways));
  });
  return terms_.all(kept);
}

Term status_of(const ExpressionEncoder& encoder, Base base, const Subject& subject) {
  const Type statuses = integer_type({0, static_cast<int>(Status::neither)});
  if (const std::optional<Term> status = guessed_knowledge(encoder, subject.args, statuses)) return *status;
  Terms& terms = encoder.ctx().terms;
  Bases bases(encoder);
  const auto atoms = base == Base::universal ? instances_of(encoder, subject) : items_of(encoder, subject);
  Term result = terms.number(static_cast<int>(Status::neither));
  for (const Status status : {Status::both, Status::negative, Status::positive}) {
    std::vector<Term> ways;
    ways.reserve(atoms.size());
    for (const auto& [atom, meant] : atoms) ways.push_back(terms.and_of(meant, bases.has_status(base, atom, status)));
    result = terms.ite(terms.any(ways), terms.number(static_cast<int>(status)), result);
  }
  return result;
}

}  // namespace orcheck::encode
