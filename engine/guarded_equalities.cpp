// A step that copies a value from one variable to another, or stores one value in both, suggests that they are equal
// for as long as a flag stands that the same step raises. Houdini (Flanagan and Leino, 2001) keeps the suggestions that
// are inductive together. A counterexample to one drops it for all names.
#include "engine/guarded_equalities.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

#include "engine/solvers.hpp"
#include "solver/evaluator.hpp"
#include "solver/walk.hpp"

namespace orcheck {
namespace {

constexpr std::int64_t for_a_question = 30'000;
constexpr std::size_t most_names = 4;
/// For one variable and one step. More than this is a table, in which nothing says which entries belong together.
constexpr std::size_t most_suggestions = 48;

/// The variables whose value a term may simply pass on.
std::set<Term> sources_of(const Terms& terms, Term value) {
  std::set<Term> sources;
  std::set<Term> seen;
  for (std::vector<Term> pending{value}; !pending.empty();) {
    const Term term = pending.back().positive();
    pending.pop_back();
    if (!seen.insert(term).second) continue;
    const Node& node = terms[term];
    if (node.op == Node::Op::variable) sources.insert(term);
    if (node.op == Node::Op::ite) pending.insert(pending.end(), {node.args[1], node.args[2]});
    if (node.op == Node::Op::clamp) pending.push_back(node.args[0]);
  }
  return sources;
}

class Houdini {
 public:
  Houdini(System& system, const Cone& cone, Pace& pace)
      : system_(system), terms_(system.terms), cone_(cone), pace_(pace), start_(at_start(system)) {
    for (const int index : cone.variables) variable_of_[system.state[index].term] = &system.state[index];
    for (const int transition : cone.transitions) suggest_from(system.transitions[transition]);
  }

  std::vector<Cube> prove(Backend wanted) {
    if (candidates_.empty()) return {};
    const std::unique_ptr<Solver> solver = make_solver(terms_, solver_for_steps(wanted, cone_), pace_);
    const int count = static_cast<int>(cone_.transitions.size());
    for (int kept = 0, next = 0; kept < count; next = (next + 1) % count, ++kept) {
      while (!keeps_candidates(*solver, cone_.transitions[next])) kept = 0;
    }
    std::vector<Cube> unreachable;
    for (const Candidate& candidate : candidates_) {
      if (stands(candidate)) unreachable.push_back(candidate.cube);
    }
    return unreachable;
  }

 private:
  using Variable = const StateVariable*;
  using Families = std::array<int, 3>;

  struct Candidate {
    Cube cube;
    Term holds;
    Families families;
  };

  bool stands(const Candidate& candidate) const { return !refuted_.contains(candidate.families); }

  static int family_of(Variable variable) {
    return variable->label.family < 0 ? -1 - static_cast<int>(variable->term.node()) : variable->label.family;
  }

  bool are_alike(Variable a, Variable b) const {
    return a != b && terms_.is_bool(a->term) == terms_.is_bool(b->term) && a->ordered == b->ordered &&
           a->sort == b->sort && names_by_sort(a->label) == names_by_sort(b->label);
  }

  void suggest_from(const Transition& transition) {
    using Names = std::vector<Name>;
    std::map<Names, std::vector<Variable>> flags;
    std::map<std::pair<Names, Term>, std::vector<Variable>> takers;
    std::map<Variable, std::set<Variable>> partners;
    for (const Update& update : transition.updates) {
      pace_.checkpoint();
      const Variable variable = &system_.state[update.variable];
      if (!variable_of_.contains(variable->term)) continue;
      const Names names = names_by_sort(variable->label);
      std::set<Term> sources = sources_of(terms_, update.value);
      sources.erase(variable->term);
      if (sources.empty() && terms_.is_bool(variable->term) && variable->initial) flags[names].push_back(variable);
      for (const Term source : sources) {
        if (variable_of_.contains(source)) partners[variable].insert(variable_of_.at(source));
        std::vector<Variable>& others = takers[{names, source}];
        if (others.size() < most_suggestions) partners[variable].insert(others.begin(), others.end());
        others.push_back(variable);
      }
    }
    for (auto& [variable, others] : partners) {
      std::erase_if(others, [this, own = variable](Variable other) { return !are_alike(own, other); });
      const std::vector<Variable> guards = flags_about(flags, names_by_sort(variable->label));
      if (others.size() * guards.size() > most_suggestions) continue;
      for (const Variable other : others) {
        for (const Variable guard : guards) suggest(guard, variable, other);
      }
    }
  }

  /// Those about some of the names, and null for no flag at all.
  static std::vector<Variable> flags_about(const std::map<std::vector<Name>, std::vector<Variable>>& flags,
                                           const std::vector<Name>& names) {
    std::vector<Variable> found{nullptr};
    for (unsigned subset = 0; names.size() <= most_names && subset < 1U << names.size(); ++subset) {
      std::vector<Name> some;
      for (std::size_t index = 0; index < names.size(); ++index) {
        if ((subset >> index & 1U) != 0) some.push_back(names[index]);
      }
      if (flags.contains(some)) found.insert(found.end(), flags.at(some).begin(), flags.at(some).end());
    }
    return found;
  }

  void suggest(Variable guard, Variable a, Variable b) {
    const Term raised = guard == nullptr ? always : guard->term.negated_if(guard->initial == Int(1));
    const Cube cube = cube_of({raised, !terms_.equal(a->term, b->term)});
    const Term holds = !terms_.all(cube);
    if (holds == always || !known_.insert(holds).second) return;
    const Families families{guard == nullptr ? INT32_MIN : family_of(guard), family_of(a), family_of(b)};
    if (start_(holds) != always) refuted_.insert(families);
    for (const Term variable : variables_in(terms_, holds)) about_[variable].push_back(candidates_.size());
    candidates_.push_back({cube, holds, families});
  }

  std::set<std::size_t> standing_about(const std::vector<Term>& variables) {
    std::set<std::size_t> found;
    for (const Term variable : variables) {
      std::ranges::copy_if(about_[variable], std::inserter(found, found.end()),
                           [this](std::size_t index) { return stands(candidates_[index]); });
    }
    return found;
  }

  /// If not, it drops some.
  bool keeps_candidates(Solver& solver, int number) {
    const Transition& transition = system_.transitions[number];
    Substitution next(terms_);
    std::vector<Term> updated;
    for (const Update& update : transition.updates)
      next.bind(updated.emplace_back(system_.state[update.variable].term), update.value);
    const std::set<std::size_t> touched = standing_about(updated);
    std::vector<Term> broken;
    for (const std::size_t index : touched) broken.push_back(!next(candidates_[index].holds));
    if (terms_.any(broken) == never) return true;

    std::vector<Term> assumptions{terms_.is(system_.selector(), number), transition.possible};
    const std::vector<Term> variables = variables_in(terms_, terms_.both(transition.possible, terms_.any(broken)));
    for (const std::size_t index : standing_about(variables)) assumptions.push_back(candidates_[index].holds);
    std::erase_if(broken, [](Term part) { return part == never; });
    const std::size_t refuted_before = refuted_.size();
    solver.allow(for_a_question);
    try {
      if (!solver.solve(assumptions, broken)) return true;
      Evaluator model(terms_);
      for (const Term variable : variables) model.set(variable, solver.value(variable));
      for (const std::size_t index : touched) {
        if (!model.holds(next(candidates_[index].holds))) refuted_.insert(candidates_[index].families);
      }
    } catch (const OutOfWork&) {
      // All that were asked about go, as they do if the solver has no method.
    } catch (const Undecidable&) {
    }
    if (refuted_.size() > refuted_before) return false;
    for (const std::size_t index : touched) refuted_.insert(candidates_[index].families);
    return false;
  }

  System& system_;
  Terms& terms_;
  const Cone& cone_;
  Pace& pace_;
  Substitution start_;
  boost::unordered_flat_map<Term, Variable> variable_of_;
  std::vector<Candidate> candidates_;
  std::set<Term> known_;
  boost::unordered_flat_map<Term, std::vector<std::size_t>> about_;  ///< The candidates, by variable.
  std::set<Families> refuted_;
};

}  // namespace

std::vector<Cube> guarded_equalities(System& system, const Cone& cone, Backend wanted, Pace& pace) {
  return Houdini(system, cone, pace).prove(wanted);
}

}  // namespace orcheck
