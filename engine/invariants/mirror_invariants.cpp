// A step that copies a value from one variable to another, or stores one value in both, suggests that they are equal
// for as long as a flag stands that the same step raises. One that adds an amount to two totals, which much the
// same steps change, suggests that one bounds the other. Houdini (Flanagan and Leino, 2001) keeps the suggestions that
// are inductive together. A counterexample to one drops it for all names.
#include "engine/invariants/equalities.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <set>

#include "engine/solvers.hpp"
#include "solver/evaluator.hpp"
#include "solver/walk.hpp"

namespace orcheck::engine {
namespace {

constexpr std::int64_t for_a_candidate = 30'000;
constexpr std::size_t most_names = 4;
constexpr std::int64_t few_values = 16;
/// For one variable and one step. More than this is a table, in which nothing says which entries belong together.
constexpr std::size_t most_suggestions = 48;

/// The variables whose value a term may simply pass on or, with `through_sums`, add to something.
std::set<Term> sources_of(const Terms& terms, Term value, bool through_sums) {
  std::set<Term> sources;
  boost::unordered_flat_set<Term> seen;
  for (std::vector<Term> pending{value}; !pending.empty();) {
    const Term term = pending.back().positive();
    pending.pop_back();
    if (!seen.insert(term).second) continue;
    const Node& node = terms[term];
    if (node.op == Node::Op::variable) sources.insert(term);
    if (node.op == Node::Op::ite) pending.insert(pending.end(), {node.args[1], node.args[2]});
    if (node.op == Node::Op::clamp || (through_sums && node.op == Node::Op::sum))
      pending.insert(pending.end(), node.args.begin(), node.args.end());
  }
  return sources;
}

class Candidates {
 public:
  Candidates(System& system, const Cone& cone)
      : system_(system), terms_(system.terms), cone_(cone), start_(at_start(system)) {
    for (const int index : cone.variables) variable_of_[system.state[index].term] = &system.state[index];
    const Writers writers = writers_of(system);
    for (const int transition : cone.transitions) {
      suggest_from(system.transitions[transition]);
      suggest_bounds(system.transitions[transition], writers);
    }
  }

  std::vector<Cube> prove(Backend wanted) {
    if (candidates_.empty()) return {};
    const int count = static_cast<int>(cone_.transitions.size());
    for (int kept = 0, next = 0; kept < count; next = (next + 1) % count, ++kept) {
      while (!keeps_candidates(wanted, cone_.transitions[next])) kept = 0;
    }
    std::vector<Cube> unreachable;
    for (const Candidate& candidate : candidates_) {
      if (stands(candidate)) unreachable.push_back(candidate.cube);
    }
    return unreachable;
  }

 private:
  using Variable = const StateVariable*;
  /// Of the flag and the two variables. In place of a flag there may be one of the next two.
  using Families = std::array<int, 3>;
  static constexpr int no_flag = INT32_MIN;
  static constexpr int bound = INT32_MIN + 1;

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
      this_task::checkpoint();
      const Variable variable = &system_.state[update.variable];
      if (!variable_of_.contains(variable->term)) continue;
      const Names names = names_by_sort(variable->label);
      std::set<Term> sources = sources_of(terms_, update.value, false);
      sources.erase(variable->term);
      if (sources.empty() && terms_.is_bool(variable->term) && variable->initial) flags[names].push_back(variable);
      std::size_t seen = 0;
      for (const Term source : sources) {
        const auto found = variable_of_.find(source);
        if (found != variable_of_.end() && found->second->label.names == variable->label.names)
          partners[variable].insert(found->second);
        // Two variables that take a value from one large table share its first entries too.
        if (++seen > most_suggestions) continue;
        if (found != variable_of_.end()) partners[variable].insert(found->second);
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

  /// The flags that are about some of the names, and null for no flag at all.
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
    const Term raised = guard == nullptr ? true_term : guard->term.negated_if(guard->initial == Int(1));
    add(cube_of({raised, !terms_.equal(a->term, b->term)}),
        {guard == nullptr ? no_flag : family_of(guard), family_of(a), family_of(b)});
  }

  void suggest_bounds(const Transition& transition, const Writers& writers) {
    std::map<std::pair<std::vector<Name>, Term>, std::vector<int>> totals;
    for (const Update& update : transition.updates) {
      const StateVariable& total = system_.state[update.variable];
      if (!total.ordered || !variable_of_.contains(total.term) || terms_.range(total.term).size() <= few_values)
        continue;
      const std::set<Term> copied = sources_of(terms_, update.value, false);
      for (const Term amount : sources_of(terms_, update.value, true)) {
        if (amount != total.term && !copied.contains(amount))
          totals[{names_by_sort(total.label), amount}].push_back(update.variable);
      }
    }
    for (const auto& [amount, group] : totals) {
      for (const int a : group) {
        for (const int b : group) {
          const auto [fewer, more] = std::minmax({writers[a].size(), writers[b].size()});
          if (a == b || group.size() * group.size() > most_suggestions || 2 * fewer < more) continue;
          add({terms_.less(system_.state[b].term, system_.state[a].term)},
              {bound, family_of(&system_.state[a]), family_of(&system_.state[b])});
        }
      }
    }
  }

  void add(const Cube& cube, const Families& families) {
    const Term holds = !terms_.all(cube);
    if (holds == true_term || !known_.insert(holds).second) return;
    if (start_(holds) != true_term) refuted_.insert(families);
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

  /// Whether the transition keeps every candidate. If not, it drops some.
  bool keeps_candidates(Backend wanted, int number) {
    const Transition& transition = system_.transitions[number];
    Substitution next(terms_);
    std::vector<Term> updated;
    for (const Update& update : transition.updates)
      next.bind(updated.emplace_back(system_.state[update.variable].term), update.value);
    const std::set<std::size_t> touched = standing_about(updated);
    std::vector<Term> broken;
    for (const std::size_t index : touched) broken.push_back(!next(candidates_[index].holds));
    if (terms_.any(broken) == false_term) return true;

    std::vector<Term> assumptions{terms_.is(system_.selector(), number), transition.possible};
    const std::vector<Term> variables = variables_in(terms_, terms_.and_of(transition.possible, terms_.any(broken)));
    for (const std::size_t index : standing_about(variables)) assumptions.push_back(candidates_[index].holds);
    std::erase_if(broken, [](Term part) { return part == false_term; });
    const std::size_t refuted_before = refuted_.size();
    const bool is_about_sums =
        std::ranges::any_of(touched, [this](std::size_t index) { return candidates_[index].families[0] == bound; });
    std::unique_ptr<Solver>& chosen = is_about_sums ? solver_for_bounds_ : solver_;
    if (!chosen) chosen = make_solver(terms_, (is_about_sums ? solver_for_sums : solver_for_steps)(wanted, cone_));
    Solver& solver = *chosen;
    solver.allow(for_a_candidate);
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
  Substitution start_;
  boost::unordered_flat_map<Term, Variable> variable_of_;
  std::vector<Candidate> candidates_;
  std::set<Term> known_;
  boost::unordered_flat_map<Term, std::vector<std::size_t>> about_;  ///< The candidates, by variable.
  std::set<Families> refuted_;
  std::unique_ptr<Solver> solver_;
  std::unique_ptr<Solver> solver_for_bounds_;
};

}  // namespace

std::vector<Cube> mirror_invariants(System& system, const Cone& cone, Backend wanted) {
  return Candidates(system, cone).prove(wanted);
}

}  // namespace orcheck::engine
