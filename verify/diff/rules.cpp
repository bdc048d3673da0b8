// In a miter both models see the same world and trace. So a rule that is built alike in both gives the same answer,
// unless it reads a variable of the safeguard that some other handler has written, directly or not.

#include "verify/diff/rules.hpp"

#include <span>
#include "model/written_knowledge.hpp"

#include "model/compare/cat_likeness.hpp"

namespace orcheck::verify {
namespace {

std::vector<Clause> clauses_of(const Event& operation, bool allow) {
  std::vector<Clause> clauses = operation.policy;
  std::erase_if(clauses, [&](const Clause& clause) { return (clause.kind == Clause::Kind::allow) != allow; });
  return clauses;
}

Footprint& add_certificate(Footprint& footprint, const Event& operation) {
  if (!operation.says.empty()) footprint.reads.insert({Footprint::knowledge, Footprint::any_step});
  return footprint.add(clauses_of(operation, false));
}

/// The text of each claim or item that a line of the knowledge layer names.
std::vector<std::string_view> lines_of(const Model& model) {
  const WrittenKnowledge& written = *model.written_knowledge;
  std::vector<std::string_view> texts;
  const auto add = [&](const std::vector<WrittenLine>& lines) {
    for (const WrittenLine& line : lines) {
      for (const WrittenLiteral& literal : line.literals) texts.push_back(literal.location.text());
    }
  };
  std::ranges::for_each(written.items, add);
  std::ranges::for_each(written.bases, add);
  return texts;
}

class RuleComparison {
 public:
  explicit RuleComparison(Translation& translation)
      : translation_(translation), old_(translation.old_model()), new_(translation.new_model()) {}

  RuleChanges run() {
    if (!has_same_knowledge()) changed_.insert(Footprint::knowledge);
    add_declarations();
    add_handlers();
    RuleChanges changes;
    const bool has_same_checks = has_same_cat();
    for (int index = 0; index < std::ssize(old_.events); ++index) {
      if (old_.events[index].is_operation() && translation_.event(index) >= 0)
        changes.same_sets[old_.events[index].name] = same_sets(index, has_same_checks);
    }
    changes.changed = std::move(changed_);
    return changes;
  }

 private:
  void add_declarations() {
    Names kept;
    for (int index = 0; index < std::ssize(old_.variables); ++index) {
      const Variable& before = old_.variables[index];
      const int now = translation_.variable(index);
      const bool is_kept = now >= 0 && before.name == new_.variables[now].name && same(before, new_.variables[now]);
      (is_kept ? kept : changed_).insert(before.name);
    }
    for (const Variable& now : new_.variables) {
      if (!kept.contains(now.name)) changed_.insert(now.name);
    }
  }

  /// Of each event's handlers, those between the longest like start and the longest like end count as changed.
  void add_handlers() {
    std::vector<std::span<const Handler>> added;
    std::vector<Footprint> handlers;
    for (const Event& event : new_.events) {
      added.emplace_back(event.safeguard_handlers);
      for (const Handler& handler : event.safeguard_handlers) handlers.push_back(Footprint(new_).add(handler));
    }
    for (int index = 0; index < std::ssize(old_.events); ++index) {
      std::span<const Handler> before = old_.events[index].safeguard_handlers;
      if (const int event = translation_.event(index); event >= 0) {
        std::span<const Handler>& now = added[event];
        const auto are_alike = [&](const Handler& one, const Handler& other) {
          return translation_.is_like(one, other, translation_.slots_of_event(index));
        };
        while (!before.empty() && !now.empty() && are_alike(before.front(), now.front()))
          std::tie(before, now) = std::pair(before.subspan(1), now.subspan(1));
        while (!before.empty() && !now.empty() && are_alike(before.back(), now.back()))
          std::tie(before, now) = std::pair(before.first(before.size() - 1), now.first(now.size() - 1));
      }
      for (const Handler& handler : before) changed_.merge(Footprint(old_).add(handler).writes);
    }
    for (const std::span<const Handler> now : added) {
      for (const Handler& handler : now) changed_.merge(Footprint(new_).add(handler).writes);
    }
    changed_ = influenced_by(std::move(changed_), handlers);
  }

  std::vector<Goal::Kind> same_sets(int index, bool has_same_checks) {
    const Event& before = old_.events[index];
    const Event& now = new_.events[translation_.event(index)];
    const std::vector<int>& slots = translation_.slots_of_event(index);
    const auto is_steady = [&](const Footprint& footprint) { return !overlap(footprint.reads, changed_); };
    Footprint certificate(new_);
    const bool certifies = translation_.is_like(clauses_of(before, false), clauses_of(now, false), slots) &&
                           translation_.is_like(before.says, now.says, slots) &&
                           is_steady(add_certificate(certificate, now));
    const bool allows = has_same_checks &&
                        translation_.is_like(clauses_of(before, true), clauses_of(now, true), slots) &&
                        is_steady(Footprint(new_).add(clauses_of(now, true)));
    const bool accepts = before.check && now.check
                             ? translation_.is_like(before.check->body, now.check->body, slots) &&
                                   is_steady(Footprint(new_).add(now.check->body))
                             : !before.check && !now.check && old_.ideal_safeguard == new_.ideal_safeguard &&
                                   (certifies || !new_.ideal_safeguard);
    std::vector<Goal::Kind> sets;
    if (accepts) sets.push_back(Goal::Kind::newly_accepted);
    if (certifies) sets.push_back(Goal::Kind::newly_certified);
    if (allows) sets.push_back(Goal::Kind::newly_allowed);
    return sets;
  }

  bool is_like(const Proviso& before, const Proviso& now) {
    if (!before.condition || !now.condition) return !before.condition && !now.condition;
    return before.frame == now.frame && translation_.is_like(*before.condition, *now.condition);
  }

  bool has_same_knowledge() {
    const Knowledge& before = old_.knowledge;
    const Knowledge& now = new_.knowledge;
    const auto provisos = [&](const Proviso& a, const Proviso& b) { return is_like(a, b); };
    const auto claims = [&](const ClaimInstance& a, const ClaimInstance& b) {
      const Claim& declared = new_.claims[b.claim];
      return old_.claims[a.claim].name == declared.name && a.args == b.args && a.item == b.item &&
             translation_.is_like(old_.claims[a.claim], declared) &&
             std::ranges::equal(a.asserted, b.asserted, provisos) &&
             std::ranges::equal(a.supported, b.supported, provisos);
    };
    const auto items = [&](const ItemInstance& a, const ItemInstance& b) {
      return a.item == b.item && (a.item < 0 || old_.items[a.item].name == new_.items[b.item].name) &&
             a.args == b.args && a.claims == b.claims &&
             std::ranges::equal(a.derivations, b.derivations, [](const Derivation& x, const Derivation& y) {
               return x.conclusion == y.conclusion && x.hypotheses == y.hypotheses;
             });
    };
    const auto base = [&](const std::vector<Rule>& one, const std::vector<Rule>& other) {
      return std::ranges::equal(one, other, [&](const Rule& a, const Rule& b) {
        return a.origin == b.origin && a.premises == b.premises && a.conclusion == b.conclusion &&
               is_like(a.guard, b.guard);
      });
    };
    const auto says = [](const Event& event) { return !event.says.empty(); };
    bool says_the_same = std::ranges::count_if(old_.events, says) == std::ranges::count_if(new_.events, says);
    for (int index = 0; says_the_same && index < std::ssize(old_.events); ++index) {
      const int event = translation_.event(index);
      says_the_same = !says(old_.events[index]) ||
                      (event >= 0 && translation_.is_like(old_.events[index].says, new_.events[event].says,
                                                          translation_.slots_of_event(index)));
    }
    // A sample of the ids need not show that two lines differ.
    if ((before.sampled_at || now.sampled_at) && lines_of(old_) != lines_of(new_)) return false;
    return says_the_same && std::ranges::equal(before.claims, now.claims, claims) &&
           std::ranges::equal(before.items, now.items, items) && std::ranges::equal(before.bases, now.bases, base);
  }

  bool has_same_cat() {
    return std::ranges::equal(old_.cat.checks, new_.cat.checks,
                              [&](const CatCheck& a, const CatCheck& b) { return model::is_like(translation_, a, b); });
  }

  Translation& translation_;
  const Model& old_;
  const Model& new_;
  Names changed_;
};

}  // namespace

RuleChanges compare_rules(Translation& translation) { return RuleComparison(translation).run(); }

Footprint& add_safeguard(Footprint& footprint, const Model& model, const Event& event) {
  if (event.check) footprint.add(event.check->body);
  // Without a check, the reasons that an `else` block reads are those of the whole policy.
  if (!event.check && model.ideal_safeguard) add_certificate(footprint, event).add(event.policy);
  if (event.rejection >= 0) footprint.add(model.events[event.rejection].safeguard_handlers);
  return footprint.add(event.safeguard_handlers);
}

}  // namespace orcheck::verify
