#include "monitor/checks.hpp"

#include <utility>

#include "monitor/rounds.hpp"

namespace orcheck::monitor {
namespace {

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
      if (statement->kind == reject)
        verdict.rejections.push_back(
            {&*statement, std::exchange(reached, false), latest,
             with_notes_ ? evaluator_.arguments(frame_, statement->reason.subject.args) : Partials()});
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

}  // namespace

Verdict run_checks(const PartialEvaluator& evaluator, const LoggedStep& attempt, bool with_notes) {
  Checks checks(evaluator, attempt, with_notes);
  const Truth ends = checks.run(evaluator.model.events[attempt.event].check.value().body, true, {});
  if (!ends.is_false()) checks.verdict.rejections.push_back({nullptr, ends});
  return std::move(checks.verdict);
}

}  // namespace orcheck::monitor
