// `Cdcl` behind the bit-blaster. A gate depends on its arguments, the bits of an integer on its range, and an
// activation literal on its clauses.
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "solver/backends/backends.hpp"
#include "solver/backends/blaster.hpp"
#include "solver/backends/cdcl.hpp"
#include "solver/backends/tseitin.hpp"
#include "solver/evaluator.hpp"
#include "solver/walk.hpp"

namespace orcheck::inline solver {
namespace {

constexpr std::int64_t ticks_per_work = 300;

class BuiltinSolver final : public Solver {
 public:
  BuiltinSolver(const Terms& terms) : terms_(terms), blaster_(terms), truth_(blaster_.circuit().fresh_bool()) {
    sat_.add_clause(std::array{define(truth_)});
  }

  void add_clause(std::span<const Term> literals) override {
    translate(literals, clause_);
    for (const Term literal : clause_) sat_.keep(literal);
    sat_.add_clause(clause_);
  }

  void add_clause_under(Term activation, std::span<const Term> literals) override {
    const Term guard = literal_of(activation);
    Guarded& guarded = guarded_[activation];
    if (guarded.clauses++ == 0) sat_.mark_activation(guard);
    translate(literals, clause_);
    for (const Term literal : clause_) {
      if (guarded.variables.insert(literal.positive()).second) sat_.depend(guard, literal);
    }
    clause_.push_back(!guard);
    sat_.add_clause(clause_);
  }

  void retire(Term activation) override {
    sat_.add_clause(std::array{!literal_of(activation)});
    sat_.note_garbage(guarded_[activation].clauses);
    guarded_.erase(activation);
  }

  bool solve(std::span<const Term> assumptions, std::span<const Term> clause) override {
    this_task::checkpoint();
    translate(assumptions, assumed_);
    translate(clause, clause_);
    if (is_out_of_work()) throw OutOfWork{};
    this_task::count_solver_call();
    charge(3);
    const auto answer = sat_.solve(assumed_, clause_, [this] { return is_out_of_work() || this_task::should_stop(); });
    settle_work();
    if (answer) return *answer;
    this_task::checkpoint();
    throw OutOfWork{};
  }

  Int value(Term variable) override {
    if (!blaster_.has_seen(variable)) return default_value(terms_[variable]);
    const Blaster::Encoding& encoding = blaster_.encoding(variable);
    const auto is_asked = [this](Term bit) { return is_defined(bit) && sat_.in_domain(bit); };
    if (std::ranges::none_of(encoding.bits, is_asked)) return default_value(terms_[variable]);
    Int offset = 0;
    for (auto bit = encoding.bits.rbegin(); bit != encoding.bits.rend(); ++bit)
      offset = offset * 2 + (is_asked(*bit) && sat_.is_true(*bit) ? 1 : 0);
    return encoding.base + offset;
  }

  bool needed(Term assumption) override { return sat_.is_in_core(literal_of(assumption)); }

 private:
  struct Guarded {
    std::size_t clauses = 0;
    boost::unordered_flat_set<Term> variables;
  };

  void settle_work() {
    const std::int64_t total = sat_.ticks() / ticks_per_work;
    charge(total - std::exchange(work_charged_, total));
  }

  bool is_out_of_work() {
    settle_work();
    return work_left() <= 0;
  }

  bool is_defined(Term gate) const { return gate.node() < defined_.size() && defined_[gate.node()]; }

  void translate(std::span<const Term> conditions, std::vector<Term>& literals) {
    literals.clear();
    for (const Term condition : conditions) literals.push_back(literal_of(condition));
  }

  Term literal_of(Term condition) {
    const Term gate = blaster_.bit(condition);
    if (gate.positive() == true_term) return truth_.negated_if(gate == false_term);
    for (const Blaster::Encoding& integer : blaster_.take_ranged_variables()) {
      sat_.add_clause(std::array{define(integer.in_range)});
      for (const Term bit : integer.bits) {
        sat_.depend(define(bit), integer.in_range);
        sat_.depend(integer.in_range, bit);
      }
    }
    return define(gate);
  }

  Term define(Term root) {
    if (is_defined(root)) return root;
    const Terms& circuit = blaster_.circuit();
    defined_.resize(circuit.size());
    sat_.reserve(circuit.size());
    walk(
        circuit, root, [this](Term gate) { return is_defined(gate); },
        [&](Term gate) {
          if (gate.node() % 4096 == 0) this_task::checkpoint();
          defined_[gate.node()] = true;
          if (circuit[gate].op == Node::Op::variable) return;
          sat_.mark_defined(gate);
          for (const Term arg : circuit[gate].args) sat_.depend(gate, arg);
          tseitin_clauses(circuit, gate, [this](std::span<const Term> literals) { sat_.add_clause(literals); });
        });
    return root;
  }

  const Terms& terms_;
  Blaster blaster_;
  Term truth_;
  Cdcl sat_;
  std::vector<bool> defined_;  ///< By node of the circuit.
  boost::unordered_flat_map<Term, Guarded> guarded_;
  std::vector<Term> assumed_;
  std::vector<Term> clause_;
  std::int64_t work_charged_ = 0;
};

}  // namespace

std::unique_ptr<Solver> make_builtin_solver(const Terms& terms) { return std::make_unique<BuiltinSolver>(terms); }

}  // namespace orcheck::inline solver
