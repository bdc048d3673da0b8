#include "verify/diff/assertions.hpp"

#include "model/sites.hpp"
#include "verify/diff/validity.hpp"

namespace orcheck::verify {
namespace {

/// A property, or a contract as a goal of its own with its condition.
struct Assertion {
  Goal goal;
  bool is_labelled = true;
  int operation = -1;
  bool is_known_flaw = false;
};

std::vector<Assertion> assertions_of(const Model& model) {
  std::vector<Assertion> all;
  for (const Goal& goal : model.goals) {
    if (goal.is_property())
      all.emplace_back(Assertion{.goal = goal, .is_known_flaw = !goal.known_flaws.empty()}).goal.known_flaws.clear();
  }
  for (int index = 0; index < std::ssize(model.events); ++index) {
    const Event& event = model.events[index];
    const auto add = [&](const std::vector<Condition>& lines, Goal::Kind kind, const char* keyword) {
      for (const Condition& line : lines) {
        const Goal goal{{event.name + "." + (line.name.empty() ? keyword : line.name), line.doc, line.location},
                        kind,
                        event.fields,
                        line.holds};
        all.push_back({narrowed(goal, {event.location, line.location}), !line.name.empty(), index});
      }
    };
    add(event.records, Goal::Kind::interface, "records");
    add(event.ensures, Goal::Kind::conformance, "ensures");
  }
  return all;
}

Names reads_of(const Model& model, const Assertion& assertion) {
  Names names = Footprint(model).add(assertion.goal.condition).add(assertion.goal.response).reads;
  if (assertion.operation >= 0) names.insert(model.events[assertion.operation].name);
  if (assertion.goal.kind == Goal::Kind::progress) names.insert(Footprint::any_step);
  return names;
}

bool says_the_same(const Goal& a, const Goal& b) {
  return same(a.params, b.params) && same(a.condition, b.condition) && same(a.response, b.response);
}

class AssertionComparison {
 public:
  AssertionComparison(Translation& translation, const Names& influenced, const engine::SearchOptions& options)
      : translation_(translation),
        old_(translation.old_model()),
        new_(translation.new_model()),
        changed_(influenced),
        skips_(options.reductions.cone),
        backend_(options.backend),
        before_(assertions_of(old_)),
        now_(assertions_of(new_)),
        partners_(before_.size()),
        is_taken_(now_.size()) {}

  Assertions run() {
    for (const Assertion& assertion : before_) moved_.push_back(moved(assertion));
    pair_up([&](std::size_t index, const Assertion& now) {
      return now.is_labelled && now.goal.name == before_[index].goal.name;
    });
    pair_up([&](std::size_t index, const Assertion& now) {
      return moved_[index] && says_the_same(moved_[index]->goal, now.goal);
    });
    std::vector<bool> is_old(now_.size());
    for (std::size_t index = 0; index < before_.size(); ++index) {
      const std::optional<Assertion>& moved = moved_[index];
      if (const Assertion* partner = partners_[index])
        is_old[partner - now_.data()] = moved && says_the_same(moved->goal, partner->goal);
    }
    for (std::size_t index = 0; index < before_.size(); ++index) judge(index, is_old);
    if (!asked_.empty()) found_.host = host();
    return std::move(found_);
  }

 private:
  /// One that is expected to fail implies anything, so it stands in for no other that holds.
  bool may_pair(const Assertion& before, const Assertion& now) const {
    return before.goal.kind == now.goal.kind &&
           (!now.is_known_flaw || before.is_known_flaw || before.goal.name == now.goal.name) &&
           (before.operation < 0 || translation_.event(before.operation) == now.operation);
  }

  void pair_up(const std::function<bool(std::size_t, const Assertion&)>& fits) {
    for (std::size_t index = 0; index < before_.size(); ++index) {
      for (std::size_t other = 0; partners_[index] == nullptr && other < now_.size(); ++other) {
        if (is_taken_[other] || !may_pair(before_[index], now_[other]) || !fits(index, now_[other])) continue;
        partners_[index] = &now_[other];
        is_taken_[other] = true;
      }
    }
  }

  std::optional<Assertion> moved(Assertion assertion) {
    std::vector<int> slots;
    Goal& goal = assertion.goal;
    if (assertion.operation >= 0) {
      slots = translation_.slots_of_event(assertion.operation);
      assertion.operation = translation_.event(assertion.operation);
      if (assertion.operation < 0) return std::nullopt;
      goal.params = new_.events[assertion.operation].fields;
      goal.only_at.subject = new_.events[assertion.operation].location;
    }
    const std::optional<std::vector<Expr>> sides = translation_(std::vector{goal.condition, goal.response}, slots);
    if (!sides) return std::nullopt;
    std::tie(goal.condition, goal.response) = std::tie(sides->front(), sides->back());
    return assertion;
  }

  /// Whether they together say at least as much as the old one, in any state.
  bool imply(const std::vector<const Assertion*>& parts, const Assertion& old_one) {
    const Goal& goal = old_one.goal;
    const auto implies = [&](const std::vector<Expr>& premises, const Expr& conclusion) {
      return is_ruled_out(
          [&] {
            return encode::breach_of_implication(translation_.host(), premises, conclusion, goal.params,
                                                 old_one.operation);
          },
          backend_);
    };
    if (std::ranges::any_of(parts, [&](const Assertion* part) { return says_the_same(part->goal, goal); })) return true;
    if (goal.kind == Goal::Kind::progress || goal.kind == Goal::Kind::reachable) {
      return std::ranges::any_of(parts, [&](const Assertion* part) {
        const Goal& now = part->goal;
        if (goal.kind == Goal::Kind::reachable) return implies({now.condition}, goal.condition);
        return same(now.params, goal.params) && implies({goal.condition}, now.condition) &&
               implies({now.response}, goal.response);
      });
    }
    std::vector<Expr> premises;
    premises.reserve(parts.size());
    for (const Assertion* part : parts) premises.push_back(part->goal.condition);
    return !premises.empty() && implies(premises, goal.condition);
  }

  /// One may have been renamed, split, or merged with another, so all that is new or rewritten may stand for it.
  void judge(std::size_t index, const std::vector<bool>& is_old) {
    const Assertion& before = before_[index];
    const Assertion* partner = partners_[index];
    std::vector<const Assertion*> heirs;
    if (partner != nullptr) heirs.push_back(partner);
    for (std::size_t other = 0; other < now_.size(); ++other) {
      if (!is_old[other] && may_pair(before, now_[other])) heirs.push_back(&now_[other]);
    }
    const Names reads = reads_of(old_, before);
    const std::optional<Assertion>& moved = moved_[index];
    const bool is_implied = moved && imply(heirs, *moved);
    if (partner == nullptr && is_implied) partner = heirs.front();
    for (std::size_t other = 0; partner == nullptr && !before.is_labelled && other < now_.size(); ++other) {
      if (is_taken_[other] || !may_pair(before, now_[other])) continue;
      partner = &now_[other];
      is_taken_[other] = true;
    }
    if (partner == nullptr) return found_.dropped.push_back({before.goal.name, before.goal.location});

    // A variable that has taken the place of another is only guessed to be the same.
    const bool fits = moved && (is_implied || reads == reads_of(translation_.host(), *moved));
    const bool has_other_knowledge = reads.contains(Footprint::knowledge) && changed_.contains(Footprint::knowledge);
    if (!is_implied || has_other_knowledge) {
      const char* how = fits && !has_other_knowledge
                            ? " is written differently, and may now say less"
                            : " is about something that has changed or is gone, so only its new form is checked";
      found_.rewritten.push_back({"rewritten", before.goal.name + how, partner->goal.location});
    }
    if (fits && skips_ && !overlap(reads, changed_)) return;
    asked_.push_back(fits ? *moved : *partner);
    asked_.back().goal.name = before.goal.name;
    found_.at_risk.push_back({before.goal.name, partner->goal.location, before.goal});
  }

  std::shared_ptr<const Model> host() const {
    auto host = std::make_shared<Model>(translation_.host());
    host->goals.clear();
    for (Event& event : host->events) event.records = event.ensures = {};
    Names read;
    for (const Assertion& asked : asked_) {
      Goal& goal = host->goals.emplace_back(asked.goal);
      read.merge(reads_of(*host, asked));
      if (asked.operation < 0) continue;
      Event& event = host->events[asked.operation];
      const std::string label = asked.is_labelled ? goal.name.substr(event.name.size() + 1) : "";
      (goal.kind == Goal::Kind::interface ? event.records : event.ensures)
          .push_back({{label, goal.doc, goal.location}, goal.condition});
      goal.params.clear();
    }
    for (const Assertion& own : now_) {
      const auto is_it = [&](const Assertion& asked) { return says_the_same(asked.goal, own.goal); };
      if (own.goal.kind == Goal::Kind::invariant && std::ranges::none_of(asked_, is_it) &&
          overlap(reads_of(new_, own), read))
        host->goals.push_back(own.goal);
    }
    return host;
  }

  Translation& translation_;
  const Model& old_;
  const Model& new_;
  const Names& changed_;
  bool skips_;
  Backend backend_;
  std::vector<Assertion> before_;
  std::vector<Assertion> now_;
  std::vector<std::optional<Assertion>> moved_;  ///< By old one, like the next.
  std::vector<const Assertion*> partners_;
  std::vector<bool> is_taken_;  ///< By new one.
  std::vector<Assertion> asked_;
  Assertions found_;
};

}  // namespace

Assertions compare_assertions(Translation& translation, const Names& influenced, const engine::SearchOptions& options) {
  return AssertionComparison(translation, influenced, options).run();
}

}  // namespace orcheck::verify
