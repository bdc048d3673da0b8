#include "engine/certify/refuter.hpp"

#include "solver/substitution.hpp"
#include "solver/walk.hpp"

namespace orcheck::engine {

void Refuter::add(Term fact) { facts_.push_back(fact); }

bool Refuter::can_hold(Term condition) {
  constexpr std::int64_t wide = 1 << 8;
  constexpr std::int64_t first_allowance = 200'000;
  Sweep sweep(terms_);
  const auto note_in = [this](Shape& shape) {
    return [this, &shape](Term part) {
      const Node& node = terms_[part];
      // That a sum stays the same is plain arithmetic, and hard for its circuits.
      shape.has_arithmetic =
          shape.has_arithmetic || node.range.size() > wide || (node.op == Node::Op::sum && node.args.size() > 1);
      shape.is_finite = shape.is_finite && node.range.is_finite();
    };
  };
  for (; facts_shaped_ < facts_.size(); ++facts_shaped_) sweep.from(facts_[facts_shaped_], note_in(shape_of_facts_));
  Shape shape = shape_of_facts_;
  sweep.from(condition, note_in(shape));

  std::vector<SolverChoice> choices{{backend_, shape.has_arithmetic ? Theory::integers : Theory::bit_vectors, true}};
  if (shape.has_arithmetic && shape.is_finite) choices.push_back({backend_, Theory::bit_vectors, true});
  if (shape.has_arithmetic) choices.push_back({backend_, Theory::integers});
  for (std::int64_t work = first_allowance; !choices.empty(); work *= 2) {
    for (auto choice = choices.begin(); choice != choices.end();) {
      auto& [solver, known] = ways_[{choice->theory, choice->only_refutes}];
      if (!solver) solver = make_solver(terms_, *choice);
      for (; known < facts_.size(); ++known) solver->add(facts_[known]);
      solver->allow(choices.size() == 1 ? INT64_MAX / 2 : work);
      try {
        return solver->can_hold(condition);
      } catch (const OutOfWork&) {
        ++choice;
      } catch (const Undecidable&) {
        choice = choices.erase(choice);
      }
    }
  }
  throw Undecidable{};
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
  if (terms_.is_constant(canonical)) return canonical == true_term;
  if (const auto known = answers_.find(canonical); known != answers_.end()) return known->second;
  const bool answer = refuter_.can_hold(canonical);
  return answers_[canonical] = answer;
}

}  // namespace orcheck::engine
