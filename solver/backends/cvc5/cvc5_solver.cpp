#include <cvc5/cvc5.h>

#include <unordered_set>

#include "solver/backends/backends.hpp"
#include "solver/backends/smt_solver.hpp"

namespace orcheck::inline solver {
namespace {

/// cvc5 1.0.3 cannot be interrupted, so each question is asked in slices. What it has learnt carries over.
constexpr const char* slice_milliseconds = "700";

class Cvc5Api {
 public:
  using Expr = cvc5::Term;

  explicit Cvc5Api(SolverChoice choice) : bit_vectors_(choice.theory == Theory::bit_vectors) {
    for (const char* option : {"incremental", "produce-models", "produce-unsat-assumptions"}) {
      solver_.setOption(option, "true");
    }
    solver_.setOption("tlimit-per", slice_milliseconds);
    // The default hands bit-vectors to a second SAT solver, which ignores limits.
    solver_.setOption("bv-solver", "bitblast-internal");
    solver_.setOption("simplification", "none");
    // Several times as fast on unrolled runs as the default, which follows the shape of the formula.
    if (bit_vectors_) solver_.setOption("decision", "internal");
    // Without it, cvc5 can only show that a formula with quantifiers has no solution.
    if (choice.theory == Theory::first_order) solver_.setOption("finite-model-find", "true");
    solver_.setLogic(logic_of(choice.theory));
  }

  void push() { solver_.push(); }
  void pop() { solver_.pop(); }

  Expr truth() { return solver_.mkTrue(); }
  Expr fresh_bool() { return solver_.mkConst(solver_.getBooleanSort()); }
  Expr fresh_int(int width) {
    return solver_.mkConst(width == 0 ? solver_.getIntegerSort() : solver_.mkBitVectorSort(width));
  }
  Expr number(Int value, int width) {
    return width == 0 ? solver_.mkInteger(value.str()) : solver_.mkBitVector(width, value.str(), 10);
  }
  Expr resize(const Expr& expr, unsigned from, unsigned to) {
    const cvc5::Op op = to > from ? solver_.mkOp(cvc5::BITVECTOR_SIGN_EXTEND, {to - from})
                                  : solver_.mkOp(cvc5::BITVECTOR_EXTRACT, {to - 1, 0});
    return solver_.mkTerm(op, {expr});
  }
  Expr apply(SmtOp op, const std::vector<Expr>& args) { return solver_.mkTerm(kind_of(op), args); }
  Expr fresh_id(int sort) { return solver_.mkConst(ids(sort)); }
  Expr fresh_bound(int sort) { return solver_.mkVar(ids(sort)); }
  Expr forall(const std::vector<Expr>& bound, const Expr& body) {
    return solver_.mkTerm(cvc5::FORALL, {solver_.mkTerm(cvc5::VARIABLE_LIST, bound), body});
  }
  Expr fresh_function(const std::vector<Expr>& args, const Expr& value) {
    std::vector<cvc5::Sort> sorts;
    for (const Expr& arg : args) sorts.push_back(arg.getSort());
    return solver_.mkConst(solver_.mkFunctionSort(sorts, value.getSort()));
  }
  Expr call(const Expr& function, std::vector<Expr> args) {
    args.insert(args.begin(), function);
    return solver_.mkTerm(cvc5::APPLY_UF, args);
  }
  void require(const Expr& fact) { solver_.assertFormula(fact); }

  std::optional<bool> check(const std::vector<Expr>& assumptions, std::int64_t /*work_left*/, std::int64_t& work_done) {
    core_.reset();
    const cvc5::Result answer = solver_.checkSatAssuming(assumptions);
    const std::int64_t spent = solver_.getStatistics().get("resource::resourceUnitsUsed").getInt();
    work_done = 200 + (spent - std::exchange(resources_before_, spent)) * 4;
    if (!answer.isUnknown()) return answer.isSat();
    if (answer.getUnknownExplanation() == cvc5::MEMOUT) throw std::bad_alloc();
    if (answer.getUnknownExplanation() == cvc5::INCOMPLETE) throw Undecidable{};
    return std::nullopt;
  }

  Int value(const Expr& variable) {
    const Expr result = solver_.getValue(variable);
    if (result.isBooleanValue()) return result.getBooleanValue() ? 1 : 0;
    return Int::parse(bit_vectors_ ? result.getBitVectorValue(10) : result.getIntegerValue()).value();
  }

  bool in_core(const Expr& name) {
    if (!core_) {
      const std::vector<Expr> members = solver_.getUnsatAssumptions();
      core_.emplace(members.begin(), members.end());
    }
    return core_->contains(name);
  }

 private:
  const cvc5::Sort& ids(int sort) {
    if (!sorts_.contains(sort)) sorts_.emplace(sort, solver_.mkUninterpretedSort());
    return sorts_.at(sort);
  }

  cvc5::Kind kind_of(SmtOp op) const {
    switch (op) {
      case SmtOp::negation: return cvc5::NOT;
      case SmtOp::conjunction: return cvc5::AND;
      case SmtOp::disjunction: return cvc5::OR;
      case SmtOp::ite: return cvc5::ITE;
      case SmtOp::equal: return cvc5::EQUAL;
      case SmtOp::at_most: return bit_vectors_ ? cvc5::BITVECTOR_SLE : cvc5::LEQ;
      case SmtOp::add: return bit_vectors_ ? cvc5::BITVECTOR_ADD : cvc5::ADD;
      case SmtOp::multiply: return bit_vectors_ ? cvc5::BITVECTOR_MULT : cvc5::MULT;
      case SmtOp::divide: return bit_vectors_ ? cvc5::BITVECTOR_UDIV : cvc5::INTS_DIVISION;
      case SmtOp::modulo: break;
    }
    return bit_vectors_ ? cvc5::BITVECTOR_UREM : cvc5::INTS_MODULUS;
  }

  bool bit_vectors_;
  cvc5::Solver solver_;
  std::map<int, cvc5::Sort> sorts_;
  std::optional<std::unordered_set<Expr>> core_;
  std::int64_t resources_before_ = 0;
};

}  // namespace

BackendEntry cvc5_backend() {
  return {Backend::cvc5, make_smt_solver<Cvc5Api>, [] { return cvc5::Solver().getVersion(); }};
}

}  // namespace orcheck::inline solver
