#include "encode/subgoals.hpp"

#include <algorithm>

namespace orcheck::encode {
namespace {

using Op = Expr::Op;

constexpr std::int64_t few_values = 256;

std::optional<Site::Role> role_in(Goal::Kind obligation) {
  using enum Goal::Kind;
  if (obligation == accept_soundness) return Site::Role::certificate;
  if (obligation == acceptance_adequacy || obligation == enforcement) return Site::Role::allowance;
  if (obligation == reject_soundness || obligation == completeness) return Site::Role::verdict;
  if (obligation == interface) return Site::Role::records;
  if (obligation == conformance) return Site::Role::ensures;
  return std::nullopt;
}

bool reads_trace(const Model& model, const Expr& expr) {
  constexpr std::array queries{Op::seen, Op::count, Op::sum, Op::last, Op::current, Op::stale, Op::granted};
  bool reads = std::ranges::count(queries, expr.op) > 0 ||
               (expr.op == Op::call && reads_trace(model, model.definitions[expr.index].body));
  for_each_child(expr, [&](const Expr& child) { reads = reads || reads_trace(model, child); });
  return reads;
}

}  // namespace

std::vector<Subgoal> subgoals_of(Terms& terms, const Goal& goal, int number, const EncodedAction& action, Term taken,
                                 const std::vector<Location>& excepted) {
  const auto broken = action.breaks.find(goal.kind);
  if (broken == action.breaks.end()) return {};
  const bool by_reaching =
      goal.kind == Goal::Kind::accepted || goal.kind == Goal::Kind::rejected || goal.kind == Goal::Kind::completeness;
  const Location& only = goal.only_at.clause;
  std::vector<Subgoal> sites;
  for (const Site& site : action.sites) {
    const Term fails = by_reaching ? site.reached : site.fails;
    const bool counts =
        only.file ? site.location == only && (site.role != Site::Role::replaced || goal.kind == Goal::Kind::taken)
                  : site.role == role_in(goal.kind);
    if (fails == false_term || !counts) continue;
    auto same = std::ranges::find(sites, site.location, &Subgoal::site);
    if (same == sites.end()) same = sites.insert(same, {number, site.location});
    same->condition = terms.or_of(same->condition, fails);
  }
  if (!only.file) {
    // The last takes whatever the others leave, so nothing depends on the sites being complete.
    if (sites.empty() || !excepted.empty()) sites.push_back({number});
    std::vector<Term> others;
    for (const Subgoal& site : std::span(sites).first(sites.size() - 1)) others.push_back(site.condition);
    sites.back().condition = !terms.any(others);
  }
  std::erase_if(sites, [&](const Subgoal& site) { return std::ranges::count(excepted, site.site) > 0; });
  for (Subgoal& site : sites)
    site.condition = terms.all({taken, action.guard, broken->second, site.condition,
                                goal.skips_faulty_steps ? !action.effects.faulty : true_term});
  std::erase_if(sites, [](const Subgoal& site) { return site.condition == false_term; });
  return sites;
}

Term skolemised(ExpressionEncoder& encoder, const Goal& goal) {
  EncodingContext& ctx = encoder.ctx();
  std::vector<Local> variables;
  Int values = 1;
  const Expr* body = &goal.condition;
  for (; body->op == (goal.kind == Goal::Kind::invariant ? Op::forall : Op::exists) && body->collection() == nullptr;
       body = &body->args.front()) {
    const Type& type = variables.emplace_back(body->binder.value_or(Local{})).type;
    if (type.kind == Type::Kind::integer || !type.is_scalar()) values = values * type.value_count();
  }
  if (!ctx.options.freezes || values <= few_values || !reads_trace(ctx.model, *body))
    return encoder.term(goal.condition);
  for (const Local& variable : variables)
    encoder.local(variable.slot) = ctx.monitors.add_frozen(variable.type, goal.location);
  return encoder.term(*body);
}

}  // namespace orcheck::encode
