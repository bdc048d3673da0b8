#include "engine/case_solver.hpp"

#include "solver/substitution.hpp"
#include "solver/walk.hpp"

namespace orcheck {

SolverChoice checking_solver(Backend wanted, const Terms& terms, Term condition) {
  constexpr std::int64_t wide = 1 << 8;
  Theory theory = Theory::bit_vectors;
  // That a sum stays the same is plain arithmetic, and hard for its circuits.
  Sweep(terms).from(condition, [&](Term part) {
    const Node& node = terms[part];
    if (node.range.size() > wide || (node.op == Node::Op::sum && node.args.size() > 1)) theory = Theory::integers;
  });
  if (getenv("THEORY")) theory = static_cast<Theory>(atoi(getenv("THEORY")));
  return {word_level_backend(wanted), theory};
}

bool CaseSolver::can_hold(const Terms& source, Term condition) {
  Substitution renamed(source, terms_);
  std::map<std::tuple<bool, Int, Int>, std::size_t> used;
  for (const Term variable : variables_in(source, condition)) {
    const Node& node = source[variable];
    const std::tuple sort{node.is_bool, node.range.lo, node.range.hi};
    std::vector<Term>& pool = stand_ins_[sort];
    const std::size_t position = used[sort]++;
    if (position == pool.size()) pool.push_back(terms_.rebuild(node, {}));
    renamed.bind(variable, pool[position]);
  }
  const Term canonical = renamed(condition);
  if (terms_.is_constant(canonical)) return canonical == always;
  if (const auto known = answers_.find(canonical); known != answers_.end()) return known->second;
  const SolverChoice choice = checking_solver(wanted_, terms_, canonical);
  std::unique_ptr<Solver>& solver = solvers_[choice.theory];
  if (!solver) solver = make_solver(terms_, choice, pace_);
  const bool answer = solver->solve({canonical});
  return answers_[canonical] = answer;
}

}  // namespace orcheck
