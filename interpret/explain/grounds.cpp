#include "interpret/explain/grounds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "interpret/attempt.hpp"
#include "interpret/explain/history.hpp"
#include "interpret/explain/words.hpp"

namespace orcheck::interpret {
namespace {

constexpr std::size_t most_lines_shown = 3;

std::string at_line(const Location& location) { return location.file ? " at " + line_reference(location) : ""; }

std::string guard_grounds(const View& view, const Proviso& guard) {
  return guard.condition && guard.condition->location.file ? grounds_text(view, guard.frame, *guard.condition) : "";
}

std::string said_text(const View& view, int item) {
  std::vector<const RecordedEvent*> sayings;
  for (const RecordedEvent& recorded : view.trace) {
    if (denotation_of(view, view.model.events[recorded.event], recorded.fields).item() == item) {
      sayings.push_back(&recorded);
    }
  }
  return item_text(view.model, item) + (sayings.empty() ? " has never been said" : " was said " + at_steps(sayings));
}

std::string witness_text(const View& view, const Rule& fact) {
  return query_history(view, fact.guard.frame, *fact.guard.condition);
}

std::string rule_title(const Rule& rule) {
  if (rule.origin == Rule::Origin::holds_when) return "`holds when`" + at_line(rule.guard.location);
  const char* kind = rule.origin == Rule::Origin::inherited ? "inherited rule"
                     : rule.premises.empty()                ? "fact"
                                                            : "rule";
  return fmt::format("the {}{}", kind, at_line(rule.guard.location));
}

std::vector<std::string> literal_texts(const Model& model, Base base, const std::vector<Literal>& literals) {
  std::vector<std::string> texts;
  for (const Literal literal : literals) texts.push_back(literal_text(model, base, literal));
  return texts;
}

std::string step_of_derivation(const View& view, Base base, const Rule& rule) {
  if (rule.origin == Rule::Origin::said) return said_text(view, rule.conclusion.atom);
  const std::string conclusion = literal_text(view.model, base, rule.conclusion);
  if (rule.origin == Rule::Origin::witnessed) return conclusion + " is witnessed: " + witness_text(view, rule);
  std::string text = rule_title(rule) + " gives " + conclusion;
  if (!rule.premises.empty()) text += " from " + listed(literal_texts(view.model, base, rule.premises));
  const bool guarded = rule.guard.condition && rule.guard.condition->op != Expr::Op::constant;
  return guarded ? text + " (" + guard_grounds(view, rule.guard) + ")" : text;
}

void derive(const View& view, Base base, const Closure& closure, Literal literal, std::vector<const Rule*>& told,
            Facts& facts) {
  const Rule* rule = closure.origin(literal);
  if (rule == nullptr || std::ranges::find(told, rule) != told.end()) return;
  told.push_back(rule);
  for (const Literal premise : rule->premises) derive(view, base, closure, premise, told, facts);
  facts.push_back(step_of_derivation(view, base, *rule));
}

/// Why each fact and rule for an atom fails to give it, and so on for the premises that are lacking.
void explain_absence(const View& view, Base base, Literal absent, std::vector<const Rule*>& told, Facts& facts) {
  constexpr std::size_t most_told = 8;
  const Closure& closure = base_of(view, base);
  const std::string name = literal_text(view.model, base, absent);
  bool has_rule = false;
  for (const Rule& rule : view.model.knowledge.rules(base)) {
    if (rule.conclusion != absent) continue;
    has_rule = true;
    if (told.size() == most_told || std::ranges::find(told, &rule) != told.end()) continue;
    told.push_back(&rule);
    if (rule.origin == Rule::Origin::said) {
      const auto speaks = [](const Event& event) { return !event.says.empty(); };
      if (std::ranges::any_of(view.model.events, speaks)) facts.push_back(said_text(view, absent.atom));
    } else if (rule.origin == Rule::Origin::witnessed) {
      facts.push_back(name + " is not witnessed: " + witness_text(view, rule));
    } else if (!holds(view, rule.guard)) {
      facts.push_back(fmt::format("{} does not give {} ({})", rule_title(rule), name, guard_grounds(view, rule.guard)));
    } else {
      const Literal lacking = *std::ranges::find_if(rule.premises, [&](Literal each) { return !closure.has(each); });
      facts.push_back(fmt::format("{} would give {}, but lacks {}", rule_title(rule), name,
                                  literal_text(view.model, base, lacking)));
      explain_absence(view, base, lacking, told, facts);
    }
  }
  if (!has_rule || facts.empty()) facts.push_back("no fact or rule gives " + name);
}

Grounded explain_lines(const View& view, int claim, const std::vector<Proviso>& lines, const std::string& verb) {
  const std::string item = item_text(view.model, view.model.knowledge.claims[claim].item);
  const std::string name = claim_text(view.model, claim);
  const auto applying = std::ranges::find_if(lines, [&](const Proviso& line) { return holds(view, line); });
  if (applying != lines.end()) return {fmt::format("{} {}s {}", item, verb, name), {}, applying->location};

  Grounded grounded{fmt::format("{} does not {} {}", item, verb, name)};
  if (lines.empty()) grounded.facts.push_back(fmt::format("none of its `{}s` lines names that claim", verb));
  for (std::size_t i = 0; i < std::min(lines.size(), most_lines_shown); ++i) {
    grounded.facts.push_back(guard_grounds(view, lines[i]));
  }
  if (!lines.empty()) grounded.location = lines.front().location;
  return grounded;
}

}  // namespace

Facts Grounded::flattened() const {
  Facts all{statement};
  all.insert(all.end(), facts.begin(), facts.end());
  return all;
}

std::string literal_text(const Model& model, Base base, Literal literal) {
  const std::string atom = base == Base::universal ? claim_text(model, literal.atom) : item_text(model, literal.atom);
  return literal.negated ? "`not " + atom + "`" : atom;
}

Facts derivation_of(const View& view, Base base, const Closure& closure, Literal literal) {
  std::vector<const Rule*> told;
  Facts facts;
  derive(view, base, closure, literal, told, facts);
  return facts;
}

Grounded explain_status(const View& view, Base base, int atom) {
  if (atom < 0) return {"an ignored claim has no item"};
  const Closure& closure = base_of(view, base);
  Grounded grounded{fmt::format("{}({}) is {}", name_of(base), literal_text(view.model, base, {atom}),
                                name_of(closure.status(atom)))};
  std::vector<const Rule*> told;
  for (const bool negated : {false, true}) derive(view, base, closure, {atom, negated}, told, grounded.facts);
  if (!told.empty()) {
    grounded.location = told.back()->guard.location;
    return grounded;
  }
  explain_absence(view, base, {atom}, told, grounded.facts);
  if (!told.empty()) grounded.location = told.front()->guard.location;
  return grounded;
}

Grounded explain_assertion(const View& view, int claim) {
  return explain_lines(view, claim, view.model.knowledge.claims[claim].asserted, "assert");
}

Grounded explain_support(const View& view, int claim) {
  return explain_lines(view, claim, view.model.knowledge.claims[claim].supported, "support");
}

Grounded why_unused(const View& view, int claim) {
  const int item = view.model.knowledge.claims[claim].item;
  if (item < 0) return {claim_text(view.model, claim) + " is `ignored`, so no item means it"};
  if (status_in(view, Base::effective, item) != Status::positive) return explain_status(view, Base::effective, item);
  return explain_assertion(view, claim);
}

Grounded why_unsupported(const View& view, int claim) {
  const int item = view.model.knowledge.claims[claim].item;
  if (status_in(view, Base::universal, claim) != Status::positive) return explain_status(view, Base::universal, claim);
  if (status_in(view, Base::source, item) != Status::positive) return explain_status(view, Base::source, item);
  return explain_support(view, claim);
}

Grounded why_unreliable(const View& view, int claim) {
  const bool ignored = view.model.knowledge.claims[claim].item < 0;
  return ignored || is_supported(view, claim) ? why_unused(view, claim) : why_unsupported(view, claim);
}

}  // namespace orcheck::interpret
