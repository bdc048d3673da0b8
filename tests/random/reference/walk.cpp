#include "tests/random/reference/walk.hpp"

namespace orcheck::random {
namespace {

struct Walker {
  const Visitor& visitor;

  template <class... Parts>
  void all(const Parts&... parts) const {
    (visit(parts), ...);
  }
  template <class T>
  void visit(const std::vector<T>& parts) const {
    for (const T& part : parts) visit(part);
  }
  template <class T>
  void visit(const std::optional<T>& part) const {
    if (part) visit(*part);
  }

  void visit(const Expr& expr) const {
    visitor.on_expression(expr);
    all(expr.args, expr.pattern, expr.since);
  }
  void visit(const Statement& statement) const {
    visitor.on_statement(statement);
    all(statement.place, statement.value, statement.blocks, statement.reason.subject.args, statement.reason.by);
  }
  template <class T, std::size_t Size>
  void visit(const std::array<T, Size>& parts) const {
    for (const T& part : parts) visit(part);
  }
  void visit(const Proviso& proviso) const {
    if (proviso.condition) all(*proviso.condition);
  }
  void visit(const Rule& rule) const { all(rule.guard); }
  void visit(const ClaimInstance& claim) const { all(claim.asserted, claim.supported); }
  void visit(const Saying& saying) const { all(saying.guard, saying.item); }
  void visit(const Ref& ref) const { all(ref.args); }
  void visit(const Match& match) const { all(match.tests); }
  void visit(const Test& test) const { all(test.operand); }
  void visit(const Place& place) const { all(place.keys); }
  void visit(const Definition& definition) const { all(definition.body); }
  void visit(const Condition& condition) const { all(condition.holds); }
  void visit(const Claim& claim) const { all(claim.holds_when, claim.witnessed_by, claim.invalidated_by); }
  void visit(const Authority& authority) const {
    all(authority.granted_when, authority.granted_by, authority.revoked_by);
  }
  void visit(const Clause& clause) const { all(clause.condition, clause.subject.args, clause.places); }
  void visit(const Handler& handler) const { all(handler.guard, handler.body); }
  void visit(const Check& check) const { all(check.body); }
  void visit(const Action& action) const { all(action.guard, action.body, action.otherwise); }
  void visit(const Goal& goal) const { all(goal.condition, goal.response); }
  void visit(const Event& event) const {
    all(event.guard, event.body, event.safeguard_handlers, event.orchestrator_handlers);
    all(event.records, event.ensures, event.policy, event.says, event.check);
  }
};

}  // namespace

void walk(const Model& model, const Visitor& visitor) {
  Walker{visitor}.all(model.initially, model.definitions, model.events, model.actions, model.claims, model.authorities,
                      model.goals, model.knowledge.claims, model.knowledge.bases);
}

}  // namespace orcheck::random
