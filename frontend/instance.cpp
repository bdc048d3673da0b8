#include "frontend/instance.hpp"

#include <utility>

#include <fmt/core.h>

#include "frontend/check/ground.hpp"
#include "model/compare/miter.hpp"
#include "model/implicit.hpp"
#include "model/sizes.hpp"
#include "model/strings/strings.hpp"

namespace orcheck::frontend {
namespace {

constexpr int most_instance_cells = 100'000'000;

/// Gives each type in a part of a model the size and the strings that the model has for it. The static bounds of
/// integers stay as they are, since they hold at every size.
class Closer {
 public:
  explicit Closer(const Model& model) : types_(model.id_types), strings_(model.strings) {}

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
    if (type.is_open() && types_[type.id_type].size > 0) type.range.hi = types_[type.id_type].size - 1;
    if (type.is_string()) type.strings = strings_;
    close(type.parts);
  }
  void close(Local& local) const { all(local.type); }
  void close(Loop& loop) const { all(loop.variable, loop.over); }
  void close(Test& test) const { all(test.operand); }
  void close(Match& match) const { all(match.tests); }
  void close(Expr& expr) const { all(expr.type, expr.args, expr.binder, expr.pattern, expr.since); }
  void close(Ref& ref) const { all(ref.args); }
  void close(Place& place) const { all(place.keys); }
  void close(Statement& line) const {
    all(line.place, line.value, line.local, line.blocks, line.reason.subject, line.reason.by);
  }
  void close(Constant& constant) const { all(constant.type); }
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
  std::shared_ptr<const Strings> strings_;
};

void lay_out_cells(Model& model) {
  model.cell_count = 0;
  for (Variable& variable : model.variables) {
    Int count = 1;
    for (const Type& key : variable.keys) count = count * sampled(key).value_count();
    if (count + model.cell_count > most_instance_cells) {
      throw InputError(variable.location,
                       fmt::format("with '{}', the state has too many entries for {}: the limit is 100,000,000",
                                   variable.name, sizes_text(sizes_of(model))));
    }
    variable.cell_count = static_cast<int>(count.small());
    variable.first_cell = std::exchange(model.cell_count, model.cell_count + variable.cell_count);
  }
}

void close_types(Model& model) {
  Closer(model).all(model.constants, model.variables, model.initially, model.definitions, model.events, model.actions,
                    model.claims, model.authorities, model.items, model.context, model.cat.nodes, model.goals,
                    model.side_goals);
  lay_out_cells(model);
}

void ground_anew(Model& model) {
  WrittenKnowledge written = *model.written_knowledge;
  Closer(model).all(written.items, written.bases[0], written.bases[1], written.bases[2]);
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
  if (model.strings && model.strings->classes) {
    const int size = std::ranges::find(instance.id_types, string_numbers, &IdType::name)->size;
    instance.strings = std::make_shared<const Strings>(model.strings->classes, size, model.string_uses.fresh);
  }
  close_types(instance);
  ground_anew(instance);
  if (model.miter) {
    Miter miter = *model.miter;
    miter.follower = instance_of(miter.follower, sizes);
    miter.world = world_cells(instance, miter.follower);
    instance.miter = std::make_shared<const Miter>(std::move(miter));
  }
  return instance;
}

Model with_strings(Model model, const std::shared_ptr<const Strings>& strings) {
  model.strings = strings;
  close_types(model);
  if (model.miter) {
    Miter miter = *model.miter;
    miter.follower = with_strings(std::move(miter.follower), strings);
    miter.world = world_cells(model, miter.follower);
    model.miter = std::make_shared<const Miter>(std::move(miter));
  }
  return model;
}

Model with_classes(Model model, StringClasses classes) {
  const auto numbers = std::ranges::find(model.id_types, string_numbers, &IdType::name);
  const auto strings = std::make_shared<const Strings>(std::make_shared<const StringClasses>(std::move(classes)),
                                                       numbers->size, model.string_uses.fresh);
  return with_strings(std::move(model), strings);
}

Goal in_instance(Goal goal, const Model& instance) {
  Closer(instance).all(goal);
  return goal;
}

Model with_further_strings(const Model& instance, const std::set<std::string>& texts) {
  if (!has_strings(instance)) return instance;
  Strings strings = instance.strings ? *instance.strings : Strings(nullptr, 1, 0);
  strings.add(texts);
  strings.add({""});
  return with_strings(instance, std::make_shared<const Strings>(std::move(strings)));
}

void align(Model& one, Model& other) {
  const bool has_rejections = records_rejections(one) || records_rejections(other);
  StringUses& uses = one.string_uses;
  uses.literals.merge(other.string_uses.literals);
  uses.patterns.merge(other.string_uses.patterns);
  uses.fresh = std::max(uses.fresh, other.string_uses.fresh);
  uses.are_chosen |= other.string_uses.are_chosen;
  other.string_uses = uses;
  for (const auto& [model, twin] : {std::pair(&one, &other), std::pair(&other, &one)}) {
    if (twin->is_timed()) add_clock(*model, twin->variables[twin->clock].location);
    if (has_rejections) add_rejections(*model);
    if (has_strings(*twin) && !has_strings(*model)) {
      // The types that only the other has come last in it.
      for (const IdType& type : std::span(twin->id_types).subspan(model->id_types.size()))
        model->id_types.push_back(type);
    }
  }
  if (!has_strings(one)) return;
  one = with_classes(one, StringClasses(uses));
  other = with_strings(other, one.strings);
}

}  // namespace orcheck::frontend
