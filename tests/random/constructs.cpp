#include "tests/random/constructs.hpp"

#include <algorithm>

#include "model/spelling.hpp"
#include "tests/random/reference/walk.hpp"

namespace orcheck::random {
namespace {

using Op = Expr::Op;
using Labels = std::vector<std::string>;

template <class Enum>
Labels labels_up_to(Enum last) {
  const std::vector<std::string_view> names = names_up_to(last);
  return {names.begin(), names.end()};
}

// In the order of their enums. An empty label is not reported.
const Labels operators{"constant", "local",  "variable",     "x'",          "context", "def",     "not",
                       "and",      "or",     "implies",      "iff",         "if",      "forall",  "exists",
                       "total",    "",       "-x",           "+",           "-",       "*",       "/",
                       "%",        "min",    "max",          "set literal", "set +",   "set -",   "set &",
                       "record",   "field",  "list literal", "list +",      "first",   "rest",    "size",
                       "seen",     "count",  "sum",          "last",        "just",    "current", "stale",
                       "reliable", "status", "diagnosed",    "granted",     "enabled", "rejected"};
const Labels comparisons{"==", "!=", "<", "<=", ">", ">=", "in", "not in", "matches", "like"};
const Labels statements{"=", "any", "let", "if", "for", "either", "accept", "reject"};
const Labels reasons = labels_up_to(ReasonKind::unmet);
const Labels clauses{"requires", "needs",        "writes",       "allow",       "permits",
                     "provided", "witnesses_ok", "authority_ok", "actuation_ok"};
const Labels goals = [] {
  Labels labels;
  for (int number = 0; number <= static_cast<int>(Goal::Kind::progress); ++number) {
    const auto kind = static_cast<Goal::Kind>(number);
    labels.emplace_back(kind >= Goal::Kind::completeness && kind <= Goal::Kind::flag ? "" : name_of(kind));
  }
  return labels;
}();
const Labels bases = labels_up_to(Base::effective);
const Labels origins{"written", "holds when", "witnessed", "said", "inherited"};
const Labels diagnostics = labels_up_to(Diagnosis::unsupported_use);
const Labels cat_operators{"0",       "_",      "event set",  "po",  "same_f or relation",
                           "union",   "&",      "difference", "~",   ";",
                           "product", "^-1",    "+",          "[S]", "domain",
                           "range",   "let rec"};
const Labels cat_tests{"empty", "irreflexive", "acyclic"};
const Labels type_kinds{"bool", "integer", "enum", "id"};

/// What the frontend spells out, and so only the text shows.
const Labels spellings{"events ",
                       " += ",
                       " -= ",
                       "else if",
                       "enum Tone",
                       "type Range",
                       "enabled(orchestrator)",
                       "writes nothing",
                       "records ",
                       "neural ",
                       "symbolic ",
                       "user ",
                       "read ",
                       "write ",
                       " != none",
                       "ignored",
                       "asserts ",
                       "asserts nothing",
                       "supports ",
                       "supports nothing",
                       "derives ",
                       "  relation ",
                       "theorem_1"};
const Labels cat_spellings{"\n  and ",   " in ",     "*)",        "?)",      "toid",  "fencerel",
                           "singlestep", "emptyset", "procedure", "include", "same_", "show"};

class Census {
 public:
  Census(const Model& model, const RandomModel& source, const Reference& reference) {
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
    add(Rule{}, Base::universal);
    add(ItemInstance{});
    add(Saying{});
    add(CatNode{});
    add(CatCheck{});
    note("true somewhere:", diagnostics, Diagnosis{});
    counting_ = true;

    walk(model, {[&](const Expr& expr) { add(expr); }, [&](const Statement& statement) { add(statement); }});
    add_each(model.variables);
    add_each(model.events);
    add_each(model.actions);
    add_each(model.claims);
    add_each(model.authorities);
    add_each(model.goals);
    add_each(model.side_goals);
    add_each(model.knowledge.items);
    add_each(model.cat.nodes);
    add_each(model.cat.checks);
    for (const Base base : {Base::universal, Base::source, Base::effective}) {
      for (const Rule& rule : model.knowledge.rules(base)) add(rule, base);
    }
    for (const Diagnosis diagnosis : reference.diagnosed) note("true somewhere:", diagnostics, diagnosis);
    note("knowledge", !model.knowledge.claims.empty());
    note("context", !model.context.empty());
    note("cat", !source.cat_files.empty());
    note("initially", !model.initially.empty());
    note("safeguard ideal", model.ideal_safeguard);
    note("--scope any", model.scope == Scope::any);
    note_spellings("text", spellings, source.text);
    note_spellings("cat text", cat_spellings, source.cat_files.empty() ? "" : source.cat_files.at("main.cat"));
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

  void note_spellings(const std::string& group, const Labels& words, const std::string& text) {
    for (const std::string& word : words) {
      note(group + " '" + word.substr(word.find_first_not_of(" \n")) + "'", text.find(word) != std::string::npos);
    }
  }

  static bool has_many_ids(const Type& type) { return type.kind == Type::Kind::id && type.range.hi >= 2; }

  template <class T>
  void add_each(const std::vector<T>& parts) {
    for (const T& part : parts) add(part);
  }

  void add(const Expr& expr) {
    note("expression", operators, expr.op);
    note("status in", bases, expr.base, expr.op == Op::status);
    note("diagnosed", diagnostics, expr.diagnosis, expr.op == Op::diagnosed);
    const bool compares = expr.op == Op::compare;
    note("comparison", comparisons, expr.compare, compares);
    note("comparison of sets", compares && expr.args[0].type.is_set());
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
    note("3 or 4 ids in a pattern", has_many_ids(type));
    note("symbolic test, wide", is_symbolic && type.kind == Type::Kind::integer && type.range.size() > 100);
  }

  void add(const Statement& statement) {
    const bool rejects = statement.kind == Statement::Kind::reject;
    note("statement", statements, statement.kind);
    note("any when", statement.has_condition);
    note("reason", reasons, statement.reason.kind, rejects);
    note("reason stale_witness by", rejects && !statement.reason.by.empty());
    note("reason reliance_failure as", diagnostics, statement.reason.diagnosis,
         rejects && statement.reason.kind == ReasonKind::reliance_failure);
    const bool is_over_ids = statement.kind == Statement::Kind::loop && statement.local.type.kind == Type::Kind::id;
    const bool is_ordered = is_over_ids && stores(statement.blocks[0], statement.local.slot);
    for (const int size : {2, 3, 4}) {
      const std::string loop = "for over id[" + std::to_string(size) + "] that keeps ";
      const bool has_size = is_over_ids && statement.local.type.range.hi == size - 1;
      note(loop + "the last id", has_size && is_ordered);
      note(loop + "no id", has_size && !is_ordered);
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
    const bool is_set = variable.type.is_set();
    const Type& type = is_set ? variable.type.element() : variable.type;
    const bool is_integer = type.kind == Type::Kind::integer;
    note("variable of", type_kinds, type.kind, !is_set);
    note("variable of set of", type_kinds, type.kind, is_set);
    note("variable of optional type", !is_integer && type.has_scalar(none_value));
    note("variable of negative range", is_integer && type.range.lo < 0);
    note("variable of map", !variable.keys.empty());
    note("variable of nested map", variable.keys.size() > 1);
    note("variable of a service", variable.owner == Owner::service);
    note("3 or 4 ids as keys", std::ranges::any_of(variable.keys, has_many_ids));
    note("3 or 4 ids in a set", is_set && has_many_ids(type));
    note("variable = any", !variable.initial);
  }

  void add(const Event& event) {
    note("operation with results", std::ssize(event.fields) > event.param_count);
    note("handler of the safeguard", !event.safeguard_handlers.empty());
    note("handler of the orchestrator", !event.orchestrator_handlers.empty());
    note("says with several rows", event.says.size() > 1);
    add_each(event.policy);
    add_each(event.says);
  }

  void add(const Saying& saying) {
    note("says an item", saying.item.has_value());
    note("says nothing", !saying.item);
    note("says in for", !saying.loops.empty());
  }

  void add(const ItemInstance& item) {
    note("item with parameters", item.item >= 0 && !item.args.empty());
    note("item that forgets", item.claims.size() > 1);
  }

  void add(const Rule& rule, Base base) {
    const bool is_written = rule.origin == Rule::Origin::written;
    note("base line,", origins, rule.origin);
    note("fact in", bases, base, is_written && rule.premises.empty());
    note("negative fact in", bases, base, is_written && rule.premises.empty() && rule.conclusion.negated);
    note("rule in", bases, base, is_written && !rule.premises.empty());
    note("rule with a guard",
         !rule.premises.empty() && rule.guard.condition && rule.guard.condition->op != Op::constant);
  }

  void add(const CatNode& node) {
    note("cat", cat_operators, node.op);
    note("cat let rec of a", {"set", "relation"}, node.is_relation, node.op == CatNode::Op::recursive);
  }

  void add(const CatCheck& check) {
    note("cat check", cat_tests, check.test, !check.negated);
    note("cat check, negated", cat_tests, check.test, check.negated);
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
    note("3 or 4 ids in a claim", std::ranges::any_of(claim.params, has_many_ids, &Local::type));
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

std::map<std::string, bool> constructs_of(const Model& model, const RandomModel& source, const Reference& reference) {
  return Census(model, source, reference).found;
}

}  // namespace orcheck::random
