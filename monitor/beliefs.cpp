#include "monitor/beliefs.hpp"

#include <utility>

#include "interpret/bases.hpp"
#include "interpret/interpreter.hpp"
#include "model/spelling.hpp"

namespace orcheck::monitor {
namespace {

std::size_t position(Literal literal) { return 2 * literal.atom + (literal.negated ? 1 : 0); }

Truth holds(const PartialEvaluator& evaluator, const Proviso& proviso) {
  Partials frame(proviso.frame.begin(), proviso.frame.end());
  return proviso.condition ? evaluator.holds(frame, *proviso.condition) : true;
}

Truth any_holds(const PartialEvaluator& evaluator, const std::vector<Proviso>& provisos) {
  Truth any;
  for (const Proviso& proviso : provisos) any = any | holds(evaluator, proviso);
  return any;
}

Truth under_some_context(PartialEvaluator evaluator, const std::function<Truth(const PartialEvaluator&)>& ask) {
  const std::vector<Local>& entries = evaluator.model.context;
  std::vector<Value> context(entries.size());
  evaluator.context = &context;
  Truth some;
  const std::function<bool(std::size_t)> extend = [&](std::size_t next) {
    if (next == entries.size()) return (some = some | ask(evaluator)).is_true();
    return interpret::any_value(entries[next].type, [&](const Value& value) {
      context[next] = value;
      return extend(next + 1);
    });
  };
  extend(0);
  return some;
}

}  // namespace

Beliefs::Beliefs(const Model& model)
    : memory{std::vector<Truth>(model.knowledge.items.size()), std::vector<Truth>(model.knowledge.claims.size())},
      model_(model),
      knowledge_(model.knowledge),
      has_messages_(std::ranges::any_of(model.events, [](const Event& event) { return !event.says.empty(); })) {}

Beliefs::Message Beliefs::message_of(const PartialEvaluator& evaluator, const LoggedStep& step) const {
  const Event& operation = model_.events[step.event];
  if (operation.says.empty()) return {};
  Partials frame = frame_of(step);
  Message message;
  Truth some;
  Truth several;
  const auto apply = [&](const Saying& line, Truth is_there) {
    const Truth applies = evaluator.holds(frame, line.guard) & is_there;
    several = several | (some & applies);
    some = some | applies;
    if (applies.is_false() || !line.item) return;
    const Partials args = evaluator.arguments(frame, line.item->args);
    const Unknown unknown = evaluator.outgrown() ? evaluator.outgrown()
                            : is_there.unknown   ? is_there.unknown
                                                 : first_unknown(args);
    const auto add = [&](int item, Truth is_said) { message.items[item] = message.items[item] | is_said; };
    if (!unknown)
      return add(interpret::find_item(model_, line.item->is_item, line.item->index, values_of(args)), applies);
    for (int item = 0; item < std::ssize(memory.said); ++item) add(item, Truth(unknown));
  };
  for (const Saying& line : operation.says)
    evaluator.for_all(frame, line.loops, [&](Truth is_there) { apply(line, is_there); });
  message.defined = some & !several;
  for (auto& [item, is_said] : message.items) is_said = is_said & message.defined;
  return message;
}

/// Notes which claims are true and have a source now, for `stale_source`. The world may change unseen, so the present
/// state stands for some earlier ones too.
void Beliefs::remember(const PartialEvaluator& evaluator) {
  bases_.clear();
  if (!has_messages_ || knowledge_.claims.empty()) return;
  const Literals source = facts(evaluator, Base::source);
  for (int claim = 0; claim < std::ssize(knowledge_.claims); ++claim) {
    const int item = knowledge_.claims[claim].item;
    if (item < 0) continue;
    memory.once_sourced[claim] =
        memory.once_sourced[claim] |
        (source[position({item})] & has_status(evaluator, Base::universal, claim, Status::positive));
  }
}

void Beliefs::record(const PartialEvaluator& evaluator, const LoggedStep& step) {
  for (const auto& [item, is_said] : message_of(evaluator, step).items)
    memory.said[item] = memory.said[item] | (is_said & happened(step));
  remember(evaluator);
}

void Beliefs::attend(const PartialEvaluator& evaluator, const LoggedStep& step) {
  if (!std::exchange(memory.has_begun, true)) remember(evaluator);
  bases_.clear();
  message_ = message_of(evaluator, step);
}

Beliefs::Literals Beliefs::facts(const PartialEvaluator& evaluator, Base base) const {
  Literals literals(2 * (base == Base::universal ? knowledge_.claims.size() : knowledge_.items.size()));
  for (const Rule& rule : knowledge_.rules(base)) {
    if (!rule.premises.empty()) continue;
    Truth& held = literals[position(rule.conclusion)];
    held =
        held | (rule.origin == Rule::Origin::said ? memory.said[rule.conclusion.atom] : holds(evaluator, rule.guard));
  }
  return literals;
}

Beliefs::Literals Beliefs::closed(const PartialEvaluator& evaluator, Base base, Literals literals) const {
  for (bool grew = true; std::exchange(grew, false);) {
    for (const Rule& rule : knowledge_.rules(base)) {
      Truth& held = literals[position(rule.conclusion)];
      Truth follows = !rule.premises.empty() && !held.is_true();
      for (const Literal premise : rule.premises) follows = follows & literals[position(premise)];
      if (!follows.is_false()) follows = follows & holds(evaluator, rule.guard);
      if (follows.is_true() || (follows.unknown && held.is_false())) {
        held = follows;
        grew = true;
      }
    }
  }
  return literals;
}

Truth Beliefs::has_status(const PartialEvaluator& evaluator, Base base, int atom, Status status) {
  if (const Unknown unknown = evaluator.outgrown()) return Truth(unknown);
  if (atom < 0) return status == Status::neither;
  const std::pair key(
      base, base == Base::effective && evaluator.context != nullptr ? *evaluator.context : interpret::Frame{});
  auto known = bases_.find(key);
  if (known == bases_.end()) known = bases_.emplace(key, closed(evaluator, base, facts(evaluator, base))).first;
  const Truth affirmed = known->second[position({atom, false})];
  const Truth denied = known->second[position({atom, true})];
  return (status == Status::positive || status == Status::both ? affirmed : !affirmed) &
         (status == Status::negative || status == Status::both ? denied : !denied);
}

Truth Beliefs::is_used(const PartialEvaluator& evaluator, int claim) {
  const ClaimInstance& about = knowledge_.claims[claim];
  return has_status(evaluator, Base::effective, about.item, Status::positive) & any_holds(evaluator, about.asserted);
}

Truth Beliefs::is_supported(const PartialEvaluator& evaluator, int claim) {
  const ClaimInstance& about = knowledge_.claims[claim];
  return has_status(evaluator, Base::universal, claim, Status::positive) &
         has_status(evaluator, Base::source, about.item, Status::positive) & any_holds(evaluator, about.supported);
}

Truth Beliefs::reliable(const PartialEvaluator& evaluator, int declared_claim, const Partials& arguments) {
  if (const Unknown unknown = evaluator.outgrown() ? evaluator.outgrown() : first_unknown(arguments))
    return Truth(unknown);
  const int claim = interpret::find_claim(model_, declared_claim, values_of(arguments)).value();
  return is_used(evaluator, claim) & is_supported(evaluator, claim);
}

Partial Beliefs::answer(const PartialEvaluator& evaluator, const Expr& query, const Partials& arguments) {
  if (const Unknown unknown = evaluator.outgrown() ? evaluator.outgrown() : first_unknown(arguments))
    return Partial(unknown);
  if (query.op == Expr::Op::diagnosed) {
    const std::optional<int> claim = interpret::find_claim(model_, query.index, values_of(arguments));
    return Partial(claim ? is_diagnosed(evaluator, *claim, query.diagnosis) : false);
  }
  const int atom = interpret::atom_of(model_, query, values_of(arguments));
  Unknown unknown;
  for (const Status status : {Status::positive, Status::negative, Status::both, Status::neither}) {
    const Truth has_it = has_status(evaluator, query.base, atom, status);
    if (has_it.is_true()) return Partial(Value{static_cast<int>(status)});
    if (has_it.unknown) unknown = has_it.unknown;
  }
  return Partial(unknown);
}

Truth Beliefs::adds_hypothesis(const PartialEvaluator& evaluator, int claim) {
  Literals reliable(2 * knowledge_.claims.size());
  for (int each = 0; each < std::ssize(knowledge_.claims); ++each)
    reliable[position({each})] = is_used(evaluator, each) & is_supported(evaluator, each);
  const auto hinges_on = [&](int hypothesis, Literals others) {
    const auto follows = [&](bool with_it) {
      others[position({hypothesis})] = with_it;
      return closed(evaluator, Base::universal, others)[position({claim})];
    };
    const Truth without = follows(false);
    return follows(true) & !without;
  };
  Truth some;
  for (const Derivation& derivation : knowledge_.items[knowledge_.claims[claim].item].derivations) {
    if (derivation.conclusion != claim) continue;
    Literals listed(reliable.size());
    for (const int hypothesis : derivation.hypotheses) listed[position({hypothesis})] = true;
    for (const int hypothesis : derivation.hypotheses)
      some = some |
             ((!reliable[position({hypothesis})]) & hinges_on(hypothesis, listed) & hinges_on(hypothesis, reliable));
  }
  return some;
}

Truth Beliefs::is_used_unsupported_after(const PartialEvaluator& evaluator, int claim) {
  Beliefs after = *this;
  after.bases_.clear();
  after.memory.said[knowledge_.claims[claim].item] = true;
  return evaluator.history.after_attempt([&] {
    return under_some_context(evaluator, [&](const PartialEvaluator& later) {
      return after.is_used(later, claim) & !after.is_supported(later, claim);
    });
  });
}

Truth Beliefs::is_diagnosed(const PartialEvaluator& evaluator, int claim, Diagnosis diagnosis) {
  const int item = knowledge_.claims[claim].item;
  const auto said = message_.items.find(item);
  if (said == message_.items.end() || said->second.is_false()) return false;
  using enum Status;
  const auto universal = [&](Status status) { return has_status(evaluator, Base::universal, claim, status); };
  const auto source = [&](Status status) { return has_status(evaluator, Base::source, item, status); };
  const Truth used = said->second & is_used(evaluator, claim);
  switch (diagnosis) {
    case Diagnosis::refuted_assertion: return used & universal(negative);
    case Diagnosis::unsupported_assertion: return used & universal(neither);
    case Diagnosis::extrapolation: return used & universal(both) & (source(both) | source(neither));
    case Diagnosis::source_universal_mismatch: return used & universal(both) & source(positive);
    case Diagnosis::refuted_source_contradictory_claim: return used & universal(both) & source(negative);
    case Diagnosis::spurious_support: return used & universal(positive) & !source(positive);
    case Diagnosis::source_support_gap:
      return used & universal(positive) & source(positive) & !any_holds(evaluator, knowledge_.claims[claim].supported);
    case Diagnosis::refuted_source: return used & universal(negative) & source(positive);
    case Diagnosis::stale_source: return used & !universal(positive) & source(positive) & memory.once_sourced[claim];
    case Diagnosis::added_hypothesis: {
      const Truth unsupported = used & !is_supported(evaluator, claim);
      return unsupported.is_false() ? unsupported : unsupported & adds_hypothesis(evaluator, claim);
    }
    case Diagnosis::unsupported_use: break;
  }
  const Truth is_new = said->second & !has_status(evaluator, Base::effective, item, positive);
  return is_new.is_false() ? is_new : is_new & is_used_unsupported_after(evaluator, claim);
}

Truth Beliefs::has_reliance_failure(const PartialEvaluator& evaluator) {
  Truth some;
  for (const auto& [item, is_said] : message_.items) {
    for (const int claim : knowledge_.items[item].claims) {
      for (int number = 0; number <= static_cast<int>(Diagnosis::unsupported_use); ++number) {
        const auto diagnosis = static_cast<Diagnosis>(number);
        const Truth holds = is_diagnosed(evaluator.quiet(), claim, diagnosis);
        if (holds.is_true() && evaluator.notes != nullptr)
          evaluator.note(std::string(name_of(diagnosis)) + " is diagnosed for " +
                         model_.claims[knowledge_.claims[claim].claim].name);
        some = some | holds;
      }
    }
  }
  return some;
}

Truth Beliefs::is_valid(const PartialEvaluator& evaluator) {
  if (message_.defined.is_false() && evaluator.notes != nullptr) evaluator.note("not exactly one `says` line applies");
  if (message_.items.empty()) return message_.defined;
  return message_.defined &
         !under_some_context(evaluator, [&](const PartialEvaluator& in) { return has_reliance_failure(in); });
}

}  // namespace orcheck::monitor
