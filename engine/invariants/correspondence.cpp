// Register correspondence (van Eijk, 2000), on words. A safeguard's variables often mirror the monitors of the
// specification, and once they are merged most obligations fold away.
//
// At first all variables with one initial value are taken to be equal. Random runs, and then counterexamples to
// induction, split these blocks until every step keeps them. Steps are asked about with the equalities substituted
// (speculative reduction: Mony, Baumgartner, Paruthi and Kanzelman, 2005). Blocks hold whole families, and a variable
// is compared only with those about the same names, so one counterexample serves for all ids.
//
// The equalities that remain are inductive together, and are the first lemmas of every proof that uses them.

#include "engine/invariants/equalities.hpp"

#include <set>

#include "engine/ic3/symmetry.hpp"
#include "engine/simulation.hpp"
#include "engine/solvers.hpp"

namespace orcheck::engine {
namespace {

constexpr std::int64_t for_sampling = 100;
constexpr std::int64_t for_a_question = 30'000;
/// A table of a thousand monitors may take a question for each, and a survey must have an end.
constexpr int questions_in_survey = 30;

class Correspondence {
 public:
  Correspondence(System& system, const Cone& cone, const SearchOptions& options)
      : questions_left_(options.is_survey ? questions_in_survey : INT32_MAX),
        system_(system),
        terms_(system.terms),
        cone_(cone),
        symmetry_(system, cone.variables),
        solver_(make_solver(terms_, solver_for_steps(options.backend, cone))),
        members_(system.state.size()) {
    form_blocks();
  }

  void refine_by_simulation() {
    const std::int64_t work = for_sampling + 10 * std::ssize(block_of_) + 20 * std::ssize(cone_.transitions);
    Simulation(system_, cone_, Player::Steps::few).sample(work, [this](const Player& player) {
      std::set<int> changed;
      for (const auto& change : player.changes()) changed.insert(members_[change.first].group);
      changed.erase(-1);
      for (const int group : changed) split(group, [&](int variable) { return player.state()[variable]; });
    });
  }

  void refine_by_induction() {
    const int count = static_cast<int>(cone_.transitions.size());
    for (int kept = 0, next = 0; kept < count; next = (next + 1) % count, ++kept) {
      while (!keeps_blocks(cone_.transitions[next])) kept = 0;
    }
  }

  /// With `first_names`, the arguments of a step are replaced too.
  Substitution merging(bool first_names) {
    Substitution merge(terms_);
    if (first_names) symmetry_.bind_first_names(merge);
    for (const std::vector<int>& group : groups_) {
      std::map<int, Term> leaders;
      for (const int variable : group) {
        const Term own = system_.state[variable].term;
        Term& leader = members_[variable].leader;
        leader = is_constant_[block(variable)] ? terms_.constant_like(own, *system_.state[variable].initial)
                                               : leaders.try_emplace(block(variable), own).first->second;
        if (leader != own) merge.bind(own, terms_.is_bool(own) ? leader : terms_.clamp(leader, terms_.range(own)));
      }
    }
    return merge;
  }

  /// Induction was shown for the first names only, which is enough if the blocks are symmetric.
  bool is_symmetric(Substitution& merge) { return symmetry_.respects(merge); }

  std::vector<Term> equalities() {
    std::vector<Term> all;
    for (const int variable : cone_.variables) {
      if (is_merged(variable)) all.push_back(terms_.equal(system_.state[variable].term, members_[variable].leader));
    }
    return all;
  }

  bool is_merged(int variable) const {
    return members_[variable].group >= 0 && members_[variable].leader != system_.state[variable].term;
  }

 private:
  struct Member {
    int family = 0;
    int group = -1;
    Term leader;  ///< The variable or constant that it is taken to equal.
  };

  int block(int variable) const { return block_of_[members_[variable].family]; }

  int add_block(bool is_constant) {
    is_constant_.push_back(is_constant);
    return static_cast<int>(is_constant_.size()) - 1;
  }

  void form_blocks() {
    std::map<std::tuple<bool, bool, int, Int>, int> blocks;
    std::map<std::pair<int, Int>, int> families;
    std::map<std::vector<Name>, int> groups;
    for (const int index : cone_.variables) {
      const StateVariable& variable = system_.state[index];
      if (!variable.initial) continue;
      const int label = variable.label.family < 0 ? -1 - index : variable.label.family;
      const auto [family, is_new] = families.try_emplace({label, *variable.initial}, std::ssize(families));
      if (is_new) {
        const std::tuple kind{terms_.is_bool(variable.term), variable.ordered, variable.sort, *variable.initial};
        if (!blocks.contains(kind)) blocks[kind] = add_block(true);
        block_of_.push_back(blocks[kind]);
      }
      const int group = groups.try_emplace(names_by_sort(variable.label), std::ssize(groups)).first->second;
      members_[index] = {family->second, group};
      groups_.resize(groups.size());
      groups_[group].push_back(index);
    }
    // The narrowest variable leads its block.
    for (std::vector<int>& group : groups_) {
      std::ranges::stable_sort(group, {}, [this](int variable) {
        return std::pair(terms_.range(system_.state[variable].term).size(), system_.state[variable].label.family);
      });
    }
  }

  /// Tells the variables of a group apart by their values.
  template <class ValueOf>
  void split(int group, ValueOf value_of) {
    std::map<int, Int> staying;
    std::map<std::pair<int, Int>, int> leaving;
    std::vector<std::pair<int, int>> moves;
    for (const int variable : groups_[group]) {
      const int old = block(variable);
      const Int value = value_of(variable);
      if (value == staying.try_emplace(old, is_constant_[old] ? *system_.state[variable].initial : value).first->second)
        continue;
      if (!leaving.contains({old, value})) leaving[{old, value}] = add_block(false);
      moves.emplace_back(members_[variable].family, leaving[{old, value}]);
    }
    for (const auto& [family, to] : moves) block_of_[family] = to;
    if (!moves.empty()) merge_.reset();
  }

  /// Whether the transition keeps every block. If not, it splits some.
  bool keeps_blocks(int number) {
    this_task::checkpoint();
    if (!merge_) merge_ = merging(true);
    const Transition& transition = system_.transitions[number];
    boost::unordered_flat_map<Term, Term> updated;
    std::set<int> groups;
    for (const Update& update : transition.updates) {
      if (members_[update.variable].group < 0) continue;
      const Term own = system_.state[update.variable].term;
      if (updated.emplace(own, (*merge_)(update.value)).first->second != (*merge_)(own))
        groups.insert(members_[update.variable].group);
    }
    const auto next = [&](Term own) { return updated.contains(own) ? updated.at(own) : (*merge_)(own); };
    std::vector<Term> differences;
    std::vector<int> suspects;
    for (const int group : groups) {
      for (const int variable : groups_[group]) {
        const Term own = system_.state[variable].term;
        const Term leader = members_[variable].leader;
        if (leader == own || (!updated.contains(own) && !updated.contains(leader))) continue;
        const Term differs = !terms_.equal(next(own), next(leader));
        if (differs == false_term) continue;
        differences.push_back(differs);
        suspects.push_back(variable);
      }
    }
    if (differences.empty()) return true;
    if (questions_left_ == 0) return give_up(suspects);
    --questions_left_;

    const Term possible = terms_.and_of((*merge_)(transition.possible), terms_.is(system_.selector(), number));
    solver_->allow(for_a_question);
    try {
      if (!solver_->solve({&possible, 1}, differences)) return true;
    } catch (const OutOfWork&) {
      return give_up(suspects);
    } catch (const Undecidable&) {
      return give_up(suspects);
    }
    Evaluator model(terms_);
    for (const int variable : cone_.variables)
      model.set(system_.state[variable].term, solver_->value(system_.state[variable].term));
    for (const Term input : system_.inputs) model.set(input, solver_->value(input));
    std::map<int, Int> values;
    for (const int group : groups) {
      for (const int variable : groups_[group]) values[variable] = model(next(system_.state[variable].term));
    }
    for (const int group : groups) split(group, [&](int variable) { return values.at(variable); });
    return merge_ ? give_up(suspects) : false;
  }

  bool give_up(const std::vector<int>& variables) {
    for (const int variable : variables) block_of_[members_[variable].family] = add_block(false);
    merge_.reset();
    return false;
  }

  int questions_left_;
  System& system_;
  Terms& terms_;
  const Cone& cone_;
  Symmetry symmetry_;
  std::unique_ptr<Solver> solver_;
  std::vector<Member> members_;           ///< By variable.
  std::vector<std::vector<int>> groups_;  ///< The variables that are about the same names.
  std::vector<int> block_of_;             ///< By family.
  std::vector<bool> is_constant_;         ///< By block.
  std::optional<Substitution> merge_;     ///< For the blocks as they are.
};

}  // namespace

std::vector<Term> merge_equal_variables(System& system, std::vector<Term>& conditions, const SearchOptions& options) {
  const Cone cone = cone_of(system, conditions);
  Correspondence correspondence(system, cone, options);
  correspondence.refine_by_simulation();
  correspondence.refine_by_induction();
  Substitution merge = correspondence.merging(false);
  std::vector<Term> equalities = correspondence.equalities();
  if (equalities.empty() || !correspondence.is_symmetric(merge)) return {};

  for (Transition& transition : system.transitions) {
    this_task::checkpoint();
    transition.possible = merge(transition.possible);
    std::erase_if(transition.updates, [&](Update& update) {
      if (correspondence.is_merged(update.variable)) return true;
      update.value = merge(update.value);
      return update.value == system.state[update.variable].term;
    });
  }
  system.initially = merge(system.initially);
  for (std::vector<Term>* terms : {&conditions, &system.observed}) {
    for (Term& term : *terms) term = merge(term);
  }
  return equalities;
}

}  // namespace orcheck::engine
