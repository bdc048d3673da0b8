#include "monitor/handlers.hpp"

#include <utility>

#include "interpret/fixed.hpp"
#include "model/compare/equality.hpp"
#include "monitor/rounds.hpp"

namespace orcheck::monitor {
namespace {

/// A run may have more ids than the model declares.
bool fits(const Type& type, const Value& value) {
  if (value.is_none()) return type.has_none();
  if (type.kind == Type::Kind::id || type.is_string()) return true;
  if (type.is_scalar()) return type.has_scalar(value.scalar);
  for (std::size_t index = 0; index < value.parts.size(); ++index) {
    if (!fits(type.parts[type.is_record() ? index : 0], value.parts[index])) return false;
  }
  return !type.is_list() || std::ssize(value.parts) <= type.range.hi;
}

/// The members that `s += …` or `s -= …` is about.
const Expr* members_changed_by(const Statement& statement) {
  const Expr& value = statement.value;
  if (statement.kind != Statement::Kind::assign || !statement.place.path.empty() ||
      (value.op != Expr::Op::set_union && value.op != Expr::Op::set_difference))
    return nullptr;
  const Expr& set = value.args[0];
  return set.op == Expr::Op::variable && set.index == statement.place.index && same(set.args, statement.place.keys)
             ? &value.args[1]
             : nullptr;
}

/// Tells whether each round of a loop touches only its own entries, so that their order does not matter.
class Pointwise {
 public:
  Pointwise(const Model& model, const Statement& loop) : model_(model), slot_(loop.local.slot) {
    for_each_store(loop.blocks[0], [&](const Statement& store) { written_.push_back(store.place.index); });
  }

  bool holds_of(const Block& block) const {
    const auto reads = [&](const Expr& expr) { return reads_others(expr); };
    return std::ranges::all_of(block, [&](const Statement& statement) {
      const Expr* members = statement.place.keys.empty() ? members_changed_by(statement) : nullptr;
      if (members != nullptr)
        return members->op == Expr::Op::set_literal && members->args.size() == 1 && is_own(members->args[0]);
      return (!statement.stores() || is_own(statement.place.keys)) && !reads(statement.value) &&
             std::ranges::none_of(statement.place.keys, reads) &&
             std::ranges::all_of(statement.blocks, [&](const Block& inner) { return holds_of(inner); });
    });
  }

 private:
  bool is_own(const Expr& key) const { return key.op == Expr::Op::local && key.index == slot_; }
  bool is_own(const std::vector<Expr>& keys) const { return !keys.empty() && is_own(keys.front()); }
  bool is_written(const Expr& expr) const {
    return expr.op == Expr::Op::variable && std::ranges::count(written_, expr.index) > 0;
  }

  bool reads_others(const Expr& expr) const {
    if (expr.op == Expr::Op::compare && is_membership(expr.compare) && is_own(expr.args[0]) &&
        is_written(expr.args[1]) && expr.args[1].args.empty() && expr.args[1].type.is_set())
      return false;
    bool found = (is_written(expr) && !is_own(expr.args)) ||
                 (expr.op == Expr::Op::call && interpret::any_part(model_, model_.definitions[expr.index].body,
                                                                   [&](const Expr& part) { return is_written(part); }));
    for_each_child(expr, [&](const Expr& child) { found = found || reads_others(child); });
    return found;
  }

  const Model& model_;
  int slot_;
  std::vector<int> written_;
};

/// Whether it goes through the ids of a type, none of which would equal the generic id.
bool goes_through_ids(const Model& model, const Block& block) {
  const auto is_binder = [](const Expr& expr) { return expr.binder && expr.collection() == nullptr; };
  const auto has_binder = [&](const Expr& expr) { return interpret::any_part(model, expr, is_binder); };
  return std::ranges::any_of(block, [&](const Statement& statement) {
    return (statement.kind == Statement::Kind::loop && !statement.has_collection && has_no_order(statement)) ||
           has_binder(statement.value) || std::ranges::any_of(statement.place.keys, has_binder) ||
           std::ranges::any_of(statement.blocks, [&](const Block& inner) { return goes_through_ids(model, inner); });
  });
}

class Handlers {
 public:
  Handlers(const PartialEvaluator& evaluator, Variables& variables, const LoggedStep& step, bool may_repeat)
      : evaluator_(evaluator),
        model_(evaluator.model),
        variables_(variables),
        frame_(frame_of(step)),
        may_repeat_(may_repeat) {}

  void run(const Handler& handler, Truth happens) {
    run(handler.body, happens & evaluator_.holds(frame_, handler.guard));
  }

  Handling handling;

 private:
  void run(const Block& block, Truth happens) {
    if (happens.is_false()) return;
    for (const Statement& statement : block) {
      using enum Statement::Kind;
      if (statement.kind == let) bind_local(frame_, statement.local, evaluator_.value(frame_, statement.value));
      if (statement.stores()) store(statement, happens);
      if (statement.kind == loop) run_loop(statement, happens);
      if (statement.kind == branch) {
        const Truth holds = evaluator_.holds(frame_, statement.value);
        run(statement.blocks[0], happens & holds);
        run(statement.blocks[1], happens & !holds);
      }
      for (std::size_t index = 0; statement.kind == either && index < statement.blocks.size(); ++index)
        run(statement.blocks[index], happens & Truth(Unknown{Unknown::Cause::choice, -1}));
    }
  }

  /// Rounds that each touch only their own entries give the same in any order. Others are repeated until whatever they
  /// could change is unknown.
  void run_loop(const Statement& loop, Truth happens) {
    const bool depends_on_order = has_no_order(loop) && !Pointwise(model_, loop).holds_of(loop.blocks[0]);
    const Type& type = loop.local.type;
    if (!depends_on_order && !loop.has_collection && type.kind == Type::Kind::id && !type.optional &&
        !goes_through_ids(model_, loop.blocks[0]))
      return run_for_every_id(loop, happens);
    const bool repeats_outside = may_repeat_;
    bool loses = std::exchange(handling.loses, false);
    for (bool goes_on = true; goes_on;) {
      bool is_sure = !depends_on_order;
      for_rounds(evaluator_, frame_, loop, [&](Truth is_there) {
        is_sure = is_sure && is_there.is_true();
        may_repeat_ = may_repeat_ || !is_sure;
        run(loop.blocks[0], happens & is_there & (depends_on_order ? Truth(order_of(loop)) : Truth(true)));
      });
      loses |= handling.loses;
      goes_on = std::exchange(handling.loses, false) && !is_sure;
      // What was sure is done, and must not be done again.
      if (goes_on) happens = happens & Truth(order_of(loop));
    }
    handling.loses = loses;
    may_repeat_ = repeats_outside;
  }

  /// One last round stands for all the ids that the run has not had.
  void run_for_every_id(const Statement& loop, Truth happens) {
    const Int count = evaluator_.id_counts[loop.local.type.id_type];
    for (Int id = 0; id <= count; id += 1) {
      bind_local(frame_, loop.local, Partial(id < count ? Value{id} : generic_id));
      run(loop.blocks[0], happens);
    }
  }

  /// The generic id is no value that could be kept.
  static Partial unless_generic(const Type& type, Partial value) {
    for_each_scalar(type, Value(value.value), [&](const Type& part, Int scalar) {
      if (part.kind == Type::Kind::id && scalar == generic_id.scalar)
        value = Partial(Unknown{Unknown::Cause::other_ids, part.id_type});
    });
    return value;
  }

  void store(const Statement& statement, Truth happens) {
    const Place& place = statement.place;
    const Variable& variable = model_.variables[place.index];
    Write change{
        place.index, evaluator_.arguments(frame_, place.keys), place.path, {}, happens, may_repeat_, &statement,
        &frame_};
    for (std::size_t level = 1; level < change.keys.size(); ++level) {
      if (!change.keys[level].unknown) change.keys[level] = unless_generic(variable.keys[level], change.keys[level]);
    }
    const Expr* members = members_changed_by(statement);
    const bool adds = statement.value.op == Expr::Op::set_union;
    const Type type = part_type(variable.type, place.path);
    change.value = statement.kind == Statement::Kind::choose
                       ? Partial(Unknown{Unknown::Cause::choice, place.index})
                       : evaluator_.value(frame_, members != nullptr ? *members : statement.value);
    if (!change.value.unknown && (members == nullptr || adds) && !fits(type, change.value.value)) {
      change.value = Partial(Unknown{Unknown::Cause::fault, place.index});
      if (handling.fault == nullptr && happens.is_true()) handling.fault = &statement;
      members = nullptr;
    }
    if (!change.value.unknown && (members == nullptr || !change.keys.empty()))
      change.value = unless_generic(type, change.value);
    if (members != nullptr) return store_members(std::move(change), adds);
    handling.loses |= variables_.write(change);
  }

  void store_members(Write change, bool adds) {
    const Partial members = std::exchange(change.value, Partial(Truth(adds)));
    change.keys.push_back(members);
    if (members.unknown) handling.loses |= variables_.write(change);
    for (const Value& member : members.value.parts) {
      change.keys.back() = Partial(member);
      handling.loses |= variables_.write(change);
    }
  }

  const PartialEvaluator& evaluator_;
  const Model& model_;
  Variables& variables_;
  Partials frame_;
  bool may_repeat_;
};

}  // namespace

Handling run_handlers(PartialEvaluator evaluator, Variables& variables, const LoggedStep& step, Truth happens,
                      bool may_repeat) {
  evaluator.safeguard = &variables;
  Handlers handlers(evaluator, variables, step, may_repeat);
  bool loses = false;
  do {
    handlers.handling.loses = false;
    for (const Handler& handler : evaluator.model.events[step.event].safeguard_handlers) handlers.run(handler, happens);
    loses |= handlers.handling.loses;
  } while (may_repeat && handlers.handling.loses);
  return {loses, handlers.handling.fault};
}

void for_each_store(const Block& block, const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : block) {
    if (statement.stores()) visit(statement);
    for (const Block& inner : statement.blocks) for_each_store(inner, visit);
  }
}

bool reads_variable(const Model& model, const Expr& expr, int variable) {
  return interpret::any_part(model, expr,
                             [&](const Expr& part) { return part.op == Expr::Op::variable && part.index == variable; });
}

}  // namespace orcheck::monitor
