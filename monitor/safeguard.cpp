#include "monitor/safeguard.hpp"

#include <algorithm>

#include "model/compare/equality.hpp"

namespace orcheck::monitor {
namespace {

Partials frame_of(const LoggedStep& step) {
  Partials frame;
  for (int field = 0; field < std::ssize(step.fields); ++field) frame.push_back(field_of(step, field));
  return frame;
}

void bind_local(Partials& frame, const Local& local, Partial value) {
  if (local.slot >= std::ssize(frame)) frame.resize(local.slot + 1);
  frame[local.slot] = std::move(value);
}

/// An id that the run has not had is bound as unknown, so that it stands for all such ids.
template <class Round>
void for_rounds(const PartialEvaluator& evaluator, Partials& frame, const Statement& loop, Round round) {
  evaluator.for_each(frame, loop.local, loop.collection(), [&](Truth is_there) {
    if (is_there.unknown) frame[loop.local.slot] = Partial(is_there.unknown);
    round(is_there);
    return true;
  });
  const Unknown more = loop.has_collection ? Unknown{} : evaluator.outnumbered(loop.local.type);
  if (!more) return;
  bind_local(frame, loop.local, Partial(more));
  round(Truth(more));
}

/// The ids of a log have no order.
bool has_no_order(const Statement& loop) {
  const auto holds_id = [](const Type& type) {
    return type.kind == Type::Kind::id || std::ranges::count(type.parts, Type::Kind::id, &Type::kind) > 0;
  };
  return holds_id(loop.local.type) && !(loop.has_collection && loop.value.type.is_list());
}

Unknown order_of(const Statement& loop) { return {Unknown::Cause::order, static_cast<int>(loop.location.line())}; }

bool may_accept(const Block& block) {
  return std::ranges::any_of(block, [](const Statement& statement) {
    return statement.kind == Statement::Kind::accept || std::ranges::any_of(statement.blocks, may_accept);
  });
}

class Checks {
 public:
  Checks(const PartialEvaluator& evaluator, const LoggedStep& attempt, bool with_notes)
      : evaluator_(evaluator), frame_(frame_of(attempt)), with_notes_(with_notes) {}

  /// Gives whether the end of the block is reached. `grounds` are those for entering it.
  Truth run(const Block& block, Truth reached, const Notes& grounds) {
    Notes latest = grounds;
    for (auto statement = block.begin(); statement != block.end() && !reached.is_false(); ++statement) {
      using enum Statement::Kind;
      if (statement->kind == let) bind_local(frame_, statement->local, evaluator_.value(frame_, statement->value));
      if (statement->kind == branch) reached = run_branch(*statement, reached, latest = grounds);
      if (statement->kind == loop) reached = run_loop(*statement, reached, grounds);
      if (statement->kind == accept) verdict.accepts = verdict.accepts | std::exchange(reached, false);
      if (statement->kind == reject) verdict.rejections.push_back({&*statement, std::exchange(reached, false), latest});
    }
    return reached;
  }

  Verdict verdict;

 private:
  Truth run_branch(const Statement& branch, Truth reached, Notes& grounds) {
    PartialEvaluator noting = evaluator_;
    if (with_notes_) noting.notes = &grounds;
    const Truth holds = noting.holds(frame_, branch.value);
    const Truth after_then = run(branch.blocks[0], reached & holds, grounds);
    return after_then | run(branch.blocks[1], reached & !holds, grounds);
  }

  Truth run_loop(const Statement& loop, Truth reached, const Notes& grounds) {
    // Without an order, any round may come first. That matters only if one accepts and another rejects.
    const Truth before = reached;
    const bool is_unordered = has_no_order(loop) && may_accept(loop.blocks[0]);
    for_rounds(evaluator_, frame_, loop, [&](Truth is_there) {
      const Truth entered = (is_unordered ? before & Truth(order_of(loop)) : reached) & is_there;
      const Truth after = run(loop.blocks[0], entered, grounds);
      reached = after.is_false() && is_there.is_true() ? Truth(false)
                : is_unordered                         ? reached & entered
                                                       : after | (reached & !is_there);
    });
    return reached;
  }

  const PartialEvaluator& evaluator_;
  Partials frame_;
  bool with_notes_;
};

class Handlers {
 public:
  Handlers(const PartialEvaluator& evaluator, SafeguardState& state, const LoggedStep& step)
      : evaluator_(evaluator), state_(state), frame_(frame_of(step)) {}

  void run(const Handler& handler, Truth happens) {
    run(handler.body, happens & evaluator_.holds(frame_, handler.guard));
  }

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
    const bool depends_on_order = has_no_order(loop) && !is_pointwise(loop.blocks[0], loop);
    const bool has_lost = state_.take_loss();
    bool loses = false;
    for (bool goes_on = true; goes_on; loses |= goes_on) {
      bool is_sure = !depends_on_order;
      for_rounds(evaluator_, frame_, loop, [&](Truth is_there) {
        is_sure = is_sure && is_there.is_true();
        run(loop.blocks[0], happens & is_there & (depends_on_order ? Truth(order_of(loop)) : Truth(true)));
      });
      const bool lost_now = state_.take_loss();
      loses |= lost_now;
      goes_on = lost_now && !is_sure;
      // What was sure is done, and must not be done again.
      if (goes_on) happens = happens & Truth(order_of(loop));
    }
    if (has_lost || loses) state_.note_loss();
  }

  static bool is_own(const std::vector<Expr>& keys, const Statement& loop) {
    return !keys.empty() && keys.front().op == Expr::Op::local && keys.front().index == loop.local.slot;
  }

  /// The one member that `s += x` or `s -= x` is about.
  static const Expr* member_changed_by(const Statement& statement) {
    const Expr& value = statement.value;
    if (value.op != Expr::Op::set_union && value.op != Expr::Op::set_difference) return nullptr;
    const Expr& set = value.args[0];
    const bool is_in_place =
        set.op == Expr::Op::variable && set.index == statement.place.index && same(set.args, statement.place.keys);
    return is_in_place && value.args[1].op == Expr::Op::set_literal && value.args[1].args.size() == 1
               ? value.args[1].args.data()
               : nullptr;
  }

  static void add_written(const Block& block, std::vector<const Statement*>& stores) {
    for (const Statement& statement : block) {
      if (statement.stores()) stores.push_back(&statement);
      for (const Block& inner : statement.blocks) add_written(inner, stores);
    }
  }

  bool reads_others(const Expr& expr, const std::vector<const Statement*>& stores, const Statement& loop) const {
    const auto is_read = [&](const Statement* store) { return store->place.index == expr.index; };
    if (expr.op == Expr::Op::variable && !is_own(expr.args, loop) && std::ranges::any_of(stores, is_read)) return true;
    // In a definition, the slots are others.
    const Statement nowhere{.local = {.slot = -1}};
    bool found =
        expr.op == Expr::Op::call && reads_others(evaluator_.model.definitions[expr.index].body, stores, nowhere);
    for_each_child(expr, [&](const Expr& child) { found = found || reads_others(child, stores, loop); });
    return found;
  }

  bool is_pointwise(const Block& block, const Statement& loop) const {
    std::vector<const Statement*> stores;
    add_written(loop.blocks[0], stores);
    const auto reads = [&](const Expr& expr) { return reads_others(expr, stores, loop); };
    return std::ranges::all_of(block, [&](const Statement& statement) {
      const Expr* member = statement.kind == Statement::Kind::assign && statement.place.keys.empty()
                               ? member_changed_by(statement)
                               : nullptr;
      if (member != nullptr) return is_own({*member}, loop);
      return (!statement.stores() || is_own(statement.place.keys, loop)) && !reads(statement.value) &&
             std::ranges::none_of(statement.place.keys, reads) &&
             std::ranges::all_of(statement.blocks, [&](const Block& inner) { return is_pointwise(inner, loop); });
    });
  }

  void store(const Statement& statement, Truth happens) {
    const Place& place = statement.place;
    const Partials keys = evaluator_.arguments(frame_, place.keys);
    if (statement.kind == Statement::Kind::choose)
      return state_.assign(place, keys, Partial(Unknown{Unknown::Cause::choice, place.index}), happens);
    if (const Expr* member = place.path.empty() ? member_changed_by(statement) : nullptr)
      return state_.set_member(place.index, keys, evaluator_.value(frame_, *member),
                               statement.value.op == Expr::Op::set_union, happens);
    state_.assign(place, keys, evaluator_.value(frame_, statement.value), happens);
  }

  const PartialEvaluator& evaluator_;
  SafeguardState& state_;
  Partials frame_;
};

}  // namespace

Verdict Safeguard::check(const PartialEvaluator& evaluator, const LoggedStep& attempt, bool with_notes) const {
  Checks checks(evaluator, attempt, with_notes);
  const Truth ends = checks.run(evaluator.model.events[attempt.event].check.value().body, true, {});
  if (!ends.is_false()) checks.verdict.rejections.push_back({nullptr, ends});
  return std::move(checks.verdict);
}

void Safeguard::handle(const PartialEvaluator& evaluator, const LoggedStep& step, Truth happens) {
  do {
    state_.take_loss();
    for (const Handler& handler : evaluator.model.events[step.event].safeguard_handlers)
      Handlers(evaluator, state_, step).run(handler, happens);
  } while (happens.unknown && state_.take_loss());
}

}  // namespace orcheck::monitor
