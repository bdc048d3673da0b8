// A proof for every size: lemmas with quantifiers over ids, which hold at first, are kept by each transition, and
// exclude the target (as in Ivy: Padon, McMillan, Panda, Sagiv and Shoham, 2016). Candidates that fail are dropped
// until the rest pass (Flanagan and Leino, 2001). Only the last round, in which none fails, is the proof, so it does
// not matter where the candidates came from.

#include "engine/certify/first_order_certifier.hpp"

#include <algorithm>

#include "engine/certify/refuter.hpp"
#include "solver/walk.hpp"

namespace orcheck::engine {

FirstOrderCertifier::FirstOrderCertifier(System& system, Backend wanted)
    : system_(system), terms_(system.terms), backend_(word_level_backend(wanted)), conditions_(system) {}

Solver& FirstOrderCertifier::solver() {
  if (solver_) return *solver_;
  std::unique_ptr<Solver> made = make_solver(terms_, {backend_, Theory::first_order});
  for (const Term lemma : lemmas_) made->add(conditions_.sums().abstracted(lemma));
  return *(solver_ = std::move(made));
}

std::optional<bool> FirstOrderCertifier::can_hold(Term condition, std::int64_t work) {
  if (condition == false_term) return false;
  std::vector<Term> lemmas = lemmas_;
  std::vector<Term> parts;
  for (const Candidate& candidate : assumed_) {
    parts.push_back(candidate.activation.negated_if(candidate.is_dropped));
    if (!candidate.is_dropped) lemmas.push_back(candidate.lemma);
  }
  parts.push_back(conditions_.with_sums(condition, lemmas));
  solver().allow(work);
  try {
    return solver_->can_hold(terms_.all(parts));
  } catch (const OutOfWork&) {
    return std::nullopt;
  } catch (const Undecidable&) {
    return std::nullopt;
  }
}

/// Says whether it has dropped any.
bool FirstOrderCertifier::drop_breached(Term premise, std::vector<Breach> breaches, std::int64_t work) {
  for (bool has_dropped = false;; has_dropped = true) {
    std::erase_if(breaches,
                  [](const Breach& breach) { return breach.candidate->is_dropped || breach.condition == false_term; });
    std::vector<Term> shown;
    std::vector<Term> parts{premise};
    for (const Breach& breach : breaches)
      parts.push_back(terms_.implies(shown.emplace_back(terms_.fresh_bool()), breach.condition));
    parts.push_back(terms_.any(shown));
    const std::optional<bool> fails = can_hold(terms_.all(parts), work);
    if (fails == false) return has_dropped;
    if (!fails && breaches.size() > 1) {
      const auto middle = breaches.begin() + std::ssize(breaches) / 2;
      has_dropped = drop_breached(premise, {breaches.begin(), middle}, work) || has_dropped;
      return drop_breached(premise, {middle, breaches.end()}, work) || has_dropped;
    }
    for (std::size_t index = 0; index < breaches.size(); ++index)
      breaches[index].candidate->is_dropped = !fails || solver_->value(shown[index]) != 0;
  }
}

void FirstOrderCertifier::strengthen(std::vector<Term> candidates, std::int64_t work) {
  std::ranges::sort(candidates);
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
  std::vector<Term> state;
  for (const StateVariable& variable : system_.state) state.push_back(variable.term);
  std::ranges::sort(state);

  // An earlier attempt may have been cancelled, and its dropped candidates only slow the solver down.
  assumed_.clear();
  solver_.reset();
  std::vector<Candidate> fresh;
  for (const Term lemma : candidates) {
    // An input has another value in each step, so nothing that is said of it carries over to the next.
    if (!std::ranges::includes(state, variables_in(terms_, lemma)))
      fail_recheck("a lemma is about something other than the state");
    if (lemma != true_term && std::ranges::count(lemmas_, lemma) == 0) fresh.push_back({lemma, terms_.fresh_bool()});
  }
  std::vector<Breach> at_start;
  for (Candidate& candidate : fresh) at_start.push_back({&candidate, conditions_.broken_at_start(candidate.lemma)});
  drop_breached(conditions_.start(), at_start, work);
  std::erase_if(fresh, [](const Candidate& candidate) { return candidate.is_dropped; });
  if (fresh.empty()) return;

  for (const Candidate& candidate : fresh)
    solver().add(terms_.implies(candidate.activation, conditions_.sums().abstracted(candidate.lemma)));
  assumed_ = std::move(fresh);
  const int transitions = static_cast<int>(system_.transitions.size());
  for (int transition = 0, passed = 0; passed < transitions; transition = (transition + 1) % transitions) {
    std::vector<Breach> breaches;
    for (Candidate& candidate : assumed_) {
      if (!candidate.is_dropped) breaches.push_back({&candidate, conditions_.broken_by(transition, candidate.lemma)});
    }
    passed = drop_breached(conditions_.step(transition), breaches, work) ? 0 : passed + 1;
  }
  for (const Candidate& candidate : assumed_) {
    if (!candidate.is_dropped) lemmas_.push_back(candidate.lemma);
  }
  for (const Candidate& candidate : std::exchange(assumed_, {}))
    solver().add(candidate.activation.negated_if(candidate.is_dropped));
}

bool FirstOrderCertifier::excludes(Term condition, std::int64_t work) {
  assumed_.clear();
  return can_hold(conditions_.reached(condition), work) == false;
}

}  // namespace orcheck::engine
