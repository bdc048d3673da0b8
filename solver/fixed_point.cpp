// Stating each equation as a constraint would let a cycle justify itself. So the equations are iterated from false
// instead, each strongly connected group as often as it has members, since every round but the last turns one true.
#include "solver/elimination.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include "solver/substitution.hpp"
#include "solver/walk.hpp"
#include "support/graph.hpp"

namespace orcheck::inline solver {
namespace {

/// Takes out the unknowns that cannot be true whatever the rest is, which often breaks all cycles.
void drop_impossible(Terms& terms, const std::vector<Term>& unknowns, std::vector<Term>& definitions) {
  std::vector<Term> narrowed(unknowns.size(), false_term);
  for (bool grown = true; grown;) {
    Substitution possible(terms, unknowns.front());
    for (std::size_t index = 0; index < unknowns.size(); ++index) {
      if (narrowed[index] == false_term) possible.bind(unknowns[index], false_term);
    }
    grown = false;
    for (std::size_t index = 0; index < unknowns.size(); ++index) {
      this_task::checkpoint();
      const Term definition = possible(definitions[index]);
      if (definition == false_term) continue;
      grown = grown || narrowed[index] == false_term;
      narrowed[index] = definition;
    }
  }
  definitions = std::move(narrowed);
}

std::vector<int> unknowns_in(const Terms& terms, Term definition, const std::vector<Term>& unknowns) {
  const std::uint32_t first = unknowns.front().node();
  std::vector<int> found;
  boost::unordered_flat_set<Term> seen;
  walk(
      terms, definition, [&](Term term) { return term.node() < first || seen.contains(term); },
      [&](Term term) {
        seen.insert(term);
        if (term.node() - first < unknowns.size()) found.push_back(static_cast<int>(term.node() - first));
      });
  return found;
}

}  // namespace

std::vector<Term> least_fixed_point(Terms& terms, const std::vector<Term>& unknowns, std::vector<Term> definitions) {
  if (unknowns.empty()) return {};
  drop_impossible(terms, unknowns, definitions);
  std::vector<std::vector<int>> uses;
  uses.reserve(definitions.size());
  for (const Term definition : definitions) uses.push_back(unknowns_in(terms, definition, unknowns));

  std::vector<Term> solution(unknowns.size(), false_term);
  for (const std::vector<int>& group : connected_groups(uses)) {
    bool changed = true;
    for (std::size_t round = 0; round < group.size() && changed; ++round) {
      Substitution so_far(terms, unknowns.front());
      for (const int member : group) {
        for (const int used : uses[member]) so_far.bind(unknowns[used], solution[used]);
      }
      changed = false;
      for (const int member : group) {
        this_task::checkpoint();
        const Term next = so_far(definitions[member]);
        changed = std::exchange(solution[member], next) != next || changed;
      }
    }
  }
  return solution;
}

}  // namespace orcheck::inline solver
