#include "interpret/explain/knowledge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "interpret/diagnostics.hpp"
#include "interpret/explain/grounds.hpp"
#include "interpret/state_cache.hpp"
#include "model/spelling.hpp"

namespace orcheck::interpret {
namespace {

/// What a diagnostic says of a claim.
const char* plain_words(Diagnosis diagnosis) {
  switch (diagnosis) {
    case Diagnosis::refuted_assertion: return "it is false";
    case Diagnosis::unsupported_assertion: return "nothing shows it to be true or false";
    case Diagnosis::extrapolation: return "the facts about it conflict, and the source does not settle it";
    case Diagnosis::source_universal_mismatch: return "the facts about it conflict, though the source affirms it";
    case Diagnosis::refuted_source_contradictory_claim: return "the facts about it conflict, and the source denies it";
    case Diagnosis::spurious_support: return "it is true, but the source does not establish it";
    case Diagnosis::source_support_gap: return "it is true, but what the source says does not support it";
    case Diagnosis::refuted_source: return "the source affirms it, and the source is wrong";
    case Diagnosis::stale_source: return "the source was once right about it, and is out of date";
    case Diagnosis::added_hypothesis: return "it rests on a hypothesis that cannot be relied on";
    case Diagnosis::unsupported_use: return "the model does not hold it yet, and would then rely on it without support";
  }
  return "";
}

const char* status_words(Base base, Status status) {
  constexpr std::array of_claim{"true", "false", "both true and false", "not established"};
  constexpr std::array of_item{"affirmed", "denied", "both affirmed and denied", "neither affirmed nor denied"};
  return (base == Base::universal ? of_claim : of_item)[static_cast<std::size_t>(status)];
}

Remark base_remark(const View& view, const std::string& title, Base base, int atom) {
  const Grounded grounded = explain_status(view, base, atom);
  const Status status = status_in(view, base, atom);
  const std::string statement = fmt::format("{}: {} is {} ({}: {})", title, literal_text(view.model, base, {atom}),
                                            status_words(base, status), name_of(base), name_of(status));
  return {because(statement, grounded.facts), grounded.location};
}

Remark remark_of(const Grounded& grounded) { return {because(grounded.statement, grounded.facts), grounded.location}; }

std::string in_context(const Model& model, const std::vector<Value>& context) {
  return context.empty() ? "" : " in " + context_text(model, context);
}

std::string says_text(const Attempt& attempt) {
  const int item = attempt.denotation().item();
  return attempt.operation().name + " says " + (item < 0 ? "nothing" : item_text(attempt.now().model, item));
}

Remark hypothesis_remark(const View& view, int claim) {
  const AddedHypothesis added = *find_added_hypothesis(view, claim);
  const std::string statement = fmt::format("{} follows only by assuming {}, which is not reliable",
                                            claim_text(view.model, claim), claim_text(view.model, added.hypothesis));
  return {because(statement, why_unreliable(view, added.hypothesis).flattened()), added.derivation->location};
}

void explain_use(const Attempt& attempt, int claim, std::vector<Remark>& remarks) {
  const std::vector<Value> context = *find_unsupported_use(attempt, claim);
  const View after = under_context(attempt.after(), context);
  const Model& model = after.model;
  const std::string title = "Once the call is accepted, the model holds" + in_context(model, context);
  remarks.push_back(base_remark(after, title, Base::effective, model.knowledge.claims[claim].item));
  if (is_supported(attempt.now(), claim)) {
    remarks.push_back({because(fmt::format("By then {} has lost its support", claim_text(model, claim)),
                               why_unsupported(after, claim).flattened())});
  }
}

/// The view is that of the attempt, under a context in which the claim has these diagnostics.
void explain_failure(const View& view, int claim, const std::vector<Diagnosis>& found, std::vector<Remark>& remarks) {
  const Attempt& attempt = *view.attempt;
  const bool own_context = *view.context == *attempt.now().context;
  std::string text = says_text(attempt);
  if (!own_context) text += ", and a message must be valid in every context";
  text += fmt::format(". {} cannot be relied on{}:", claim_text(view.model, claim),
                      own_context ? "" : in_context(view.model, *view.context));
  for (const Diagnosis diagnosis : found) {
    text += fmt::format("\n  - {} (`{}`)", plain_words(diagnosis), name_of(diagnosis));
  }
  remarks.push_back({text, attempt.denotation().rows.front().line->location});
  explain_bases(view, claim, remarks);
  for (const Diagnosis diagnosis : found) {
    if (diagnosis == Diagnosis::added_hypothesis) remarks.push_back(hypothesis_remark(view, claim));
    if (diagnosis == Diagnosis::unsupported_use) explain_use(attempt, claim, remarks);
  }
}

std::string why_no_hypothesis(const View& view, int claim) {
  const std::string name = claim_text(view.model, claim);
  if (is_supported(view, claim)) return name + " is supported";
  const Knowledge& knowledge = view.model.knowledge;
  const int item = knowledge.claims[claim].item;
  std::vector<std::string> unreliable;
  bool derived = false;
  for (const Derivation& derivation : knowledge.items[item].derivations) {
    if (derivation.conclusion != claim) continue;
    derived = true;
    for (const int hypothesis : derivation.hypotheses) {
      const std::string text = claim_text(view.model, hypothesis);
      if (!is_reliable(view, hypothesis) && std::ranges::find(unreliable, text) == unreliable.end()) {
        unreliable.push_back(text);
      }
    }
  }
  if (!derived) return fmt::format("{} has no `derives` line for {}", item_text(view.model, item), name);
  if (unreliable.empty()) return fmt::format("every hypothesis of {} is reliable", name);
  return fmt::format("no one unreliable hypothesis ({}) is both needed and enough for the rules to give {}",
                     fmt::join(unreliable, ", "), name);
}

/// Why a diagnostic does not hold of a claim that the message means.
Facts why_not_diagnosed(const View& view, int claim, Diagnosis diagnosis) {
  const int item = view.model.knowledge.claims[claim].item;
  const std::string name = claim_text(view.model, claim);
  const auto status = [&](Base base) {
    return explain_status(view, base, base == Base::universal ? claim : item).statement;
  };
  if (diagnosis == Diagnosis::unsupported_use) {
    if (status_in(view, Base::effective, item) == Status::positive) return {status(Base::effective) + " already"};
    if (is_supported(view.attempt->after(), claim)) return {name + " would be supported once the call is accepted"};
    return {"in no context would the model use " + name + " once the call is accepted"};
  }
  if (!is_used(view, claim)) return {"the call does not use " + name + ": " + why_unused(view, claim).statement};
  if (diagnosis == Diagnosis::added_hypothesis) return {why_no_hypothesis(view, claim)};

  const bool true_now = status_in(view, Base::universal, claim) == Status::positive;
  const bool affirmed = status_in(view, Base::source, item) == Status::positive;
  if (diagnosis == Diagnosis::stale_source && !true_now && affirmed) {
    return {
        fmt::format("in no earlier state was {} a source fact while {} was true", item_text(view.model, item), name)};
  }
  if (diagnosis == Diagnosis::source_support_gap && true_now && affirmed) {
    return {explain_support(view, claim).statement};
  }
  const std::string meaning = fmt::format("`{}` means that {}", name_of(diagnosis), plain_words(diagnosis));
  if (diagnosis == Diagnosis::refuted_assertion || diagnosis == Diagnosis::unsupported_assertion) {
    return {meaning + ", but " + status(Base::universal)};
  }
  return {meaning + ", but " + status(Base::universal) + " and " + status(Base::source)};
}

}  // namespace

void explain_bases(const View& view, int claim, std::vector<Remark>& remarks) {
  const int item = view.model.knowledge.claims[claim].item;
  remarks.push_back(base_remark(view, "What is so", Base::universal, claim));
  if (item < 0) return;
  remarks.push_back(base_remark(view, "What the source says", Base::source, item));
  if (!item_supports(view, claim)) remarks.push_back(remark_of(explain_support(view, claim)));
  remarks.push_back(base_remark(view, "What the model took it to say", Base::effective, item));
  if (!item_asserts(view, claim)) remarks.push_back(remark_of(explain_assertion(view, claim)));
}

const char* kind_of_unreliability(const View& view, int claim) {
  const int item = view.model.knowledge.claims[claim].item;
  if (item < 0) return "it is `ignored`, so no item means it";
  switch (status_in(view, Base::universal, claim)) {
    case Status::negative: return plain_words(Diagnosis::refuted_assertion);
    case Status::neither: return plain_words(Diagnosis::unsupported_assertion);
    case Status::both: return "the facts about it conflict";
    case Status::positive: break;
  }
  if (status_in(view, Base::source, item) != Status::positive) return plain_words(Diagnosis::spurious_support);
  if (!item_supports(view, claim)) return plain_words(Diagnosis::source_support_gap);
  return "it is true and supported, but the model does not take the source to say it";
}

void explain_invalid(const Attempt& attempt, std::vector<Remark>& remarks) {
  if (!attempt.denotation().defined) return explain_denotation(attempt, remarks);
  const auto has_diagnostics = [](const View& view) { return !diagnostics_of(view).empty(); };
  const std::vector<Value> context =
      has_diagnostics(attempt.now()) ? *attempt.now().context : *find_context(attempt.now(), has_diagnostics);
  const View view = under_context(attempt.now(), context);
  // The claims of one item share their source and their effective status, so one of them tells the story.
  const std::vector<Diagnosed> all = diagnostics_of(view);
  std::vector<Diagnosis> of_first;
  std::vector<std::string> others;
  for (const auto& [claim, diagnosis] : all) {
    if (claim == all.front().claim) {
      of_first.push_back(diagnosis);
    } else {
      others.push_back(fmt::format("{} as `{}`", claim_text(view.model, claim), name_of(diagnosis)));
    }
  }
  explain_failure(view, all.front().claim, of_first, remarks);
  if (!others.empty()) remarks.push_back({"The message also fails for " + listed(others) + "."});
}

void explain_denotation(const Attempt& attempt, std::vector<Remark>& remarks) {
  constexpr std::size_t most_shown = 6;
  const View& view = attempt.now();
  const Event& operation = attempt.operation();
  const std::vector<Denotation::Row>& rows = attempt.denotation().rows;
  remarks.push_back({fmt::format("Exactly one `says` line of {} must apply, but {}.", operation.name,
                                 rows.empty() ? "none does" : std::to_string(rows.size()) + " do")});
  for (std::size_t i = 0; i < std::min(rows.size(), most_shown); ++i) {
    const auto& [line, frame, item] = rows[i];
    std::string statement = "It says " + (item < 0 ? "nothing" : item_text(view.model, item));
    if (!line->loops.empty())
      statement += " for " + listed(bindings_text(view.model, variables_of(line->loops), frame));
    remarks.push_back({because(statement, facts_about(view, frame, line->guard)), line->location});
  }
  for (std::size_t i = 0; rows.empty() && i < std::min(operation.says.size(), most_shown); ++i) {
    const Saying& line = operation.says[i];
    remarks.push_back({line.loops.empty() ? verdict_sentence("", gather_evidence(view, attempt.fields(), line.guard))
                                          : quoted(line.guard.location) + " is false for every value of its `for`.",
                       line.location});
  }
}

Facts diagnosis_facts(const View& view, int declared, const std::vector<Value>& arguments, Diagnosis diagnosis) {
  const Attempt& attempt = *view.attempt;
  if (!attempt.denotation().defined) return {"the denotation of the message is undefined, so nothing is said"};
  const int item = attempt.denotation().item();
  if (item < 0) return {says_text(attempt)};
  const Claim& named = view.model.claims[declared];
  const std::string name = applied_text(view.model, named.name, named.params, arguments);
  const std::optional<int> claim = find_claim(view.model, declared, arguments);
  if (!claim || view.model.knowledge.claims[*claim].item != item) {
    return {says_text(attempt) + ", which does not mean " + name};
  }
  if (!is_diagnosed(view, *claim, diagnosis)) return why_not_diagnosed(view, *claim, diagnosis);
  return {fmt::format("the message asserts {}, but {}", name, plain_words(diagnosis))};
}

std::string why_valid(const Attempt& attempt) {
  if (attempt.denotation().item() < 0) return says_text(attempt) + ", so its message is valid";
  const bool has_contexts = !attempt.now().model.context.empty();
  return says_text(attempt) + ", of which no diagnostic holds" + (has_contexts ? " in any context" : "");
}

void explain_abstraction(const View& view, std::vector<Remark>& remarks) {
  const Model& model = view.model;
  const Abstraction sides = abstraction_in(view);
  const auto is_backed = [&](Literal literal) { return std::ranges::count(sides.unbacked, literal) == 0; };
  // The first to go wrong: facts are always backed, so the others all follow from one whose premises are.
  const Literal first = *std::ranges::find_if(sides.unbacked, [&](Literal literal) {
    return std::ranges::all_of(sides.items.origin(literal)->premises, is_backed);
  });
  const Rule& rule = *sides.items.origin(first);
  remarks.push_back({because("The source concludes " + literal_text(model, Base::source, first),
                             derivation_of(view, Base::source, sides.items, first)),
                     rule.guard.location});
  remarks.push_back(
      {fmt::format("Yet from the claims that the source facts mean, the universal rules give nothing "
                   "that {} stands for.",
                   literal_text(model, Base::source, first))});
  for (const Literal premise : rule.premises) {
    const ItemInstance& item = model.knowledge.items[premise.atom];
    std::vector<std::string> given;
    std::vector<std::string> lacking;
    for (const int claim : item.claims) {
      const Literal meant{claim, premise.negated};
      (sides.claims.has(meant) ? given : lacking).push_back(literal_text(model, Base::universal, meant));
    }
    if (lacking.empty()) continue;
    remarks.push_back({fmt::format("{} forgets a distinction: the rules give {}, but not {}.",
                                   item_text(model, premise.atom), listed(given), listed(lacking)),
                       model.items[item.item].location, model.items[item.item].doc});
  }
}

}  // namespace orcheck::interpret
