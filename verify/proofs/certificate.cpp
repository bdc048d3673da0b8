#include "verify/proofs/certificate.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

#include "engine/certify/conditions.hpp"
#include "model/sizes.hpp"
#include "solver/export/export.hpp"
#include "solver/walk.hpp"
#include "support/task.hpp"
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

/// Solvers are better at sums of wide integers than at their circuits.
Theory theory_for(const Terms& terms, Term condition) {
  constexpr std::int64_t wide = 1 << 8;
  bool is_wide = false;
  Sweep(terms).from(condition, [&](Term part) { is_wide = is_wide || terms.range(part).size() > wide; });
  return is_wide ? Theory::integers : Theory::bit_vectors;
}

/// The lemmas that have a bearing on the condition, directly or through others.
std::vector<Term> lemmas_near(const Terms& terms, std::vector<Term> lemmas, Term condition) {
  Sweep near(terms);
  near.from(condition);
  std::vector<Term> found;
  const auto joins = [&](Term lemma) {
    const std::vector<Term> read = variables_in(terms, lemma);
    if (!read.empty() && std::ranges::none_of(read, [&](Term variable) { return near.reached(variable); }))
      return false;
    near.from(found.emplace_back(lemma));
    return true;
  };
  while (std::erase_if(lemmas, joins) > 0) this_task::checkpoint();
  return found;
}

/// Each verification condition is a script of its own, since solvers find them far harder all in one.
std::string questions_of(InvariantProof& proof, bool is_first_order) {
  Terms& terms = proof.system.terms;
  engine::VerificationConditions conditions(proof.system);
  Legend legend;
  for (std::size_t index = 0; index < proof.vocabulary.size(); ++index) {
    const StateVariable& variable = proof.system.state[index];
    std::string& text = legend.emplace_back(variable.term, proof.vocabulary[index].text).second;
    for (std::size_t position = 0; position < variable.indices.size(); ++position)
      boost::replace_all(text, encode::hole_for(terms, variable.indices[position]), fmt::format("#{}", position + 1));
  }
  std::vector<std::string> scripts;
  const auto ask = [&](const char* question, Term condition, const std::vector<Term>& known) {
    if (condition == false_term && !scripts.empty()) return;
    const std::vector<Term> lemmas = lemmas_near(terms, known, condition);
    const Term whole =
        terms.and_of(conditions.with_sums(condition, lemmas), conditions.sums().abstracted(terms.all(lemmas)));
    const Theory theory = is_first_order ? Theory::first_order : theory_for(terms, whole);
    scripts.push_back(fmt::format("\n; {}\n{}", question, smtlib_script(terms, whole, theory, legend)));
  };
  const auto some_lemma = [&](const std::function<Term(Term)>& fails) {
    std::vector<Term> ways;
    std::ranges::transform(proof.lemmas, std::back_inserter(ways), fails);
    return terms.any(ways);
  };

  const Term fails_at_start = some_lemma([&](Term lemma) { return conditions.broken_at_start(lemma); });
  ask("Is there an initial state without the invariant?", terms.and_of(conditions.start(), fails_at_start), {});
  for (int transition = 0; transition < std::ssize(proof.system.transitions); ++transition) {
    const Term fails = some_lemma([&](Term lemma) { return conditions.broken_by(transition, lemma); });
    ask("Does this kind of step lose the invariant?", terms.and_of(conditions.step(transition), fails), proof.lemmas);
  }
  for (const Term condition : proof.excluded)
    ask("Does the invariant allow this case of the goal?", conditions.reached(condition), proof.lemmas);
  return fmt::format("{}", fmt::join(scripts, "(reset)\n"));
}

}  // namespace

Certificate certificate_for(const Model& model, const std::string& name, const CheckOptions& options) {
  std::vector<const Goal*> goals{&model.goals[goals_named(model, {name}).front()]};
  for (const Goal& goal : model.goals) {
    if (goal.kind == Goal::Kind::invariant && &goal != goals.front()) goals.push_back(&goal);
  }
  require_start(model, options.search);
  Cancellation cancellation(options.timeout_seconds, options.search.jobs);
  if (survey(model, {goals.front()}, options.search, cancellation).front().is_reached) return {.has_run = true};
  std::optional<InvariantProof> proof = find_proof(model, goals, options.search, cancellation);
  if (!proof) return {};

  std::string text = fmt::format(
      "; {}: if every answer is unsat, no run of any length {} it{}{}.\n"
      "; The invariant:\n",
      name, goals.front()->kind == Goal::Kind::reachable ? "reaches" : "breaks", with_sizes_text(model),
      (declared_open_types(model).empty() ? "" : ", for any number of " + listed(declared_open_types(model))) +
          (has_strings(model) ? ", for all strings" : ""));
  for (const std::string& lemma : invariant_text(model, *proof)) text += ";   " + lemma + "\n";
  return {text + questions_of(*proof, is_open(model))};
}

}  // namespace orcheck::verify
