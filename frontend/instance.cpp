#include "frontend/instance.hpp"

#include <utility>

#include <fmt/core.h>

#include "frontend/check/ground.hpp"
#include "model/cells.hpp"
#include "model/compare/miter.hpp"
#include "model/sizes.hpp"

namespace orcheck::frontend {
namespace {

constexpr int most_instance_cells = 100'000'000;

/// Gives each type in a part of a model the size that it has among these. The static bounds of integers stay as they
/// are, since they hold at every size.
class Closer {
 public:
  explicit Closer(const std::vector<IdType>& types) : types_(types) {}

  template <class... Parts>
  void all(Parts&... parts) const {
    (close(parts), ...);
  }

 private:
  template <class Part>
  void close(std::vector<Part>& parts) const {
    for (Part& part : parts) close(part);
  }
  template <class Part>
  void close(std::optional<Part>& part) const {
    if (part) close(*part);
  }
  void close(std::shared_ptr<const Expr>& shared) const {
    if (!shared) return;
    Expr copy = *shared;
    close(copy);
    shared = std::make_shared<const Expr>(std::move(copy));
  }

  void close(Type& type) const {
    if (type.is_open()) type.range.hi = types_[type.id_type].size - 1;
    close(type.parts);
  }
  void close(Local& local) const { all(local.type); }
  void close(Test& test) const { all(test.operand); }
  void close(Match& match) const { all(match.tests); }
  void close(Expr& expr) const { all(expr.type, expr.args, expr.binder, expr.pattern, expr.since); }
  void close(Ref& ref) const { all(ref.args); }
  void close(Place& place) const { all(place.keys); }
  void close(Statement& line) const {
    all(line.place, line.value, line.local, line.blocks, line.reason.subject, line.reason.by);
  }
  void close(Variable& variable) const { all(variable.keys, variable.type); }
  void close(Definition& definition) const { all(definition.params, definition.body); }
  void close(Condition& condition) const { all(condition.holds); }
  void close(Claim& claim) const { all(claim.params, claim.holds_when, claim.witnessed_by, claim.invalidated_by); }
  void close(Item& item) const { all(item.params); }
  void close(Authority& own) const { all(own.params, own.granted_when, own.granted_by, own.revoked_by); }
  void close(Clause& clause) const { all(clause.loops, clause.condition, clause.subject, clause.places); }
  void close(Saying& saying) const { all(saying.loops, saying.guard, saying.item); }
  void close(Handler& handler) const { all(handler.guard, handler.body); }
  void close(Check& check) const { all(check.body); }
  void close(Event& event) const {
    all(event.fields, event.guard, event.body, event.safeguard_handlers, event.orchestrator_handlers, event.records,
        event.ensures, event.policy, event.says, event.check);
  }
  void close(Action& action) const { all(action.params, action.guard, action.body, action.otherwise); }
  void close(Goal& goal) const { all(goal.params, goal.condition, goal.response); }
  void close(EventPairs& pairs) const { all(pairs.holds); }
  void close(CatNode& node) const { all(node.pattern, node.pairs); }
  void close(WrittenLiteral& literal) const { all(literal.ref); }
  void close(WrittenLine& line) const { all(line.loops, line.guard, line.literals); }

  const std::vector<IdType>& types_;
};

void lay_out_cells(Model& model) {
  model.cell_count = 0;
  for (Variable& variable : model.variables) {
    Int count = 1;
    for (const Type& key : variable.keys) count = count * key.scalar_count();
    if (count + model.cell_count > most_instance_cells) {
      throw InputError(variable.location,
                       fmt::format("with '{}', the state has too many entries for {}: the limit is 100,000,000",
                                   variable.name, sizes_text(sizes_of(model))));
    }
    variable.cell_count = static_cast<int>(count.small());
    variable.first_cell = std::exchange(model.cell_count, model.cell_count + variable.cell_count);
  }
}

void ground_anew(Model& model) {
  WrittenKnowledge written = *model.written_knowledge;
  Closer(model.id_types).all(written.items, written.bases[0], written.bases[1], written.bases[2]);
  // The host of a `diff` has more claims, all of them plain.
  written.claims.resize(model.claims.size());
  model.knowledge = {};
  for (Claim& claim : model.claims) claim.instances.clear();
  for (Item& item : model.items) item.instances.clear();
  Diagnostics diagnostics;
  attempt([&] { ground_knowledge(written, model, diagnostics); });
  diagnostics.throw_if_any();
  model.written_knowledge = std::make_shared<const WrittenKnowledge>(std::move(written));
}

}  // namespace

Model instance_of(const Model& model, const Sizes& sizes) {
  Model instance = model;
  for (IdType& type : instance.id_types) {
    type.was_open = type.size == 0;
    // A type that only the other version of a `diff` has is in no step of this one.
    if (type.size == 0) type.size = sizes.contains(type.name) ? sizes.at(type.name) : usual_size;
  }
  Closer(instance.id_types)
      .all(instance.variables, instance.initially, instance.definitions, instance.events, instance.actions,
           instance.claims, instance.authorities, instance.items, instance.context, instance.cat.nodes, instance.goals,
           instance.side_goals);
  lay_out_cells(instance);
  ground_anew(instance);
  if (model.miter) {
    Miter miter = *model.miter;
    miter.follower = instance_of(miter.follower, sizes);
    miter.world = world_cells(instance, miter.follower);
    instance.miter = std::make_shared<const Miter>(std::move(miter));
  }
  return instance;
}

Goal in_instance(Goal goal, const Model& instance) {
  Closer(instance.id_types).all(goal);
  return goal;
}

}  // namespace orcheck::frontend
