#include "verify/proofs/certificate.hpp"

#include <fmt/format.h>

#include "engine/certify/conditions.hpp"
#include "engine/solvers.hpp"
#include "model/sizes.hpp"
#include "solver/export/export.hpp"
#include "support/words.hpp"
#include "verify/decide.hpp"
#include "verify/proofs/proof.hpp"
#include "verify/survey.hpp"

namespace orcheck::verify {
namespace {

/// The first goal is the one to prove, and the others may help.
std::optional<InvariantProof> find_proof(const Model& model, const std::vector<const Goal*>& goals,
                                         engine::SearchOptions options, Cancellation& cancellation) {
  options.needs_invariants = true;
  if (is_open(model)) {
    std::set<int> questions;
    while (questions.size() < goals.size()) questions.insert(static_cast<int>(questions.size()));
    EverySize every_size(model, goals, options);
    for (int size = 2; size <= last_lemma_size && !every_size.is_ruled_out(0); ++size)
      every_size.attempt(size, questions, cancellation);
    return every_size.is_ruled_out(0) ? std::optional(proof_of(every_size, 0)) : std::nullopt;
  }
  const Plan plan(model, goals, options, true);
  const std::vector<engine::SearchResult> found = engine::search(
      plan.problems(), std::vector(goals.size(), engine::Request{.needs_simplest = false}), options, cancellation);
  if (found.front().status != engine::SearchResult::Status::unreachable) return std::nullopt;
  std::vector<engine::Certified> helpers;
  for (const engine::SearchResult& other : found)
    helpers.insert(helpers.end(), other.proofs.begin(), other.proofs.end());
  return proof_of(plan, found.front().proofs, helpers);
}

/// That the invariant fails at the start, in a step, or to exclude the goal.
Term way_to_fail(InvariantProof& proof) {
  Terms& terms = proof.system.terms;
  engine::VerificationConditions conditions(proof.system);
  const auto some_lemma = [&](const std::function<Term(Term)>& fails) {
    std::vector<Term> ways;
    std::ranges::transform(proof.lemmas, std::back_inserter(ways), fails);
    return terms.any(ways);
  };
  std::vector<Term> later;
  for (int transition = 0; transition < std::ssize(proof.system.transitions); ++transition)
    later.push_back(terms.and_of(conditions.step(transition),
                                 some_lemma([&](Term lemma) { return conditions.broken_by(transition, lemma); })));
  for (const Term condition : proof.excluded) later.push_back(conditions.reached(condition));
  for (Term& way : later) way = conditions.with_sums(way, proof.lemmas);
  const Term at_start =
      terms.and_of(conditions.start(), some_lemma([&](Term lemma) { return conditions.broken_at_start(lemma); }));
  return terms.or_of(conditions.with_sums(at_start, {}),
                     terms.and_of(conditions.sums().abstracted(terms.all(proof.lemmas)), terms.any(later)));
}

}  // namespace

Certificate certificate_for(const Model& model, const std::string& name, const CheckOptions& options) {
  std::vector<const Goal*> goals{&model.goals[goals_named(model, {name}).front()]};
  for (const Goal& goal : model.goals) {
    if (goal.kind == Goal::Kind::invariant && &goal != goals.front()) goals.push_back(&goal);
  }
  require_start(model, options.search);
  Cancellation cancellation(options.timeout_seconds, options.search.jobs);
  std::optional<InvariantProof> proof = find_proof(model, goals, options.search, cancellation);
  if (!proof) return {.has_run = survey(model, {goals.front()}, options.search, cancellation).front().is_reached};

  const Sizes sizes = sizes_of(model);
  std::string text = fmt::format(
      "; {}: unsat means that no run of any length {} it{}{}.\n"
      "; This asks for an initial state without the invariant, a step that loses it, or a way to the goal that it "
      "allows.\n"
      "; The invariant:\n",
      name, goals.front()->kind == Goal::Kind::reachable ? "reaches" : "breaks",
      sizes.empty() ? "" : ", with " + sizes_text(sizes),
      is_open(model) ? ", for any number of " + listed(open_types(model)) : "");
  for (const std::string& lemma : invariant_text(model, *proof)) text += ";   " + lemma + "\n";
  const Term failure = way_to_fail(*proof);
  Legend legend;
  for (std::size_t index = 0; index < proof->vocabulary.size(); ++index)
    legend.emplace_back(proof->system.state[index].term, proof->vocabulary[index].text);
  const Cone cone = is_open(model) ? Cone{} : cone_of(proof->system, {&failure, 1});
  const Theory theory = is_open(model)                                     ? Theory::first_order
                        : cone.is_finite() && !engine::has_wide_sums(cone) ? Theory::bit_vectors
                                                                           : Theory::integers;
  return {text + smtlib_script(proof->system.terms, failure, theory, legend)};
}

}  // namespace orcheck::verify
