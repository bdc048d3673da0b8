#include "interpret/explain/evidence.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "interpret/explain/grounds.hpp"
#include "interpret/explain/history.hpp"
#include "interpret/explain/knowledge.hpp"
#include "interpret/interpreter.hpp"
#include "model/spelling.hpp"
#include "support/letters.hpp"

namespace orcheck::interpret {
namespace {

using Op = Expr::Op;

/// Whether the source has this name as a word of its own.
bool mentions(const Location& location, const std::string& name) {
  const std::string_view text = location.text();
  const auto in_word = [&](std::size_t at) { return at < text.size() && is_word_part(text[at]); };
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    if ((at == 0 || !in_word(at - 1)) && !in_word(at + name.size())) return true;
  }
  return false;
}

/// The part of a condition that alone gives it its value, if there is one. For a binder, the frame keeps the witness.
const Expr* decisive_part(const View& view, Frame& frame, const Expr& expr, bool value) {
  const auto has_value = [&](const Expr& part) { return holds(view, frame, part) == value; };
  if (expr.op == (value ? Op::logical_or : Op::logical_and)) return &*std::ranges::find_if(expr.args, has_value);
  if (expr.op == (value ? Op::exists : Op::forall)) {
    any_round(view, frame, *expr.binder, expr.collection(), [&] { return has_value(expr.args[0]); });
    return &expr.args[0];
  }
  return nullptr;
}

void add_once(Facts& facts, std::string fact) {
  if (std::ranges::find(facts, fact) == facts.end()) facts.push_back(std::move(fact));
}

/// The facts that do no more than repeat that a condition has this value.
void add_restated(const Expr& expr, bool value, Facts& restated) {
  if (!expr.location.file) return;
  restated.push_back(fmt::format("{} is {}", expr.location.text(), value));
  if (expr.op == Op::logical_not) add_restated(expr.args[0], !value, restated);
  if (expr.op == (value ? Op::logical_and : Op::logical_or)) {
    for (const Expr& part : expr.args) add_restated(part, value, restated);
  }
  if (expr.op == Op::compare && expr.compare == (value ? Compare::equal : Compare::not_equal) &&
      expr.args[0].location.file && expr.args[1].location.file) {
    restated.push_back(fmt::format("{} is {}", expr.args[0].location.text(), expr.args[1].location.text()));
  }
}

struct Collected {
  Facts facts;
  /// Since the last premise: the constants, and whether there was any other cause. They are told only if there was
  /// none.
  Facts constants;
  bool has_cause = false;

  Facts finish() {
    if (!has_cause) facts.insert(facts.end(), constants.begin(), constants.end());
    return std::move(facts);
  }
};

class Collector {
 public:
  Collector(const View& view, Frame frame, Collected& collected)
      : view_(view), frame_(std::move(frame)), collected_(collected) {}

  /// Follows the parts that settle a condition, and notes the grounds of the branches and premises on the way.
  Evidence descend(const Expr& condition) {
    Evidence evidence{is_true(condition), &condition};
    for (;;) {
      const Expr& expr = *evidence.decisive;
      const Expr* part = decisive_part(view_, frame_, expr, evidence.value);
      if (part != nullptr && expr.binder) {
        evidence.bindings.push_back(name_binder(*expr.binder));
      } else if (expr.op == Op::implies && !evidence.value && expr.args[1].op != Op::constant) {
        collect(expr.args[0]);
        evidence.premises.push_back(quoted(expr.args[0].location));
        add_restated(expr.args[0], true, evidence.restated);
        collected_.constants.clear();
        collected_.has_cause = false;
        part = &expr.args[1];
      } else if (expr.op == Op::conditional && chosen_branch(expr).op != Op::constant) {
        collect(expr.args[0]);
        part = &chosen_branch(expr);
      }
      if (part == nullptr) return evidence;
      evidence.decisive = part;
    }
  }

  void collect(const Expr& expr) {
    switch (expr.op) {
      case Op::constant: return constant(expr);
      case Op::local: return local(expr);
      case Op::variable:
      case Op::proposed:
        collect_computed(expr.args);
        return add(fmt::format("{} {} {}", place(expr), expr.op == Op::variable ? "is" : "would be", text(expr)));
      case Op::call: return call(expr);
      case Op::logical_and:
      case Op::logical_or:
        if (const Expr* part = decisive_part(view_, frame_, expr, is_true(expr))) return collect(*part);
        return collect_each(expr.args);
      case Op::implies:
        if (!is_true(expr.args[0])) return collect(expr.args[0]);
        return is_true(expr.args[1]) ? collect(expr.args[1]) : collect_each(expr.args);
      case Op::conditional: collect(expr.args[0]); return collect(chosen_branch(expr));
      case Op::forall:
      case Op::exists:
      case Op::total: return over_binder(expr);
      case Op::compare: return comparison(expr);
      case Op::seen:
      case Op::count:
      case Op::sum:
      case Op::last:
      case Op::just: return query(expr);
      case Op::current:
      case Op::stale: collect_computed(expr.args); return add(claim_history(view_, expr.index, arguments(expr)));
      case Op::reliable: return reliable(expr);
      case Op::status:
        collect_computed(expr.args);
        return add_each(explain_status(view_, expr.base, atom_of(view_.model, expr, arguments(expr))).flattened());
      case Op::diagnosed:
        collect_computed(expr.args);
        return add_each(diagnosis_facts(view_, expr.index, arguments(expr), expr.diagnosis));
      case Op::context: return add(view_.model.context[expr.index].name + " is " + text(expr));
      case Op::granted: collect_computed(expr.args); return add(authority_history(view_, expr.index, arguments(expr)));
      case Op::enabled: return enabled(expr);
      case Op::field: return field(expr);
      case Op::set_intersection:
      case Op::record:
      case Op::list_literal:
      case Op::concatenation:
      case Op::first:
      case Op::rest:
      case Op::logical_not:
      case Op::iff:
      case Op::negate:
      case Op::add:
      case Op::subtract:
      case Op::multiply:
      case Op::divide:
      case Op::modulo:
      case Op::min:
      case Op::max:
      case Op::set_literal:
      case Op::set_union:
      case Op::set_difference:
      case Op::size:
      case Op::rejected: return collect_each(expr.args);
    }
  }

 private:
  bool is_true(const Expr& expr) { return holds(view_, frame_, expr); }
  std::vector<Value> arguments(const Expr& expr) { return evaluate_all(view_, frame_, expr.args); }
  std::string text(const Expr& expr) { return value_text(view_.model, expr.type, evaluate(view_, frame_, expr)); }
  std::string place(const Expr& expr) {
    return place_text(view_.model, view_.model.variables[expr.index], arguments(expr));
  }
  const Expr& chosen_branch(const Expr& conditional) { return conditional.args[is_true(conditional.args[0]) ? 1 : 2]; }

  void add(std::string fact) {
    collected_.has_cause = true;
    add_once(collected_.facts, std::move(fact));
  }

  void add_each(const Facts& facts) {
    for (const std::string& fact : facts) add(fact);
  }

  void collect_each(const std::vector<Expr>& exprs) {
    for (const Expr& expr : exprs) collect(expr);
  }

  /// For an operand whose value shows in another fact: only where that value came from is left to say.
  void collect_computed(const Expr& expr) {
    if (expr.op != Op::local && expr.op != Op::constant) collect(expr);
  }

  void collect_computed(const std::vector<Expr>& exprs) {
    for (const Expr& expr : exprs) collect_computed(expr);
  }

  std::string name_binder(const Local& binder) {
    named_slots_.push_back(binder.slot);
    return bindings_text(view_.model, {binder}, frame_).front();
  }

  /// Constants are folded in, but their source still names them.
  void constant(const Expr& expr) {
    if (!expr.location.file) return;
    for (const Constant& declared : view_.model.constants) {
      if (mentions(expr.location, declared.name)) {
        add_once(collected_.constants, declared.name + " is " + value_text(view_.model, declared.type, declared.value));
      }
    }
  }

  void local(const Expr& expr) {
    if (!expr.location.file || std::ranges::find(named_slots_, expr.index) != named_slots_.end()) return;
    add(fmt::format("{} is {}", expr.location.text(), text(expr)));
  }

  /// One field says more than the whole of a large record.
  void field(const Expr& expr) {
    const Expr* whole = &expr;
    FieldPath path;
    for (; whole->op == Op::field; whole = &whole->args.front()) path.insert(path.begin(), whole->index);
    if (whole->op != Op::local && whole->op != Op::variable) return collect(*whole);
    collect_computed(whole->args);
    const std::string name = whole->op == Op::local ? std::string(whole->location.text()) : place(*whole);
    add(fmt::format("{}{} is {}", name, path_text(whole->type, path), text(expr)));
  }

  void call(const Expr& expr) {
    collect_computed(expr.args);
    const Definition& definition = view_.model.definitions[expr.index];
    const std::vector<Value> values = arguments(expr);
    add(applied_text(view_.model, definition.name, definition.params, values) + " is " + text(expr));
    Collector inner(view_, values, collected_);
    for (const Local& param : definition.params) inner.named_slots_.push_back(param.slot);
    inner.collect(definition.body);
  }

  void over_binder(const Expr& expr) {
    constexpr int most_shown = 4;
    const Local& binder = *expr.binder;
    if (expr.op != Op::total && decisive_part(view_, frame_, expr, is_true(expr)) != nullptr) {
      const std::string binding = name_binder(binder);
      add(fmt::format("{} is {} for {}", quoted(expr.args[0].location), text(expr.args[0]), binding));
      collect(expr.args[0]);
    } else {
      named_slots_.push_back(binder.slot);
      int terms = 0;
      if (expr.collection() != nullptr) collect(*expr.collection());
      any_round(view_, frame_, binder, expr.collection(), [&] {
        if ((expr.op != Op::total || is_true(expr.args[0])) && ++terms <= most_shown) collect(expr.args[0]);
        return false;
      });
      if (terms > most_shown) {
        add(fmt::format("and so on, for {} of {}", counted(terms - most_shown, "more value"), binder.name));
      }
    }
    named_slots_.pop_back();
  }

  void comparison(const Expr& expr) {
    const Expr& set = expr.args[1];
    if (is_membership(expr.compare) && set.op == Op::variable) {
      collect_computed(expr.args[0]);
      collect_computed(set.args);
      const bool member = is_true(expr) == (expr.compare == Compare::in);
      return add(fmt::format("{} is {} {}", text(expr.args[0]), member ? "in" : "not in", place(set)));
    }
    for (const Expr& side : expr.args) {
      collect(side);
      const bool arithmetic = side.op >= Op::add && side.op <= Op::max;
      if (arithmetic || side.op == Op::total || side.op == Op::size) add(quoted(side.location) + " is " + text(side));
    }
  }

  void query(const Expr& expr) {
    // The default of a `last` is told with the history.
    for_each_child(expr, [&](const Expr& child) {
      if (&child != expr.args.data()) collect_computed(child);
    });
    add(query_history(view_, frame_, expr));
  }

  void reliable(const Expr& expr) {
    collect_computed(expr.args);
    add(claim_history(view_, expr.index, arguments(expr), true));
    const std::optional<int> claim = find_claim(view_.model, expr.index, arguments(expr));
    if (claim && !is_true(expr)) add_each(why_unreliable(view_, *claim).flattened());
  }

  void enabled(const Expr& expr) {
    for (const int index : expr.actions) {
      const Action& action = view_.model.actions[index];
      if (const auto found = find_arguments(view_, action, {})) {
        return add(step_text(view_.model, action, *found) + " is enabled");
      }
    }
    for (const int index : expr.actions) add(why_disabled(view_, view_.model.actions[index]));
  }

  const View& view_;
  Frame frame_;
  Collected& collected_;
  std::vector<int> named_slots_;  ///< Locals whose values need no fact of their own.
};

}  // namespace

Evidence gather_evidence(const View& view, Frame frame, const Expr& condition) {
  Collected collected;
  Collector collector(view, std::move(frame), collected);
  Evidence evidence = collector.descend(condition);
  collector.collect(*evidence.decisive);
  evidence.facts = collected.finish();
  add_restated(*evidence.decisive, evidence.value, evidence.restated);
  return evidence;
}

Facts facts_about(const View& view, Frame frame, const Expr& expr) {
  Collected collected;
  Collector(view, std::move(frame), collected).collect(expr);
  return collected.finish();
}

std::string because(const std::string& statement, const Facts& facts) {
  constexpr std::size_t line_width = 116;
  constexpr std::size_t most_shown = 16;
  if (facts.empty()) return statement + ".";
  std::string sentence = statement + ", because " + listed(facts) + ".";
  if (sentence.size() <= line_width && facts.size() <= 3) return sentence;
  sentence = statement + ", because";
  for (std::size_t i = 0; i < std::min(facts.size(), most_shown); ++i) sentence += "\n  - " + facts[i];
  if (facts.size() > most_shown) sentence += "\n  - and " + counted(facts.size() - most_shown, "more fact");
  return sentence;
}

std::string verdict_sentence(const std::string& lead, const Evidence& evidence) {
  const std::string bindings = evidence.bindings.empty() ? "" : " for " + listed(evidence.bindings);
  const std::string source = quoted(evidence.decisive->location);
  const std::string verdict = evidence.value ? " is true" : " is false";
  Facts facts = evidence.facts;
  for (const std::string& repetition : evidence.restated) std::erase(facts, repetition);
  const char* verb = evidence.premises.size() == 1 ? " is true but " : " are true but ";
  const std::string premises = evidence.premises.empty() ? "" : listed(evidence.premises) + verb;
  return because(lead + premises + source + verdict + bindings, facts);
}

}  // namespace orcheck::interpret
