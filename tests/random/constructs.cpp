#include "tests/random/constructs.hpp"

#include <algorithm>

#include "tests/random/reference/walk.hpp"

namespace orcheck::random {
namespace {

using Op = Expr::Op;
using Labels = std::vector<std::string>;

// In the order of their enums. An empty label is not reported.
const Labels operators{"constant", "local", "variable", "x'",      "def",     "not",     "and",  "or",
                       "implies",  "iff",   "if",       "forall",  "exists",  "total",   "",     "-x",
                       "+",        "-",     "*",        "/",       "%",       "min",     "max",  "set literal",
                       "set +",    "set -", "size",     "seen",    "count",   "sum",     "last", "just",
                       "current",  "stale", "reliable", "granted", "enabled", "rejected"};
const Labels comparisons{"==", "!=", "<", "<=", ">", ">=", "in", "not in"};
const Labels statements{"=", "any", "let", "if", "for", "either", "accept", "reject"};
const Labels reasons{"missing_claim",   "stale_witness", "missing_authority", "forbidden_actuation", "",
                     "invalid_message", "unmet"};
const Labels clauses{"requires", "needs",        "writes",       "allow",       "permits",
                     "provided", "witnesses_ok", "authority_ok", "actuation_ok"};
const Labels goals{"acceptance_adequacy", "accept_soundness", "reject_soundness", "totality", "diagnostic_coherence",
                   "enforcement",         "interface",        "conformance",      "ranges",   "invariant",
                   "reachable",           "progress"};
const Labels type_kinds{"bool", "integer", "enum", "id"};

/// What the frontend spells out, and so only the text shows.
const Labels spellings{
    "events ",        " += ",     " -= ",    "else if",   "enum Tone", "type Range", "enabled(orchestrator)",
    "writes nothing", "records ", "neural ", "symbolic ", "user ",     "read ",      "write ",
    " != none"};

class Census {
 public:
  Census(const Model& model, const std::string& text) {
    // Blank parts make every label known, also where the model has nothing of the kind.
    counting_ = false;
    add(Expr{});
    add(Test{});
    add(Statement{});
    add(Variable{});
    add(Event{});
    add(Clause{});
    add(Action{});
    add(Claim{});
    add(Authority{});
    add(Goal{});
    counting_ = true;

    walk(model, {[&](const Expr& expr) { add(expr); }, [&](const Statement& statement) { add(statement); }});
    add_each(model.variables);
    add_each(model.events);
    add_each(model.actions);
    add_each(model.claims);
    add_each(model.authorities);
    add_each(model.goals);
    note("initially", !model.initially.empty());
    note("safeguard ideal", model.ideal_safeguard);
    note("--scope any", model.scope == Scope::any);
    for (const std::string& spelling : spellings)
      note("text '" + spelling + "'", text.find(spelling) != std::string::npos);
  }

  std::map<std::string, bool> found;

 private:
  void note(const std::string& label, bool present) { found[label] |= present && counting_; }

  template <class Enum>
  void note(const std::string& group, const Labels& labels, Enum value, bool present = true) {
    if (counting_) {
      const std::string& label = labels.at(static_cast<std::size_t>(value));
      if (!label.empty()) note(group + " " + label, present);
      return;
    }
    for (const std::string& label : labels) {
      if (!label.empty()) note(group + " " + label, false);
    }
  }

  template <class T>
  void add_each(const std::vector<T>& parts) {
    for (const T& part : parts) add(part);
  }

  void add(const Expr& expr) {
    note("expression", operators, expr.op);
    const bool compares = expr.op == Op::compare;
    note("comparison", comparisons, expr.compare, compares);
    note("comparison of sets", compares && expr.args[0].type.is_set);
    note("comparison of counts", compares && expr.args[0].op == Op::count && expr.args[1].op == Op::count);
    if (counting_ && expr.pattern.empty()) return;
    for (const Op op : {Op::seen, Op::count, Op::sum, Op::last}) {
      note("since in " + operators[static_cast<std::size_t>(op)], expr.op == op && !expr.since.empty());
    }
    note("pattern with alternatives", expr.pattern.size() > 1);
    for (const Match& match : expr.pattern) add_each(match.tests);
  }

  void add(const Test& test) {
    const Type& type = test.operand.type;
    const bool is_symbolic = test.operand.op != Op::constant && test.operand.op != Op::set_literal;
    note("symbolic test", comparisons, test.compare, is_symbolic);
    note("symbolic test, wide", is_symbolic && type.kind == Type::Kind::integer && type.range.size() > 100);
  }

  void add(const Statement& statement) {
    const bool rejects = statement.kind == Statement::Kind::reject;
    note("statement", statements, statement.kind);
    note("reason", reasons, statement.reason.kind, rejects);
    note("reason stale_witness by", rejects && !statement.reason.by.empty());
    const bool is_ordered = statement.kind == Statement::Kind::loop && statement.local.type.kind == Type::Kind::id &&
                            stores(statement.blocks[0], statement.local.slot);
    for (const int size : {2, 3}) {
      note("for whose order matters, over id[" + std::to_string(size) + "]",
           is_ordered && statement.local.type.range.hi == size - 1);
    }
  }

  /// Whether the block stores this local in a place that is not a map's entry.
  static bool stores(const Block& block, int slot) {
    return std::ranges::any_of(block, [&](const Statement& statement) {
      const bool is_store = statement.kind == Statement::Kind::assign && statement.place.keys.empty();
      return (is_store && statement.value.op == Op::local && statement.value.index == slot) ||
             std::ranges::any_of(statement.blocks, [&](const Block& inner) { return stores(inner, slot); });
    });
  }

  void add(const Variable& variable) {
    const Type& type = variable.type;
    const bool is_integer = type.kind == Type::Kind::integer;
    note("variable of", type_kinds, type.kind, !type.is_set);
    note("variable of set of", type_kinds, type.kind, type.is_set);
    note("variable of optional type", !is_integer && type.has_scalar(none_value));
    note("variable of negative range", is_integer && type.range.lo < 0);
    note("variable of map", !variable.keys.empty());
    note("variable of nested map", variable.keys.size() > 1);
    note("variable of a service", variable.owner == Owner::service);
    note("variable = any", !variable.initial);
  }

  void add(const Event& event) {
    note("operation with results", std::ssize(event.fields) > event.param_count);
    note("handler of the safeguard", !event.safeguard_handlers.empty());
    note("handler of the orchestrator", !event.orchestrator_handlers.empty());
    add_each(event.policy);
  }

  void add(const Clause& clause) {
    note("clause", clauses, clause.kind);
    note("clause in for", !clause.loops.empty());
  }

  void add(const Action& action) {
    note("action of the orchestrator:", {"step", "", "call"}, action.kind, action.owner == Owner::orchestrator);
    note("action of the world:", {"step", "event", ""}, action.kind, action.owner == Owner::world);
    note("call with else", !action.otherwise.empty());
    note("fair", action.fair && action.fair_params.empty());
    note("fair(x)", !action.fair_params.empty());
  }

  void add(const Claim& claim) {
    note("claim with holds when", claim.holds_when.has_value());
    note("claim with invalidated by", !claim.invalidated_by.empty());
    note("claim with parameters", !claim.params.empty());
  }

  void add(const Authority& authority) {
    note("authority granted when", authority.granted_when.has_value());
    note("authority revoked by", !authority.revoked_by.empty());
  }

  void add(const Goal& goal) {
    note("goal", goals, goal.kind);
    note("goal progress with parameters", !goal.params.empty());
  }

  bool counting_ = true;
};

}  // namespace

std::map<std::string, bool> constructs_of(const Model& model, const std::string& text) {
  return Census(model, text).found;
}

}  // namespace orcheck::random
