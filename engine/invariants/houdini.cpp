// Houdini (Flanagan and Leino, 2001) on arithmetic: the linear equations (Karr, 1976) and bounds that random runs
// satisfy are weakened by counterexamples until they hold at first and every step keeps them all. Only then are they
// learnt, so a wrong guess costs time alone. IC3 would have to find `spent + left == budget` value by value.

#include "engine/invariants/houdini.hpp"

#include <set>

#include "engine/invariants/affine_hull.hpp"
#include "engine/invariants/guarded_equalities.hpp"
#include "engine/simulation.hpp"
#include "engine/solvers.hpp"
#include "solver/walk.hpp"

namespace orcheck::engine {
namespace {

constexpr std::int64_t few_state_values = 8;
constexpr std::size_t most_quantities = 600;
constexpr std::size_t most_for_all_pairs = 16;
constexpr std::size_t most_samples = 400;
constexpr std::int64_t for_first_samples = 2000;

bool is_wide(const System& system, int variable) {
  return system.state[variable].ordered && system.terms.range(system.state[variable].term).size() > few_state_values;
}

}  // namespace

class Houdini::Candidates {
 public:
  Candidates(StepSolver& step)
      : step_(step), system_(step.system), terms_(system_.terms), evaluator_(terms_), guarded_(system_, step.cone) {}

  void guess(std::span<const Term> targets) {
    choose_quantities();
    std::vector<std::vector<Int>> samples;
    Simulation(system_, step_.cone).sample(for_first_samples, [&](const Player& player) {
      if (samples.size() < most_samples) samples.push_back(player.state());
    });
    guess_differences(samples);
    guess_from_guards(targets);
    for (const std::vector<Int>& state : samples) allow(state);
  }

  /// Weakens the candidates until they hold at first and after every step. It can go on after `OutOfWork`.
  std::vector<Cube> prove(Solver& solver) {
    for (; lemmas_assumed_ < step_.lemmas.size(); ++lemmas_assumed_) solver.add(step_.lemmas[lemmas_assumed_]);
    // Equations with large factors are not put forward, so a weaker hull can bring up new ones, which no initial
    // state has been asked about yet.
    while (true) {
      std::optional<std::vector<Int>> state = counterexample(solver, true);
      if (!state) state = counterexample(solver, false);
      if (!state) break;
      if (!allow(*state)) return {};
    }
    std::vector<Cube> unreachable;
    for (const Term conjecture : standing()) unreachable.push_back({!conjecture});
    return unreachable;
  }

 private:
  /// A state that breaks a candidate: an initial one, or the successor of one that keeps them all.
  std::optional<std::vector<Int>> counterexample(Solver& solver, bool at_start) {
    std::vector<Term> assumptions = standing();
    std::vector<Term> broken;
    for (const Term conjecture : assumptions) broken.push_back(!(at_start ? step_.start : step_.next)(conjecture));
    std::erase(broken, false_term);
    if (at_start) assumptions.clear();
    assumptions.push_back(at_start ? step_.cone.initial : step_.cone.possible);
    if (broken.empty() || !solver.solve(assumptions, broken)) return std::nullopt;
    const std::vector<Int> state = state_in(solver, system_, step_.cone);
    return at_start ? state : successor(state, inputs_in(solver, system_));
  }

  /// Integers, and for the rest whether they have each of their values. Names have no part in arithmetic.
  void choose_quantities() {
    for (const int index : step_.cone.variables) {
      const StateVariable& variable = system_.state[index];
      const Interval range = terms_.range(variable.term);
      if (is_wide(system_, index)) wide_.push_back(index);
      if (variable.ordered) quantities_.push_back(variable.term);
      if (variable.ordered || variable.sort >= 0 || range.size() > few_state_values) continue;
      for (Int value = range.lo + 1; value <= range.hi; value += 1) {
        quantities_.push_back(terms_.indicator(terms_.is(variable.term, value)));
      }
    }
    if (quantities_.size() > most_quantities)
      std::erase_if(quantities_, [&](Term term) { return terms_.range(term).size() <= few_state_values; });
    if (quantities_.size() > most_quantities) quantities_.clear();
  }

  void guess_differences(const std::vector<std::vector<Int>>& samples) {
    for (const int first : wide_) {
      this_task::checkpoint();
      for (const int second : wide_) {
        const bool related = system_.state[first].label.names == system_.state[second].label.names;
        if (first == second || (wide_.size() > most_for_all_pairs && !related)) continue;
        Int highest = 0;
        for (const std::vector<Int>& state : samples) highest = std::max(highest, state[first] - state[second]);
        const Term difference = terms_.subtract(system_.state[first].term, system_.state[second].term);
        if (highest <= 0 || !terms_.range(difference).is_finite())
          add(terms_.at_most(difference, terms_.number(highest)));
      }
    }
  }

  /// A guard such as `spent + amount <= limit` hints at `spent <= limit`.
  void guess_from_guards(std::span<const Term> targets) {
    Substitution without_inputs(terms_);
    for (const Term input : system_.inputs)
      without_inputs.bind(input, terms_.constant_like(input, default_value(terms_[input])));
    Sweep sweep(terms_);
    std::vector<Term> comparisons;
    const auto note = [&](Term term) {
      if (terms_[term].op != Node::Op::at_most) return;
      const Node& left = terms_[terms_[term].args[0]];
      if (left.op == Node::Op::sum || !left.range.is_finite()) comparisons.push_back(term);
    };
    sweep.from(step_.cone.possible, note);
    for (const Term next : step_.cone.next) sweep.from(next, note);
    for (const Term target : targets) sweep.from(target, note);
    for (const Term comparison : comparisons) {
      const Term bound = without_inputs(comparison);
      if (terms_[bound].op != Node::Op::at_most || !is_arithmetic(bound)) continue;
      // The step that the guard lets through may go one further.
      const Term difference = terms_.subtract(terms_[bound].args[0], terms_[bound].args[1]);
      for (const Term guess : {bound, !bound, terms_.at_most(difference, terms_.number(1))}) add(guess);
    }
  }

  /// Symmetry cannot move a term that compares names inside it.
  bool is_arithmetic(Term term) const {
    Sweep below(terms_);
    below.from(term);
    return std::ranges::none_of(step_.cone.variables, [&](int index) {
      return system_.state[index].sort >= 0 && below.reached(system_.state[index].term);
    });
  }

  void add(Term conjecture) {
    if (!terms_.is_constant(conjecture)) bounds_.insert(conjecture);
  }

  void load(const std::vector<Int>& state) {
    for (const int index : step_.cone.variables) evaluator_.set(system_.state[index].term, state[index]);
  }

  std::vector<Int> successor(std::vector<Int> state, const std::vector<Int>& inputs) {
    load(state);
    for (std::size_t index = 0; index < inputs.size(); ++index) evaluator_.set(system_.inputs[index], inputs[index]);
    for (std::size_t index = 0; index < step_.cone.variables.size(); ++index) {
      state[step_.cone.variables[index]] = evaluator_(step_.cone.next[index]);
    }
    return state;
  }

  /// Weakens the candidates so that they allow the state, and says whether that changed them.
  bool allow(const std::vector<Int>& state) {
    this_task::checkpoint();
    load(state);
    std::vector<Int> point;
    for (const Term quantity : quantities_) point.push_back(evaluator_(quantity));
    const bool first = !hull_;
    if (first) hull_.emplace(point);
    bool widened = hull_->add(point);
    widened |= guarded_.allow(evaluator_);
    return std::erase_if(bounds_, [this](Term bound) { return !evaluator_.holds(bound); }) > 0 || widened || first;
  }

  std::vector<Term> standing() {
    if (!hull_) return {false_term};
    std::vector<Term> all = guarded_.conjectures();
    all.insert(all.end(), bounds_.begin(), bounds_.end());
    for (const AffineHull::Equation& equation : hull_->equations()) {
      std::vector<Term> parts;
      for (std::size_t index = 0; index < quantities_.size(); ++index) {
        if (equation.factors[index] != 0)
          parts.push_back(terms_.multiply(quantities_[index], terms_.number(equation.factors[index])));
      }
      all.push_back(terms_.is(terms_.sum(parts), equation.constant));
    }
    std::erase(all, true_term);
    return all;
  }

  StepSolver& step_;
  System& system_;
  Terms& terms_;
  Evaluator evaluator_;
  GuardedEqualities guarded_;
  std::vector<int> wide_;
  std::vector<Term> quantities_;
  std::optional<AffineHull> hull_;
  std::set<Term> bounds_;
  std::size_t lemmas_assumed_ = 0;
};

bool has_wide_state(const System& system, const Cone& cone) {
  return std::ranges::any_of(cone.variables, [&](int variable) { return is_wide(system, variable); });
}

Houdini::Houdini(StepSolver& step, std::span<const Term> targets, Backend wanted)
    : step_(step),
      candidates_(std::make_unique<Candidates>(step)),
      solver_(make_solver(step.system.terms, solver_for_sums(wanted, step.cone))) {
  candidates_->guess(targets);
}

Houdini::~Houdini() = default;

bool Houdini::prove(std::int64_t work) {
  if (!solver_) return false;
  solver_->allow(work);
  std::vector<Cube> unreachable;
  try {
    unreachable = candidates_->prove(*solver_);
  } catch (const OutOfWork&) {
    return false;
  } catch (const Undecidable&) {
    // Nothing is learnt, now or later.
  }
  solver_.reset();
  step_.learn(unreachable);
  return !unreachable.empty();
}

}  // namespace orcheck::engine
