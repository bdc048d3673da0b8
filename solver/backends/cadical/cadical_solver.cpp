// CaDiCaL behind the bit-blaster: each gate of the circuit that a question needs becomes a variable and its clauses.
#include <cadical.hpp>

#include "solver/backends/backends.hpp"
#include "solver/backends/blaster.hpp"
#include "solver/backends/tseitin.hpp"
#include "solver/evaluator.hpp"
#include "solver/walk.hpp"

namespace orcheck::inline solver {
namespace {

constexpr int satisfiable = 10;
constexpr int unsatisfiable = 20;

class CadicalSolver final : public Solver, CaDiCaL::Terminator, CaDiCaL::Learner {
 public:
  CadicalSolver(const Terms& terms) : terms_(terms), blaster_(terms) {
    sat_.set("quiet", 1);
    // These pay off in one long search, and cost in thousands of short ones.
    for (const char* option : {"lucky", "phase", "walk", "profile", "elim", "probe"}) sat_.set(option, 0);
    sat_.connect_terminator(this);
    sat_.connect_learner(this);
  }

  void add_clause(std::span<const Term> literals) override {
    for (const int literal : literals_of(literals)) sat_.add(literal);
    sat_.add(0);
  }

  bool solve(std::span<const Term> assumptions, std::span<const Term> clause) override {
    this_task::checkpoint();
    const std::vector<int> assumed = literals_of(assumptions);
    const std::vector<int> constraint = literals_of(clause);
    if (work_left() <= 0) throw OutOfWork{};
    this_task::count_solver_call();
    charge(10 + variable_count_ / 20);
    for (const int literal : assumed) sat_.assume(literal);
    for (const int literal : constraint) sat_.constrain(literal);
    if (!constraint.empty()) sat_.constrain(0);
    const int answer = sat_.solve();
    if (answer == satisfiable || answer == unsatisfiable) return answer == satisfiable;
    sat_.reset_assumptions();
    sat_.reset_constraint();
    this_task::checkpoint();
    throw OutOfWork{};
  }

  Int value(Term variable) override {
    if (!blaster_.has_seen(variable)) return default_value(terms_[variable]);
    const Blaster::Encoding& encoding = blaster_.encoding(variable);
    Int offset = 0;
    for (auto bit = encoding.bits.rbegin(); bit != encoding.bits.rend(); ++bit) {
      offset = offset * 2 + (has_literal(*bit) && sat_.val(known_literal(*bit)) > 0 ? 1 : 0);
    }
    return encoding.base + offset;
  }

  bool needed(Term assumption) override { return sat_.failed(known_literal(blaster_.bit(assumption))); }

 private:
  bool terminate() override { return work_left() <= 0 || this_task::should_stop(); }
  bool learning(int /*size*/) override {
    charge(10 + variable_count_ / 200);
    return false;
  }
  void learn(int /*literal*/) override {}

  bool has_literal(Term gate) const { return gate.node() < variables_.size() && variables_[gate.node()] != 0; }
  int known_literal(Term gate) const { return gate.negated() ? -variables_[gate.node()] : variables_[gate.node()]; }

  std::vector<int> literals_of(std::span<const Term> conditions) {
    std::vector<int> literals;
    literals.reserve(conditions.size());
    for (const Term condition : conditions) literals.push_back(literal(blaster_.bit(condition)));
    for (const Blaster::Encoding& integer : blaster_.take_ranged_variables()) emit({literal(integer.in_range)});
    return literals;
  }

  int literal(Term gate) {
    variables_.resize(blaster_.circuit().size());
    walk(
        blaster_.circuit(), gate, [this](Term part) { return has_literal(part); }, [this](Term part) { define(part); });
    return known_literal(gate);
  }

  void define(Term gate) {
    if (variable_count_ % 4096 == 0) this_task::checkpoint();
    charge(1);
    const Node& node = blaster_.circuit()[gate];
    const int out = variables_[gate.node()] = ++variable_count_;
    if (node.op == Node::Op::constant) emit({out});
    if (node.op == Node::Op::variable) emit({out, -out});  // Makes an input known to the solver.
    tseitin_clauses(blaster_.circuit(), gate, [this](std::span<const Term> literals) {
      for (const Term literal : literals) sat_.add(known_literal(literal));
      sat_.add(0);
    });
  }

  void emit(std::initializer_list<int> clause) {
    for (const int literal : clause) sat_.add(literal);
    sat_.add(0);
  }

  const Terms& terms_;
  Blaster blaster_;
  CaDiCaL::Solver sat_;
  std::vector<int> variables_;  ///< By node of the circuit; 0 until it is needed.
  int variable_count_ = 0;
};

}  // namespace

BackendEntry cadical_backend() {
  return {Backend::cadical,
          [](const Terms& terms, SolverChoice) -> std::unique_ptr<Solver> {
            return std::make_unique<CadicalSolver>(terms);
          },
          [] { return std::string(CaDiCaL::Solver::version()); }};
}

}  // namespace orcheck::inline solver
