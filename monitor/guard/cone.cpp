#include "monitor/guard/cone.hpp"

#include <fmt/format.h>

#include "interpret/fixed.hpp"
#include "model/implicit.hpp"

namespace orcheck::monitor::guard {
namespace {

constexpr const char* keep_a_copy =
    "let the safeguard keep what the tools and events have told it, in variables of its own";

bool reads_result(const LogExpr& expr) {
  return expr.op == LogExpr::Op::result || expr.op == LogExpr::Op::text || std::ranges::any_of(expr.args, reads_result);
}

bool waits_for_result(const Model& model, const LogLine& line) {
  const auto is_read = [](const std::optional<LogExpr>& expr) { return expr && reads_result(*expr); };
  return !line.tools.empty() &&
         (is_read(line.guard) || std::ranges::any_of(line.loops, reads_result) ||
          std::ranges::any_of(std::span(line.fields).first(model.events[line.event].param_count), is_read));
}

/// Goes through all that one verdict, or one handler, depends on.
class Dependencies {
 public:
  /// Without `faults` it takes in all that is evaluated, even where that cannot matter, and refuses nothing.
  Dependencies(const Rules& rules, Cones& cones, int event, std::vector<Diagnostic>* faults)
      : rules_(rules), model_(rules.model), cones_(cones), event_(event), faults_(faults) {}

  void of_verdict() {
    const Event& operation = model_.events[event_];
    if (const LogLine* line = cones_.awaits_result[event_])
      refuse(line->location, "the result of the call, which comes after the verdict",
             "take its parameters from 'arguments'");
    if (operation.check) return void(of_block(operation.check->body, std::nullopt, true));
    for (const Clause& clause : operation.policy) of_clause(clause);
    for (const Saying& line : operation.says) of_saying(line, true);
    if (!operation.says.empty()) of_knowledge();
  }

  void of_handlers() {
    for (const Handler& handler : model_.events[event_].safeguard_handlers) {
      of(handler.guard, false);
      of_block(handler.body, std::nullopt, false);
    }
  }

  std::set<int> events;
  std::set<int> queried;  ///< Those of them that a query matches.

 private:
  std::optional<bool> fixed_truth(const Expr& condition) const {
    return faults_ == nullptr ? std::nullopt : interpret::fixed_truth(model_, condition);
  }

  void refuse(const Location& where, const std::string& what, std::string hint) {
    if (faults_ == nullptr || std::ranges::count(*faults_, where, &Diagnostic::location) > 0) return;
    faults_->push_back(
        {where,
         fmt::format("a guard cannot give the verdict on {}: it depends on {}", model_.events[event_].name, what),
         std::move(hint)});
  }

  void of_clause(const Clause& clause) {
    using enum Clause::Kind;
    const auto has = [&](Clause::Kind kind) {
      return std::ranges::count(model_.events[event_].policy, kind, &Clause::kind) > 0;
    };
    if (clause.kind == allow || (clause.kind == needs && has(authority_ok))) return;
    if (faults_ != nullptr && (clause.kind == writes || clause.kind == permits)) {
      if (has(actuation_ok) || !rules_.may_change_world[event_]) return;
      if (clause.kind == writes && rules_.may_trespass[event_])
        refuse(clause.location, "what the call does to the world",
               "list every place that the operation's block assigns");
      if (clause.kind == permits && fixed_truth(clause.condition) != true)
        refuse(clause.location, "whether the call changes the world",
               "'provided' asks for the same whatever the call changes");
      return;
    }
    for (const Loop& loop : clause.loops) {
      if (loop.over) of(*loop.over, true);
    }
    of(clause.condition, true);
    if ((clause.kind != needs && clause.kind != requires_claim) || fixed_truth(clause.condition) == false) return;
    for (const Expr& argument : clause.subject.args) of(argument, true);
    if (clause.kind == needs) return of_authority(clause.subject.index);
    of_claim(clause.subject.index, true);
  }

  void of_saying(const Saying& line, bool is_at_hand) {
    for (const Loop& loop : line.loops) {
      if (loop.over) of(*loop.over, is_at_hand);
    }
    of(line.guard, is_at_hand);
    for (std::size_t index = 0; line.item && index < line.item->args.size(); ++index)
      of(line.item->args[index], is_at_hand);
  }

  /// With a `variable`, only as far as it bears on that. Gives whether its end can be reached.
  bool of_block(const Block& block, std::optional<int> variable, bool is_at_hand) {
    using enum Statement::Kind;
    for (const Statement& statement : block) {
      if (variable && statement.kind != let && !may_store(statement, *variable)) continue;
      const std::optional<bool> fixed = statement.kind == branch ? fixed_truth(statement.value) : std::nullopt;
      if (statement.kind == choose || statement.kind == either)
        refuse(statement.location, "a free choice", "say which value or branch the safeguard takes");
      of(statement.value, is_at_hand);
      for (const Expr& key : statement.place.keys) of(key, is_at_hand);
      for (const Expr& argument : statement.reason.subject.args) of(argument, is_at_hand);
      bool goes_on = statement.kind != accept && statement.kind != reject && statement.kind != branch;
      for (std::size_t index = 0; index < statement.blocks.size(); ++index) {
        if (!fixed || *fixed == (index == 0)) goes_on |= of_block(statement.blocks[index], variable, is_at_hand);
      }
      if (!goes_on) return false;
    }
    return true;
  }

  bool may_store(const Statement& statement, int variable) const {
    if (statement.stores()) return statement.place.index == variable;
    const auto stores = [&](const Block& block) {
      return std::ranges::any_of(block, [&](const Statement& inner) { return may_store(inner, variable); });
    };
    const std::optional<bool> fixed =
        statement.kind == Statement::Kind::branch ? fixed_truth(statement.value) : std::nullopt;
    return fixed ? stores(statement.blocks[*fixed ? 0 : 1]) : std::ranges::any_of(statement.blocks, stores);
  }

  void of_variable(const Expr& read) {
    const Variable& variable = model_.variables[read.index];
    if (read.index == model_.clock) return;
    if (variable.owner != Owner::safeguard) {
      return refuse(read.location,
                    read.op == Expr::Op::proposed ? fmt::format("what the call would make of {}", variable.name)
                                                  : fmt::format("the world's {}", variable.name),
                    keep_a_copy);
    }
    if (!visited_.insert(&variable).second) return;
    if (!variable.initial)
      refuse(variable.location, fmt::format("the free choice of a first value for {}", variable.name),
             "give it one, such as 'none'");
    for (int event = 0; event < std::ssize(model_.events); ++event) {
      for (const Handler& handler : model_.events[event].safeguard_handlers) {
        const auto stores = [&](const Statement& statement) { return may_store(statement, read.index); };
        if (std::ranges::none_of(handler.body, stores)) continue;
        events.insert(event);
        of(handler.guard, false);
        of_block(handler.body, read.index, false);
      }
    }
  }

  void of_pattern(const Pattern& pattern, bool is_at_hand) {
    for (const Match& match : pattern) {
      events.insert(match.event);
      queried.insert(match.event);
      const auto [entry, is_new] = cones_.match_numbers.try_emplace(&match, cones_.match_numbers.size());
      if (is_new) cones_.matches_of[match.event].push_back({&match, entry->second});
      for (const Test& test : match.tests) of(test.operand, is_at_hand);
    }
  }

  void of_authority(int index) {
    const Authority& authority = model_.authorities[index];
    if (!visited_.insert(&authority).second) return;
    if (authority.granted_when) of(*authority.granted_when, false);
    of_pattern(authority.granted_by, false);
    of_pattern(authority.revoked_by, false);
  }

  void of_claim(int index, bool is_relied_on) {
    const Claim& claim = model_.claims[index];
    of_pattern(claim.witnessed_by, false);
    of_pattern(claim.invalidated_by, false);
    if (!is_relied_on) return;
    if (!claim.instances.empty()) return of_knowledge();
    if (claim.holds_when && !claim.witnessed_by.empty() && visited_.insert(&claim).second) of(*claim.holds_when, false);
  }

  void of_knowledge() {
    if (!visited_.insert(&model_.knowledge).second) return;
    cones_.uses_knowledge = true;
    const auto of_proviso = [&](const Proviso& proviso) {
      if (proviso.condition && visited_.insert(proviso.condition.get()).second) of(*proviso.condition, false);
    };
    for (const std::vector<Rule>& base : model_.knowledge.bases) {
      for (const Rule& rule : base) of_proviso(rule.guard);
    }
    for (const ClaimInstance& claim : model_.knowledge.claims) {
      std::ranges::for_each(claim.asserted, of_proviso);
      std::ranges::for_each(claim.supported, of_proviso);
    }
    for (int event = 0; event < std::ssize(model_.events); ++event) {
      events.insert(event);
      for (const Saying& line : model_.events[event].says) of_saying(line, false);
    }
  }

  /// `is_at_hand` says that its locals start with the fields of the call that is judged.
  void of(const Expr& expr, bool is_at_hand) {
    using enum Expr::Op;
    const Expr::Op op = expr.op;
    if ((op == logical_and || op == logical_or || op == implies) && fixed_truth(expr)) return;
    if (const auto fixed = op == conditional ? fixed_truth(expr.args[0]) : std::nullopt)
      return of(expr.args[*fixed ? 1 : 2], is_at_hand);
    for (const Expr& argument : expr.args) of(argument, is_at_hand);
    of_pattern(expr.pattern, is_at_hand);
    of_pattern(expr.since, is_at_hand);
    const Event& event = model_.events[event_];
    if (op == local && is_at_hand && expr.index >= event.param_count && expr.index < std::ssize(event.fields))
      refuse(expr.location, fmt::format("its result {}, which comes after the verdict", event.fields[expr.index].name),
             "keep the result in a handler, and check the call that uses it");
    if (op == variable || op == proposed) of_variable(expr);
    if (op == context)
      refuse(expr.location, "the context that the orchestrator selects", "pass it as an argument of the call");
    if (op == call && visited_.insert(&model_.definitions[expr.index]).second)
      of(model_.definitions[expr.index].body, false);
    if (op == current || op == stale || op == reliable) of_claim(expr.index, op == reliable);
    if (op == granted) of_authority(expr.index);
    if (op == status || op == diagnosed) of_knowledge();
    for (std::size_t line = 0; op == diagnosed && line < event.says.size(); ++line) of_saying(event.says[line], true);
    for (int any = 0; op == just && any < std::ssize(model_.events); ++any) {
      if (!model_.events[any].is_rejection() || sees_rejections(model_, expr.pattern))
        queried.insert(*events.insert(any).first);
    }
  }

  const Rules& rules_;
  const Model& model_;
  Cones& cones_;
  int event_;
  std::vector<Diagnostic>* faults_;
  std::set<const void*> visited_;
};

}  // namespace

Cones::Cones(const Rules& rules)
    : looks_at(rules.model.events.size()),
      handlers_look_at(looks_at.size()),
      is_kept(looks_at.size()),
      matches_of(looks_at.size()),
      awaits_result(looks_at.size()) {
  if (std::ranges::count(rules.has_rules, true) == 0) {
    throw InputError(
        {}, fmt::format("'{}' has no safeguard that checks anything, so every call would pass", rules.model.path),
        "write a 'check', or a 'policy' and 'safeguard ideal'");
  }
  for (std::size_t index = 0; rules.model.log && index < rules.model.log->lines.size(); ++index) {
    const LogLine& line = rules.model.log->lines[index];
    if (waits_for_result(rules.model, line)) awaits_result[line.event] = &line;
  }
  std::vector<Diagnostic> faults;
  for (int event = 0; event < std::ssize(looks_at); ++event) {
    Dependencies of_verdict(rules, *this, event, &faults);
    Dependencies evaluated(rules, *this, event, nullptr);
    for (Dependencies* each : {&of_verdict, &evaluated}) {
      if (rules.has_rules[event]) each->of_verdict();
    }
    Dependencies of_handlers(rules, *this, event, nullptr);
    of_handlers.of_handlers();
    handlers_look_at[event] = of_handlers.queried;
    evaluated.events.merge(of_handlers.events);
    looks_at[event] = of_verdict.events;
    if (!rules.model.events[event].safeguard_handlers.empty()) is_kept[event] = true;
    for (const int earlier : evaluated.events) is_kept[earlier] = true;
  }
  if (!faults.empty()) throw InputError(std::move(faults));
}

}  // namespace orcheck::monitor::guard
