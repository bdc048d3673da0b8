// The engines prove a small instance, its lemmas are generalised, and a solver checks those on the system that has no
// size. That check alone is the proof.

#include "engine/every_size/prover.hpp"

#include "engine/every_size/templates.hpp"
#include "engine/solvers.hpp"
#include "support/task.hpp"

namespace orcheck::engine {
namespace {

/// For one question to the solver, for each id of a sort in the instance.
constexpr std::int64_t work_on_lemmas = 200'000;
constexpr std::int64_t targets_get_more = 5;

bool can_start(System& system, Backend wanted) {
  if (system.initially == true_term) return true;
  const Term start = at_start(system)(system.initially);
  return make_solver(system.terms, solver_for_runs(wanted, cone_of(system, {})))->can_hold(start);
}

}  // namespace

ParameterisedProver::ParameterisedProver(System system, Problem problem, const SearchOptions& options)
    : system_(std::move(system)),
      problem_(std::move(problem)),
      options_(options),
      certifier_(system_, options.backend),
      is_excluded_(problem_.properties.size()) {
  options_.seeks_lemmas = options_.needs_invariants = true;
  if (options_.engine != EngineChoice::ic3) options_.engine = EngineChoice::automatic;
  // A predicate is about all the ids of the instance at once, which says nothing of a larger one.
  options_.reductions.predicates = false;
}

std::vector<int> ParameterisedProver::open_parts(int question) const {
  std::set<int> parts;
  for (const Property& property : problem_.properties) {
    if (property.question == question && !proved_parts_.contains({question, property.part}))
      parts.insert(property.part);
  }
  return {parts.begin(), parts.end()};
}

bool ParameterisedProver::is_due(const Property& property, const std::set<int>& questions) const {
  return questions.contains(property.question) && !reached_.contains(property.question) &&
         !proved_parts_.contains({property.question, property.part});
}

void ParameterisedProver::learn_from_instance(int size, const std::set<int>& questions, Cancellation& cancellation) {
  Problem problem{.fidelity = problem_.fidelity};
  std::vector<Term> conditions;
  std::map<std::pair<int, int>, int> parts;
  std::map<int, int> part_counts;
  for (Property property : problem_.properties) {
    // An invariant that is proved may still help with the others.
    if (!is_due(property, questions) && (property.target.on_step || !is_proved(property.question))) continue;
    const auto [part, is_new] = parts.try_emplace({property.question, property.part}, part_counts[property.question]);
    part_counts[property.question] += is_new ? 1 : 0;
    property.part = part->second;
    problem.properties.push_back(property);
    conditions.push_back(property.target.condition);
  }
  this_task::begin("encoding");
  Grounding instance = grounded(system_, size, conditions);
  if (!can_start(instance.system, options_.backend)) return;
  for (Sort& sort : instance.system.sorts) sort.permutes_runs = sort.permutes_runs && options_.reductions.symmetry;
  problem.system = &instance.system;

  for (std::size_t index = 0; index < conditions.size(); ++index)
    problem.properties[index].target.condition = instance.conditions[index];

  std::vector<SearchResult> found;
  this_task::idle([&] {
    Cancellation half(cancellation, cancellation.seconds_left() / 2);
    found =
        search({problem}, std::vector(part_counts.rbegin()->first + 1, Request{.needs_simplest = on_path != nullptr}),
               options_, half);
  });
  this_task::begin("every size");
  for (int question = 0; question < std::ssize(found); ++question) {
    if (found[question].status == SearchResult::Status::reachable) {
      reached_.insert(question);
      if (on_path) on_path(instance, found[question].path);
    }
    for (const Certified& part : found[question].proofs) generaliser_.add(instance, std::get<Invariant>(part.proof));
  }
}

/// Says whether nothing is left to prove.
bool ParameterisedProver::certify(std::vector<Term> candidates, const std::set<int>& questions, std::int64_t work) {
  const auto due = [&](const Property& property) { return is_due(property, questions); };
  if (std::ranges::none_of(problem_.properties, due)) return true;
  const std::size_t known = lemmas().size();
  certifier_.strengthen(std::move(candidates), work);
  if (std::exchange(last_tried_, {questions, work}) == std::pair(questions, work) && lemmas().size() == known)
    return false;
  for (std::size_t index = 0; index < problem_.properties.size(); ++index) {
    const Property& property = problem_.properties[index];
    if (!due(property)) continue;
    is_excluded_[index] = certifier_.excludes(property.target.condition, targets_get_more * work);
    if (is_excluded_[index]) proved_parts_.emplace(property.question, property.part);
  }
  return std::ranges::none_of(problem_.properties, due);
}

void ParameterisedProver::attempt(int size, const std::set<int>& questions, Cancellation& cancellation) {
  const auto due = [&](const Property& property) { return is_due(property, questions); };
  if (std::ranges::none_of(problem_.properties, due)) return;
  cancellation.attempt([&] {
    const Task task(cancellation);
    learn_from_instance(size, questions, cancellation);

    std::vector<Term> candidates = conjuncts_on_state(system_, system_.initially);
    std::vector<Term> conditions;
    for (const Property& property : problem_.properties) {
      conditions.push_back(property.target.condition);
      if (!due(property) || property.target.on_step) continue;
      std::ranges::copy(conjuncts_on_state(system_, !property.target.condition), std::back_inserter(candidates));
    }
    std::ranges::copy(generaliser_.candidates(), std::back_inserter(candidates));
    if (certify(candidates, questions, size * work_on_lemmas)) return;

    std::erase_if(candidates, [this](Term candidate) { return std::ranges::count(lemmas(), candidate) > 0; });
    for (const std::vector<Term>& guesses : {halves_of_equations(system_.terms, candidates),
                                             guesses_about_totals(system_, conditions), guards_that_last(system_)})
      candidates.insert(candidates.end(), guesses.begin(), guesses.end());
    certify(candidates, questions, size * work_on_lemmas);
  });
}

}  // namespace orcheck::engine
