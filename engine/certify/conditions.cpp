#include "engine/certify/conditions.hpp"

#include "solver/substitution.hpp"

namespace orcheck::engine {
namespace {

Rewriter after(System& system, const Transition& transition) {
  std::map<Term, Update> updates;
  for (const Update& update : transition.updates) updates.emplace(system.state[update.variable].term, update);
  return {system.terms, [&system, updates](Term part, std::span<const Term> args) -> std::optional<Term> {
            const bool is_entry = system.terms[part].op == Node::Op::apply;
            const auto found = updates.find(is_entry ? args.front() : part);
            if (found == updates.end()) return std::nullopt;
            const Update& update = found->second;
            return is_entry
                       ? replaced(system.terms, update.value, system.state[update.variable].indices, args.subspan(1))
                       : update.value;
          }};
}

}  // namespace

VerificationConditions::VerificationConditions(System& system)
    : system_(system), terms_(system.terms), start_(at_start(system)), sums_(system.terms) {
  for (const Transition& transition : system.transitions) next_.push_back(after(system, transition));
}

/// With a Skolem constant for each id that it only says is there. Those of different lemmas are the same, since it is
/// enough for one lemma to fail.
Term VerificationConditions::negation(Term lemma) {
  if (!terms_.has_generics()) return !lemma;
  if (const auto known = negations_.find(lemma); known != negations_.end()) return known->second;
  std::map<int, int> used;
  std::map<Term, Term> images;
  const std::function<Term(Term)> skolemised = [&](Term term) {
    const Node& node = terms_[term];
    if (const auto known = images.find(term); known != images.end()) return known->second;
    if (node.op == Node::Op::forall && term.negated()) {
      const auto sort = static_cast<int>(node.value.small());
      const std::pair key(sort, used[sort]++);
      if (!witnesses_.contains(key)) witnesses_.emplace(key, terms_.fresh_id(sort));
      return images[term] = skolemised(!terms_.body_at(term.positive(), witnesses_.at(key)));
    }
    if (node.op != Node::Op::all) return term;
    std::vector<Term> parts;
    for (const Term arg : node.args) parts.push_back(skolemised(arg.negated_if(term.negated())));
    return images[term] = term.negated() ? terms_.any(parts) : terms_.all(parts);
  };
  return negations_[lemma] = skolemised(!lemma);
}

Term VerificationConditions::step(int transition) {
  return terms_.and_of(terms_.is(system_.selector(), transition), system_.transitions[transition].possible);
}

Term VerificationConditions::broken_by(int transition, Term lemma) {
  const Term broken = negation(lemma);
  return terms_.and_of(!broken, next_[transition](broken));
}

Term VerificationConditions::with_sums(Term condition, std::span<const Term> lemmas) {
  if (!terms_.has_totals()) return condition;
  std::vector<Term> all{condition};
  all.insert(all.end(), lemmas.begin(), lemmas.end());
  return sums_.abstracted(terms_.and_of(condition, sums_.facts_about(all)));
}

}  // namespace orcheck::engine
