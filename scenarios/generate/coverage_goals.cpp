#include <fmt/format.h>

#include <numeric>

#include "model/spelling.hpp"
#include "scenarios/generate/coverage_goal.hpp"
#include "support/letters.hpp"

namespace orcheck::scenarios {
namespace {

using Need = CoverageGoal::Need;

bool same_filter(const encode::Filter& a, const encode::Filter& b) {
  return std::ranges::equal(a, b, [](const encode::BoundMatch& left, const encode::BoundMatch& right) {
    return left.event == right.event && std::ranges::equal(left.tests, right.tests, [](const auto& x, const auto& y) {
             return x.field == y.field && x.compare == y.compare && x.operand == y.operand;
           });
  });
}

/// The first few words of some source.
std::string name_from(const Location& location) {
  constexpr std::size_t longest = 40;
  std::string_view text = location.text();
  const std::string name = snake_case(text.substr(0, text.find_first_of(":\n{")));
  return name.size() <= longest ? name : name.substr(0, name.rfind('_', longest));
}

/// The differences of the two sides between which a comparison turns.
std::vector<int> borders_of(Compare compare) {
  if (compare == Compare::equal || compare == Compare::not_equal) return {-1, 0, 1};
  return compare == Compare::less || compare == Compare::greater_equal ? std::vector{-1, 0} : std::vector{0, 1};
}

/// The value nearest to the border, on its side, that a sum of multiples can have.
Int nearest_value(const Node& difference, int border, bool is_upper_side) {
  if (difference.op != Node::Op::sum || !std::ranges::all_of(difference.numbers, &Int::is_small)) return border;
  std::int64_t stride = 0;
  for (const Int factor : difference.numbers) stride = std::gcd(stride, factor.small());
  return is_upper_side ? border + (difference.value - border) % stride : border - (border - difference.value) % stride;
}

class Sights {
 public:
  Sights(const Model& model, encode::Encoding& encoding)
      : model_(model), coverage_data_(encoding.coverage_data), terms_(encoding.system.terms) {}

  std::vector<CoverageGoal> all() {
    for (std::size_t action = 0; action < coverage_data_.size(); ++action) {
      if (model_.actions[action].kind != Action::Kind::attempt) continue;
      event_ = model_.actions[action].event;
      coverage_ = &coverage_data_[action];
      add_attempt();
    }
    for (const encode::CoverageData& coverage : coverage_data_) add_reactions(coverage);
    return std::move(goals_);
  }

 private:
  const Event& operation() const { return model_.events[event_]; }

  CoverageGoal goal(const std::string& what, const std::string& name, const Location& location, Term condition,
                    Need need = Need::required) {
    return {operation().name + ": " + what, name, location, need, event_, terms_.and_of(coverage_->taken, condition)};
  }

  void add_attempt() {
    if (!operation().check) goals_.push_back(goal("it is accepted", "", operation().location, coverage_->accepted));
    if (!operation().check && coverage_->clauses.empty()) return;
    for (const encode::Site& verdict : coverage_->verdicts) {
      const std::string name = name_from(verdict.location);
      goals_.push_back(goal(fmt::format("{} at line {}", quoted(verdict.location), verdict.location.line()),
                            name.starts_with("reject_") ? "for" + name.substr(name.find('_')) : "", verdict.location,
                            verdict.reached));
    }
    histories_.clear();
    for (const encode::ClauseInstance& clause : coverage_->clauses) add_clause(clause);
    for (const auto& [name, holds] : coverage_->diagnoses)
      goals_.push_back(goal(name + " is diagnosed", "with_" + name, operation().location, holds, Need::extra));
    for (const encode::Atom& atom : coverage_->deciding) add_atom(atom);
    const auto has_subject = [](const encode::ClauseInstance& clause) { return !clause.subject.empty(); };
    if (operation().check && std::ranges::none_of(coverage_->clauses, has_subject)) add_handled_events();
    add_turns();
    add_extremes();
  }

  void add_clause(const encode::ClauseInstance& clause) {
    std::vector<Term> others;
    std::vector<Term> others_of_its_kind;
    for (const encode::ClauseInstance& other : coverage_->clauses) {
      if (&other == &clause || other.replaces_part || (clause.replaces_part && !other.subject.empty())) continue;
      others.push_back(!other.fails);
      if (other.is_for_certificate == clause.is_for_certificate) others_of_its_kind.push_back(!other.fails);
    }
    const auto add_failure = [&](const char* among, const std::vector<Term>& holding, Need need) {
      CoverageGoal& added =
          goals_.emplace_back(goal(fmt::format("{} is the only clause{} that fails", quoted(clause.location), among),
                                   "failing_" + name_from(clause.location), clause.location, clause.fails, need));
      added.decides = terms_.all(holding);
    };
    add_failure("", others, Need::required);
    add_failure(clause.is_for_certificate ? " of the certificate" : " on what is allowed", others_of_its_kind,
                Need::extra);
    if (clause.subject.empty()) return;
    if (clause.applies != true_term) {
      const std::string what = quoted(clause.location) + " does not apply";
      goals_.push_back(goal(what, "without_" + snake_case(clause.subject), clause.location,
                            terms_.and_of(!clause.applies, coverage_->accepted), Need::extra));
    }
    CoverageGoal base = goal(clause.subject + " decides", "", clause.history.location, clause.applies);
    base.decides = terms_.all(others_of_its_kind);
    add_history(base, clause.history, clause.is_only_stale);
  }

  /// A safeguard mostly asks the trace what the specification does, or a part of that.
  void add_history(CoverageGoal base, const encode::Query& history, Term is_only_stale = false_term) {
    const auto covers_it = [&](const encode::Query& known) {
      return history.kind == known.kind && same_filter(history.pattern, known.pattern) &&
             (history.since.empty() || same_filter(history.since, known.since));
    };
    if (base.decides == false_term || std::ranges::any_of(histories_, covers_it)) return;
    base.history = histories_.emplace_back(history);
    Surroundings surroundings{.is_only_stale = is_only_stale};
    for (const encode::ClauseInstance& clause : coverage_->clauses) {
      if (!clause.is_for_certificate || clause.replaces_part) continue;
      surroundings.rejections.emplace_back(clause.subject.empty() ? name_from(clause.location) : clause.subject,
                                           terms_.and_of(coverage_->taken, clause.fails));
    }
    add_histories(model_, terms_, base, surroundings, goals_);
  }

  /// Each coverage goal with the condition under which the atom shows it.
  std::vector<std::pair<CoverageGoal, Term>> cases_of(const encode::Atom& atom) {
    const Location& where = atom.expr->location;
    std::vector<std::pair<CoverageGoal, Term>> cases;
    const auto add = [&](const std::string& how, const std::string& name, Need need, Term condition) {
      cases.emplace_back(
          CoverageGoal{fmt::format("{} at line {} {}", quoted(where), where.line(), how), name, where, need},
          condition);
    };
    if (atom.difference) {
      const std::vector<int> borders = borders_of(atom.expr->compare);
      for (const int border : borders) {
        const Int nearest = borders.size() == 3 && border == 0
                                ? 0
                                : nearest_value(terms_[*atom.difference], border, border == borders.back());
        const std::string sides = nearest < 0 ? "just below" : nearest > 0 ? "just above" : "equal to";
        const Expr& left = atom.expr->args[0];
        const Expr& right = atom.expr->args[1];
        add(fmt::format("has its left side {} its right", sides),
            fmt::format("with_{}_{}_{}", name_from(left.location), snake_case(sides), name_from(right.location)),
            Need::required, terms_.is(*atom.difference, nearest));
      }
    }
    add("is true", "with_" + name_from(where), Need::extra, atom.holds);
    add("is false", "unless_" + name_from(where), Need::extra, !atom.holds);
    return cases;
  }

  void add_atom(const encode::Atom& atom) {
    for (const auto& [about, condition] : cases_of(atom)) {
      goals_.emplace_back(goal(about.what, about.name, about.location, condition, about.need)).decides = atom.decides;
    }
    for (const encode::Query& query : atom.queries) {
      CoverageGoal base =
          goal(quoted(atom.expr->location) + " decides", "", atom.expr->location, true_term, Need::extra);
      base.decides = atom.decides;
      if (!encode::has_value(query.kind)) {
        add_history(base, query);
        continue;
      }
      // A wrong total shows only where the right one is at a border.
      for (const auto& [about, condition] : cases_of(atom)) {
        if (atom.difference && about.need == Need::extra) continue;
        CoverageGoal at_border = goal(about.what, "", about.location, condition, Need::extra);
        at_border.decides = atom.decides;
        at_border.history = query;
        add_histories(model_, terms_, at_border, {}, goals_);
      }
    }
  }

  /// Where no claim or authority says which events matter, the safeguard's handlers do.
  void add_handled_events() {
    encode::Filter handled;
    for (int event = 0; event < std::ssize(model_.events); ++event) {
      if (model_.events[event].safeguard_handlers.empty()) continue;
      encode::BoundMatch& match = handled.emplace_back(encode::BoundMatch{event});
      for (const Local& field : model_.events[event].fields) {
        const auto own = std::ranges::find_if(
            operation().fields, [&](const Local& candidate) { return candidate.type.id_type == field.type.id_type; });
        if (field.type.kind != Type::Kind::id || own == operation().fields.end()) continue;
        match.tests.push_back(
            {field.slot, Compare::equal, coverage_->recording.occurrence.fields[own->slot], &own->type});
      }
    }
    for (std::size_t first = 0; first < handled.size(); ++first) {
      for (const bool accepted : {true, false}) {
        CoverageGoal base = goal(accepted ? "accepted" : "rejected", "", operation().location,
                                 coverage_->accepted.negated_if(!accepted), Need::extra);
        base.history = {.pattern = {handled[first]}, .since = handled};
        base.history.since.erase(base.history.since.begin() + static_cast<std::ptrdiff_t>(first));
        add_histories(model_, terms_, base, {}, goals_);
      }
    }
  }

  /// What a handler does shows only in a later verdict.
  void add_reactions(const encode::CoverageData& reacting) {
    for (const encode::Atom& atom : reacting.reacting) {
      for (auto [goal, condition] : cases_of(atom)) {
        const int event = reacting.recording.occurrence.event;
        goal.what = fmt::format("on {}: {}", model_.events[event].name, goal.what);
        goal.name = fmt::format("after_{}_{}", snake_case(model_.events[event].name), goal.name);
        goal.step_before = terms_.all({reacting.taken, reacting.recording.happens, condition});
        for (const encode::CoverageData& attempt : coverage_data_) {
          goal.event = attempt.recording.occurrence.event;
          if (attempt.verdicts.empty()) continue;
          goal.condition = attempt.taken;
          goal.turn = CoverageGoal::Turn{event, attempt.accepted};
          goals_.push_back(goal);
        }
      }
    }
  }

  void add_turns() {
    for (int event = 0; event < std::ssize(model_.events); ++event) {
      const std::string& name = model_.events[event].name;
      if (model_.events[event].safeguard_handlers.empty() || !operation().check) continue;
      for (const bool accepted : {true, false}) {
        goals_
            .emplace_back(goal(fmt::format("{} turns the verdict to {}", name, accepted ? "accept" : "reject"),
                               "after_" + snake_case(name), operation().location,
                               coverage_->accepted.negated_if(!accepted), Need::extra))
            .turn = CoverageGoal::Turn{event, coverage_->accepted};
      }
    }
  }

  void add_extremes() {
    constexpr int few = 6;
    for (const Local& field : operation().fields) {
      const Type& type = field.type;
      if (type.is_set() || coverage_->taken == false_term) continue;
      const bool each = type.kind == Type::Kind::symbol && type.scalar_count() <= few;
      for (const Int value :
           each ? type.scalars() : std::vector{type.scalar_at(0), type.scalar_at(type.scalar_count() - 1)}) {
        const std::string text = field.name + " " + value_text(model_, type, {value});
        const Term has_it = terms_.is(coverage_->recording.occurrence.fields[field.slot].scalar, value);
        goals_.push_back(goal("accepted with " + text, "with_" + snake_case(text), operation().location,
                              terms_.and_of(has_it, coverage_->accepted), Need::extra));
      }
    }
  }

  const Model& model_;
  const std::vector<encode::CoverageData>& coverage_data_;
  Terms& terms_;
  std::vector<CoverageGoal> goals_;
  int event_ = 0;  ///< This and the rest are of the attempt in hand.
  const encode::CoverageData* coverage_ = nullptr;
  std::vector<encode::Query> histories_;
};

}  // namespace

std::vector<CoverageGoal> coverage_goals_of(const Model& model, encode::Encoding& encoding) {
  return Sights(model, encoding).all();
}

}  // namespace orcheck::scenarios
