#include "interpret/explain/links.hpp"

#include <algorithm>

#include "interpret/explain/cat.hpp"
#include "interpret/explain/history.hpp"
#include "interpret/interpreter.hpp"
#include "interpret/specification.hpp"
#include "model/spelling.hpp"

namespace orcheck::interpret {
namespace {

using Op = Expr::Op;

/// Finds the witnesses and grants on which conditions rest in one state.
class LinkFinder {
 public:
  LinkFinder(const View& view, int last_step) : view_(view), last_step_(last_step) {}

  void clause(const AppliedClause& applied) {
    const Clause& declared = *applied.clause;
    if (applied.is(Clause::Kind::requires_claim)) return claim(declared.subject.index, applied.arguments);
    if (applied.is(Clause::Kind::needs)) return authority(declared.subject.index, applied.arguments);
    Frame frame = applied.frame;
    follow(declared.condition, frame);
  }

  /// Where one part settles a condition, only that part is followed.
  void follow(const Expr& expr, Frame& frame) {
    const auto settles = [&](const Expr& part) {
      const bool by_truth = expr.op == Op::logical_or || expr.op == Op::exists;
      return expr.op != Op::total && holds(view_, frame, part) == by_truth;
    };
    if (expr.binder) {
      const auto rounds =
          std::bind_front(any_round, std::cref(view_), std::ref(frame), std::cref(*expr.binder), expr.collection());
      if (rounds([&] { return settles(expr.args[0]); })) return follow(expr.args[0], frame);
      rounds([&] {
        follow(expr.args[0], frame);
        return links_.size() >= most_shown;
      });
    } else if (expr.op == Op::logical_and || expr.op == Op::logical_or) {
      const auto part = std::ranges::find_if(expr.args, settles);
      part == expr.args.end() ? follow_operands(expr, frame) : follow(*part, frame);
    } else if (expr.op == Op::implies || expr.op == Op::conditional) {
      follow(expr.args[0], frame);
      const std::size_t branch = holds(view_, frame, expr.args[0]) ? 1 : 2;
      if (branch < expr.args.size()) follow(expr.args[branch], frame);
    } else {
      follow_operands(expr, frame);
    }
  }

  /// What was undone comes first, since that is the likelier cause.
  std::vector<Link> finish() {
    std::ranges::stable_sort(links_, {}, &Link::holds);
    links_.resize(std::min(links_.size(), most_shown));
    return std::move(links_);
  }

 private:
  static constexpr std::size_t most_shown = 12;

  void follow_operands(const Expr& expr, Frame& frame) {
    for (const Expr& operand : expr.args) follow(operand, frame);
    const auto arguments = [&] { return evaluate_all(view_, frame, expr.args); };
    if (expr.op == Op::current || expr.op == Op::stale || expr.op == Op::reliable) claim(expr.index, arguments());
    if (expr.op == Op::granted) authority(expr.index, arguments());
    if (expr.op == Op::call) {
      Frame inner = arguments();
      follow(view_.model.definitions[expr.index].body, inner);
    }
  }

  void claim(int index, const Frame& arguments) {
    const Claim& declared = view_.model.claims[index];
    const ClaimStatus status = claim_status(view_, index, arguments);
    add(Link::Kind::witness, applied_text(view_.model, declared.name, declared.params, arguments), status.witness,
        status.invalidation);
  }

  void authority(int index, const Frame& arguments) {
    const Authority& declared = view_.model.authorities[index];
    const GrantStatus status = grant_status(view_, index, arguments);
    add(Link::Kind::grant, applied_text(view_.model, declared.name, declared.params, arguments), status.grant,
        status.revocation);
  }

  void add(Link::Kind kind, std::string subject, const RecordedEvent* start, const RecordedEvent* end) {
    if (start == nullptr) return;
    Link link{kind, std::move(subject), start->step, end != nullptr ? end->step : last_step_, end == nullptr};
    if (std::ranges::find(links_, link) == links_.end()) links_.push_back(std::move(link));
  }

  const View& view_;
  int last_step_;
  std::vector<Link> links_;
};

bool speaks_of(const Story& story, const CatCheck& check) {
  return std::ranges::find(story.remarks, check.location, &Remark::location) != story.remarks.end();
}

std::vector<Link> links_of_attempt(const Attempt& attempt, const Story& story) {
  const Assessment assessment = assess(attempt);
  LinkFinder finder(attempt.now(), static_cast<int>(story.steps.size()));
  for (const AppliedClause& applied : assessment.clauses) finder.clause(applied);
  std::vector<Link> links = finder.finish();
  for (const int check : assessment.broken_checks) {
    if (!speaks_of(story, attempt.now().model.cat.checks[check])) continue;
    // Beside a broken check, the witnesses and grants that are in order only distract.
    std::erase_if(links, [](const Link& link) { return link.holds && link.kind <= Link::Kind::grant; });
    std::ranges::move(edges_of_broken_check(attempt, check), std::back_inserter(links));
  }
  return links;
}

std::vector<Link> links_of_property(const View& view, const Story& story, const Goal& goal) {
  LinkFinder finder(view, static_cast<int>(story.steps.size()));
  Frame frame = story.run.arguments;
  finder.follow(goal.kind == Goal::Kind::progress ? goal.response : goal.condition, frame);
  return finder.finish();
}

}  // namespace

std::vector<Link> links_of(const Model& model, const Story& story, const Goal* goal) {
  const std::vector<Move>& moves = story.run.moves;
  if (moves.empty()) return {};
  State before{story.run.initial};
  for (std::size_t i = 0; i + 1 < moves.size(); ++i) before = take_move(model, before, moves[i]).value().next;
  const Outcome last = take_move(model, before, moves.back()).value();

  if (goal != nullptr && goal->is_property()) return links_of_property(view_of(model, last.next), story, *goal);
  for (int flag = 0; flag < std::ssize(model.cat.flags); ++flag) {
    if (speaks_of(story, model.cat.flags[flag])) return edges_of_flag(view_of(model, last.next), flag);
  }
  const Action& action = model.actions[moves.back().action];
  if (action.kind != Action::Kind::attempt || last.faulty()) return {};
  return links_of_attempt(Attempt(view_of(model, before), action.event, last), story);
}

}  // namespace orcheck::interpret
