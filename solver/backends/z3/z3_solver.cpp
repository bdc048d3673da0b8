#include <z3++.h>

#include <atomic>
#include <numeric>
#include <thread>
#include <unordered_set>

#include "solver/backends/backends.hpp"
#include "solver/backends/smt_solver.hpp"

namespace orcheck::inline solver {
namespace {

constexpr std::int64_t resources_per_work = 4;
constexpr std::int64_t shortest_slice = 20'000;

struct Context {
  Context() {
    Z3_set_error_handler(context, [](Z3_context, Z3_error_code code) {
      if (code == Z3_MEMOUT_FAIL) throw std::bad_alloc();
    });
  }

  z3::context context;
  std::int64_t limit = 0;
  std::int64_t resources_spent = 0;
  int names = 0;
};

/// A context takes 10 ms to make, so the solvers of a thread share one where only their answers matter. What else is
/// in a context changes the models and the work of a solver.
std::shared_ptr<Context> context_for(SolverChoice choice) {
  thread_local std::weak_ptr<Context> of_thread;
  std::shared_ptr<Context> context = choice.only_refutes ? of_thread.lock() : nullptr;
  if (!context) context = std::make_shared<Context>();
  if (choice.only_refutes) of_thread = context;
  return context;
}

class Z3Api {
 public:
  /// In 4.8.12, moving into a `z3::expr` leaks the old one, and leaks make the context take seconds to destroy.
  struct Expr : z3::expr {
    Expr(const z3::expr& expr) : z3::expr(expr) {}  // NOLINT(*-explicit-*)
    Expr(const Expr&) = default;
    Expr& operator=(const Expr&) = default;
  };

  /// The solver for `QF_FD` is faster on bits, but in 4.8.12 its answers can be wrong when it is used incrementally.
  Z3Api(SolverChoice choice)
      : shared_(context_for(choice)), context_(shared_->context), solver_(context_, z3::solver::simple()) {
    // Otherwise Z3 takes over SIGINT for as long as it works on a question.
    solver_.set("ctrl_c", false);
    if (!choice.only_refutes || choice.theory == Theory::first_order) return;
    // Both are several times as fast on re-checks. The older simplex gives up sooner on products.
    solver_.set("relevancy", 0U);
    solver_.set("arith.solver", 2U);
  }

  void push() {
    scope_ = facts_.size();
    solver_.push();
  }
  void pop() {
    solver_.pop();
    facts_.erase(facts_.begin() + static_cast<std::ptrdiff_t>(std::exchange(scope_, SIZE_MAX)), facts_.end());
  }

  Expr truth() { return context_.bool_val(true); }
  Expr fresh_bool() { return fresh(context_.bool_sort()); }
  Expr fresh_int(int width) { return fresh(width == 0 ? context_.int_sort() : context_.bv_sort(width)); }
  Expr number(Int value, int width) {
    return width == 0 ? context_.int_val(value.str().c_str()) : context_.bv_val(value.str().c_str(), width);
  }
  static Expr resize(const Expr& expr, int from, int to) {
    return to > from ? z3::sext(expr, to - from) : expr.extract(to - 1, 0);
  }
  Expr fresh_id(int sort) { return fresh(context_.uninterpreted_sort(context_.int_symbol(sort))); }
  Expr fresh_bound(int sort) { return fresh_id(sort); }
  Expr forall(const std::vector<Expr>& bound, const Expr& body) { return z3::forall(vector_of(bound), body); }
  /// A function is kept as one of its calls.
  Expr fresh_function(const std::vector<Expr>& args, const Expr& value) {
    z3::sort_vector sorts(context_);
    for (const Expr& arg : args) sorts.push_back(arg.get_sort());
    return context_.function(context_.int_symbol(shared_->names++), sorts, value.get_sort())(vector_of(args));
  }
  Expr call(const Expr& function, const std::vector<Expr>& args) { return function.decl()(vector_of(args)); }
  void require(const Expr& fact) { solver_.add(facts_.emplace_back(fact)); }

  Expr apply(SmtOp op, const std::vector<Expr>& args) {
    switch (op) {
      case SmtOp::negation: return !args[0];
      case SmtOp::conjunction: return z3::mk_and(vector_of(args));
      case SmtOp::disjunction: return z3::mk_or(vector_of(args));
      case SmtOp::ite: return z3::ite(args[0], args[1], args[2]);
      case SmtOp::equal: return args[0] == args[1];
      case SmtOp::at_most: return args[0] <= args[1];
      case SmtOp::multiply: return args[0] * args[1];
      case SmtOp::divide: return args[0].is_bv() ? z3::udiv(args[0], args[1]) : args[0] / args[1];
      case SmtOp::modulo: return args[0].is_bv() ? z3::urem(args[0], args[1]) : z3::mod(args[0], args[1]);
      case SmtOp::add: break;
    }
    if (!args[0].is_bv()) return z3::sum(vector_of(args));
    return std::accumulate(args.begin() + 1, args.end(), args[0]);
  }

  std::optional<bool> check(const std::vector<Expr>& assumptions, std::int64_t work_left, std::int64_t& work_done) {
    model_.reset();
    core_.reset();
    // Z3 cannot give way in the middle of a question, so a long one is asked in growing slices.
    const std::int64_t slice = std::clamp(work_left, shortest_slice, slice_);
    if (slice != std::exchange(shared_->limit, slice))
      context_.set("rlimit", static_cast<int>(slice * resources_per_work));
    const z3::check_result answer = interruptible_check(vector_of(assumptions));
    const std::int64_t spent = resources_spent() - shared_->resources_spent;
    shared_->resources_spent += spent;
    work_done = 50 + static_cast<std::uint32_t>(spent) / resources_per_work;
    if (answer != z3::unknown) return answer == z3::sat;
    this_task::checkpoint();
    if (solver_.reason_unknown().find("memory") != std::string::npos) throw std::bad_alloc();
    if (work_done < slice) throw Undecidable{};
    // A limit that strikes while Z3 takes in facts makes it forget some, so it starts again from all of them.
    solver_.reset();
    for (std::size_t index = 0; index < facts_.size(); ++index) {
      if (index == scope_) solver_.push();
      solver_.add(facts_[index]);
    }
    if (slice == slice_) slice_ = std::min<std::int64_t>(slice_ * 2, INT32_MAX / resources_per_work);
    return std::nullopt;
  }

  Int value(const Expr& variable) {
    if (!model_) model_ = solver_.get_model();
    const Expr result = model_->eval(variable, true);
    if (result.is_bool()) return result.is_true() ? 1 : 0;
    return Int::parse(Z3_get_numeral_string(context_, result)).value();
  }

  bool in_core(const Expr& name) {
    if (!core_) {
      core_.emplace();
      for (const z3::expr& member : solver_.unsat_core()) core_->insert(member.id());
    }
    return core_->contains(name.id());
  }

 private:
  Expr fresh(const z3::sort& sort) { return context_.constant(context_.int_symbol(shared_->names++), sort); }

  z3::expr_vector vector_of(const std::vector<Expr>& exprs) {
    z3::expr_vector vector(context_);
    for (const Expr& expr : exprs) vector.push_back(expr);
    return vector;
  }

  z3::check_result interruptible_check(const z3::expr_vector& assumptions) {
    std::atomic<bool> checking = false;
    // An interrupt that comes just before the check starts is lost, so it is repeated.
    const std::stop_callback interrupt(this_task::stop(), [&] {
      while (checking) {
        context_.interrupt();
        std::this_thread::sleep_for(std::chrono::microseconds(200));
      }
    });
    checking = true;
    // It is also cleared if the check throws, or the callback would never end.
    const std::unique_ptr<std::atomic<bool>, void (*)(std::atomic<bool>*)> while_checking(
        &checking, [](std::atomic<bool>* flag) { *flag = false; });
    const Z3_lbool answer =
        this_task::stop().stop_requested()
            ? Z3_L_UNDEF
            : Z3_solver_check_assumptions(context_, solver_, assumptions.size(), z3::array<Z3_ast>(assumptions).ptr());
    if (this_task::stop().stop_requested()) throw Cancelled{};
    // A limit that strikes while Z3 simplifies is reported as an error.
    return Z3_get_error_code(context_) == Z3_OK ? z3::to_check_result(answer) : z3::unknown;
  }

  std::int64_t resources_spent() {
    const z3::stats stats = solver_.statistics();
    for (unsigned index = 0; index < stats.size(); ++index) {
      if (stats.key(index) != "rlimit count") continue;
      return stats.is_uint(index) ? stats.uint_value(index) : static_cast<std::int64_t>(stats.double_value(index));
    }
    return shared_->resources_spent;
  }

  std::shared_ptr<Context> shared_;
  z3::context& context_;
  z3::solver solver_;
  std::vector<Expr> facts_;
  std::size_t scope_ = SIZE_MAX;  ///< The first fact that `pop` takes back.
  std::optional<z3::model> model_;
  std::optional<std::unordered_set<unsigned>> core_;
  std::int64_t slice_ = 2'000'000;
};

}  // namespace

BackendEntry z3_backend() {
  return {Backend::z3, make_smt_solver<Z3Api>, [] { return std::string(Z3_get_full_version()); }};
}

}  // namespace orcheck::inline solver
