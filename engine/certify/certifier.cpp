// Lemmas are an inductive invariant if they hold at first, and each transition keeps those whose variables it updates.
// Each question may assume any of the lemmas in the state before the step, so a small one is first asked with only
// those about its own variables.
//
// It includes nothing of the engines, so a fault of theirs cannot become a verdict (as in Yu, Biere and Heljanko,
// 2021).

#include "engine/certify/certifier.hpp"

#include <utility>

#include "engine/certify/induction.hpp"
#include "solver/walk.hpp"

namespace orcheck::engine {
namespace {

using Op = Node::Op;

constexpr std::size_t few_lemmas = 32;
/// A case is asked on its own if it has a few lemmas, or at most one in this many.
constexpr std::size_t small_share = 12;
constexpr std::size_t many_variables = 256;
constexpr std::int64_t most_names = 1 << 10;

}  // namespace

Certifier::Certifier(const System& system, const Writers& writers, CaseSolver& cases, Backend wanted)
    : system_(system),
      writers_(writers),
      wanted_(wanted),
      cases_(cases),
      from_system_(system.terms, terms_),
      simplify_(terms_),
      refuter_(terms_, wanted) {}

void Certifier::certify(const Proof& proof, Term condition) {
  if (const auto* depth = std::get_if<InductionDepth>(&proof))
    return certify_induction(system_, condition, depth->k, wanted_);
  certify(std::get<Invariant>(proof));
  check_exclusion(condition);
}

void Certifier::certify(const Invariant& invariant) {
  std::vector<Invariant> parts;
  for (Invariant part = invariant; part && !certified_.contains(part); part = part->base) parts.push_back(part);
  std::vector<Term> lemmas;
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    for (const Term assumed : (*part)->assumed) {
      has_simplified_ = true;
      for (const Term conjunct : conjuncts_of(terms_, from_system_(assumed))) add_hypothesis(conjunct);
    }
    import(**part, lemmas);
    // The equalities in the first part make the questions about the others smaller.
    if (!(*part)->base) check_lemmas(std::exchange(lemmas, {}));
  }
  check_lemmas(lemmas);
  certified_.insert(parts.begin(), parts.end());
}

void Certifier::import(const InductiveInvariant& invariant, std::vector<Term>& lemmas) {
  Substitution copy(invariant.terms, terms_);
  Sweep sweep(invariant.terms);
  for (const auto& [term, number] : invariant.variables) {
    const Term own = from_system_(system_.state.at(number).term);
    copy.bind(term, own);
    variables_[own] = number;
    sweep.from(term);
  }
  for (const Term lemma : invariant.lemmas) {
    // An input has another value in each step, so nothing that is said of it carries over to the next.
    sweep.from(lemma, [&](Term part) {
      if (invariant.terms[part].op == Op::variable) fail_recheck("a lemma is about something other than the state");
    });
    lemmas.push_back(copy(lemma));
  }
}

/// Of two variables that a lemma says are equal, the wider gives way to the other.
void Certifier::substitute_equalities(std::span<const Term> lemmas) {
  boost::unordered_flat_map<Term, bool> is_replaced;
  const auto rank = [this](Term side) { return std::pair(terms_.range(side).size(), side); };
  for (const Term lemma : lemmas) {
    const Node& node = terms_[lemma];
    Term from = lemma.positive();
    Term to = truth(!lemma.negated());
    if ((node.op == Op::equal || node.op == Op::iff) && !lemma.negated()) {
      std::tie(to, from) = std::minmax(node.args[0], node.args[1], [&](Term a, Term b) { return rank(a) < rank(b); });
      if (is_replaced.contains(from)) std::swap(from, to);
    }
    const bool is_plain = variables_.contains(from) && (variables_.contains(to) || terms_.is_constant(to));
    if (!is_plain || is_replaced.contains(from) || is_replaced[to]) continue;
    is_replaced[from] = true;
    simplify_.bind(from, terms_.is_bool(from) ? to : terms_.clamp(to, terms_.range(from)));
  }
}

void Certifier::add_hypothesis(Term lemma) {
  const Term hypothesis = simplify_(lemma);
  if (hypothesis == true_term) return;
  refuter_.add(hypothesis);
  for (const Term variable : variables_in(terms_, hypothesis)) hypotheses_about_[variable].push_back(hypothesis);
}

std::vector<Term> Certifier::terms_about(const Index& index, std::span<const Term> variables) {
  std::vector<Term> found;
  for (const Term variable : variables) {
    if (const auto about = index.find(variable); about != index.end())
      found.insert(found.end(), about->second.begin(), about->second.end());
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

void Certifier::expect_impossible(Term condition, const char* otherwise) {
  if (condition == false_term) return;
  const std::vector<Term> variables = variables_in(terms_, condition);
  const std::size_t few = std::max(few_lemmas, lemma_count_ / small_share);
  if (variables.size() <= few) {
    std::vector<Term> parts = terms_about(hypotheses_about_, variables);
    parts.push_back(condition);
    if (parts.size() <= few && !cases_.can_hold(terms_, terms_.all(parts))) return;
  }
  if (refuter_.can_hold(condition)) fail_recheck(otherwise);
}

void Certifier::check_start(std::span<const Term> lemmas) {
  Substitution start(terms_);
  for (const auto& [variable, number] : variables_) {
    if (const std::optional<Int> initial = system_.state[number].initial)
      start.bind(variable, terms_.constant_like(variable, *initial));
  }
  const Term broken = !start(terms_.all(lemmas));
  if (broken == false_term) return;
  // Without its conjuncts on other variables, `initially` only allows more.
  std::vector<Term> parts{broken};
  for (const Term conjunct : conjuncts_of(terms_, from_system_(system_.initially))) {
    if (std::ranges::any_of(variables_in(terms_, conjunct),
                            [this](Term variable) { return variables_.contains(variable); }))
      parts.push_back(start(conjunct));
  }
  if (cases_.can_hold(terms_, terms_.all(parts))) fail_recheck("an initial state breaks its invariant");
}

std::vector<Term> Certifier::narrow_inputs(const StepCase& steps) const {
  std::vector<Term> inputs;
  Sweep sweep(terms_);
  const auto note = [&](Term part) {
    const Node& node = terms_[part];
    if (node.op == Op::variable && !node.is_bool && Interval{2, most_names}.contains(node.range.size()) &&
        !variables_.contains(part))
      inputs.push_back(part);
  };
  sweep.from(steps.condition, note);
  for (const StepCase::Change& change : steps.changes) sweep.from(change.after, note);
  std::ranges::sort(inputs);
  return inputs;
}

void Certifier::check_steps(std::span<const Term> lemmas) {
  Index lemmas_about;
  std::map<int, StepCase> by_transition;
  for (const Term lemma : lemmas) {
    for (const Term variable : variables_in(terms_, lemma)) {
      lemmas_about[variable].push_back(lemma);
      if (lemmas_about[variable].size() > 1) continue;
      for (const auto& [transition, value] : writers_[variables_.at(variable)])
        by_transition[transition].changes.push_back({variable, simplify_(variable), simplify_(from_system_(value))});
    }
  }
  const auto touched_by = [&](const StepCase& steps) {
    std::vector<Term> variables;
    for (const StepCase::Change& change : steps.changes) variables.push_back(change.variable);
    return terms_about(lemmas_about, variables);
  };
  const auto check = [&](const StepCase& steps) {
    Substitution next(terms_);
    for (const StepCase::Change& change : steps.changes) next.bind(change.variable, change.after);
    std::vector<Term> kept;
    for (const Term lemma : touched_by(steps)) kept.push_back(simplify_(next(lemma)));
    expect_impossible(terms_.and_of(steps.condition, !terms_.all(kept)), "a step breaks its invariant");
  };
  const auto is_large = [&](const StepCase& steps) {
    return steps.changes.size() > few_lemmas || touched_by(steps).size() > few_lemmas;
  };
  for (auto& [transition, steps] : by_transition) {
    const Term selector = from_system_(system_.selector());
    Substitution taken(terms_, selector);
    taken.bind(selector, terms_.number(transition));
    steps.condition = taken(simplify_(from_system_(system_.transitions[transition].possible)));
    for (StepCase::Change& change : steps.changes) change.after = taken(change.after);
    CaseSplit(terms_, is_large, check).split(steps, narrow_inputs(steps));
  }
}

void Certifier::check_lemmas(std::span<const Term> lemmas) {
  if (lemmas.empty()) return;
  lemma_count_ += lemmas.size();
  check_start(lemmas);
  if (!std::exchange(has_simplified_, true)) substitute_equalities(lemmas);
  for (const Term lemma : lemmas) add_hypothesis(lemma);
  check_steps(lemmas);
}

void Certifier::check_exclusion(Term condition) {
  has_simplified_ = true;
  // Which transition it is about says nothing of the state, and would keep like cases apart.
  std::vector<Term> parts = conjuncts_of(terms_, simplify_(from_system_(condition)));
  const Term selector = from_system_(system_.selector());
  const auto selects = [&](Term part) { return terms_[part].op == Op::equal && terms_[part].args[0] == selector; };
  const auto reads_selector = [&](Term part) {
    return std::ranges::binary_search(variables_in(terms_, part), selector);
  };
  if (std::ranges::count_if(parts, reads_selector) == 1) std::erase_if(parts, selects);

  const StepCase steps{terms_.all(parts)};
  std::vector<Term> inputs = narrow_inputs(steps);
  // Trying an input costs as much as reading the condition, so below this size only the likeliest is tried.
  if (const int key = key_input(system_); variables_in(terms_, steps.condition).size() <= many_variables)
    std::erase_if(inputs, [&](Term input) { return key < 0 || input != from_system_(system_.inputs[key]); });
  const auto is_large = [this](const StepCase& some) {
    return variables_in(terms_, some.condition).size() > few_lemmas;
  };
  const auto check = [this](const StepCase& some) {
    expect_impossible(some.condition, "its invariant allows a counterexample");
  };
  CaseSplit(terms_, is_large, check).split(steps, inputs);
}

}  // namespace orcheck::engine
