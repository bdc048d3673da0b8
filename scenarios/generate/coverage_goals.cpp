#include <fmt/format.h>

#include <set>

#include "model/spelling.hpp"
#include "scenarios/generate/atom_cases.hpp"
#include "scenarios/generate/coverage_goal.hpp"
#include "scenarios/generate/variations.hpp"
#include "solver/slice.hpp"
#include "solver/walk.hpp"
#include "support/letters.hpp"
#include "support/picked.hpp"

namespace orcheck::scenarios {
namespace {

using Need = CoverageGoal::Need;

constexpr int most_idle_events = 3;

bool same_filter(const encode::Filter& a, const encode::Filter& b) {
  return std::ranges::equal(a, b, [](const encode::BoundMatch& left, const encode::BoundMatch& right) {
    return left.event == right.event && std::ranges::equal(left.tests, right.tests, [](const auto& x, const auto& y) {
             return x.field == y.field && x.path == y.path && x.compare == y.compare && x.operand == y.operand;
           });
  });
}

/// By the events of a history: the `what` of the goal that has had it in full.
using FirstAskers = std::map<std::vector<int>, std::string>;

/// The coverage goals of the attempts of one call.
class AttemptGoals {
 public:
  AttemptGoals(const Model& model, Terms& terms, const encode::CoverageData& coverage, int action,
               std::vector<int> events, FirstAskers& asked, CoverageGoals& goals)
      : model_(model),
        terms_(terms),
        coverage_(&coverage),
        action_(action),
        events_(std::move(events)),
        asked_(asked),
        goals_(goals) {}

  void add_all() {
    if (!operation().check) goals_.push_back(goal("it is accepted", "", operation().location, coverage_->accepted));
    if (!operation().check && coverage_->clauses.empty()) return;
    for (const encode::Site& verdict : coverage_->verdicts) {
      const std::string name = name_from(verdict.location);
      goals_.push_back(goal(fmt::format("{} at line {}", quoted(verdict.location), verdict.location.line()),
                            name.starts_with("reject_") ? "for" + name.substr(name.find('_')) : "", verdict.location,
                            verdict.reached));
    }
    for (const encode::ClauseInstance& clause : coverage_->clauses) add_clause(clause);
    for (const auto& [name, holds] : coverage_->diagnoses)
      goals_.push_back(goal(name + " is diagnosed", "with_" + name, operation().location, holds, Need::extra));
    for (const encode::Atom& atom : coverage_->deciding) add_atom(atom);
    if (operation().check && !has_history_) add_handled_events();
    add_turns();
    add_extremes();
    add_shapes();
  }

 private:
  const Event& operation() const { return model_.events[model_.actions[action_].event]; }

  CoverageGoal goal(const std::string& what, const std::string& name, const Location& location, Term condition,
                    Need need = Need::required) {
    return {operation().name + ": " + what, name, location, need, action_, terms_.and_of(coverage_->taken, condition)};
  }

  /// Only the first history of some events, and for a total the first at each of its borders, has the longer sequences.
  Surroundings surroundings_of(const CoverageGoal& base, int variant = 0) {
    std::vector<int> key{variant, static_cast<int>(base.history.kind)};
    for (const encode::Filter* filter : {&base.history.pattern, &base.history.since}) {
      for (const encode::BoundMatch& match : *filter)
        key.insert(key.end(), {match.event, static_cast<int>(match.tests.size())});
      key.push_back(-1);
    }
    has_history_ = has_history_ || !base.history.pattern.empty();
    const bool is_possible = terms_.and_of(base.condition, base.decides) != false_term;
    const bool is_first = is_possible && asked_.try_emplace(key, base.what).first->second == base.what;
    return {model_.actions[action_].event, events_, !is_first};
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
      return history.kind == known.kind && history.window == known.window &&
             same_filter(history.pattern, known.pattern) &&
             (history.since.empty() || same_filter(history.since, known.since));
    };
    if (base.decides == false_term || std::ranges::any_of(histories_, covers_it)) return;
    base.history = histories_.emplace_back(history);
    Surroundings surroundings = surroundings_of(base);
    surroundings.is_only_stale = is_only_stale;
    for (const encode::ClauseInstance& clause : coverage_->clauses) {
      if (!clause.is_for_certificate || clause.replaces_part) continue;
      surroundings.rejections.emplace_back(clause.subject.empty() ? name_from(clause.location) : clause.subject,
                                           terms_.and_of(coverage_->taken, clause.fails));
    }
    add_histories(model_, terms_, base, surroundings, goals_);
  }

  void add_atom(const encode::Atom& atom) {
    const std::vector<AtomCase> cases = cases_of(terms_, atom);
    for (const AtomCase& each : cases) {
      const Need need = each.kind == AtomCase::Kind::border ? Need::required : Need::extra;
      goals_.emplace_back(goal(each.what, each.name, atom.expr->location, each.condition, need)).decides = atom.decides;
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
      int variant = 0;
      for (const AtomCase& each : cases) {
        if (each.kind != (atom.difference ? AtomCase::Kind::border : AtomCase::Kind::truth)) continue;
        CoverageGoal at_border = goal(each.what, "", atom.expr->location, each.condition, Need::extra);
        at_border.decides = atom.decides;
        at_border.history = query;
        add_histories(model_, terms_, at_border, surroundings_of(at_border, ++variant), goals_);
      }
    }
  }

  /// Where no claim, authority or query says which events matter, the safeguard's handlers do.
  void add_handled_events() {
    encode::Filter handled;
    for (const int event : events_) {
      if (model_.events[event].safeguard_handlers.empty()) continue;
      encode::BoundMatch& match = handled.emplace_back(encode::BoundMatch{event});
      for (const Local& field : model_.events[event].fields) {
        const auto own = std::ranges::find_if(
            operation().fields, [&](const Local& candidate) { return have_same_shape(candidate.type, field.type); });
        if ((field.type.id_type < 0 && !field.type.is_record()) || own == operation().fields.end()) continue;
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
        add_histories(model_, terms_, base, surroundings_of(base, accepted ? -1 : -2), goals_);
      }
    }
  }

  void add_turns() {
    for (const int event : events_) {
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

  /// Equivalence partitioning: the model gives all strings of a class one verdict, and a real safeguard may not.
  void add_shapes() {
    if (coverage_->taken == false_term) return;
    for (const Local& field : operation().fields) {
      for (const auto& [how, holds] :
           shapes_of(model_, terms_, field, coverage_->recording.occurrence.fields[field.slot])) {
        for (const bool accepted : {true, false})
          goals_.push_back(goal(fmt::format("{} with {}", accepted ? "accepted" : "rejected", how),
                                "with_" + snake_case(how), operation().location,
                                terms_.and_of(holds, coverage_->accepted.negated_if(!accepted)), Need::extra));
      }
    }
  }

  void add_extremes() {
    constexpr int few = 6;
    for (const Local& field : operation().fields) {
      const Type& type = field.type;
      if (!type.is_scalar() || type.is_unbounded() || coverage_->taken == false_term) continue;
      const bool each = type.kind == Type::Kind::symbol && type.scalar_count() <= few;
      for (const Int value :
           each ? type.scalars() : std::vector{type.scalar_at(0), type.scalar_at(type.scalar_count() - 1)}) {
        const std::string text = field.name + " " + value_text(model_, type, {value});
        const Term has_it = encode::compare(terms_, Compare::equal, coverage_->recording.occurrence.fields[field.slot],
                                            encode::constant(terms_, type, {value}));
        goals_.push_back(goal("accepted with " + text, "with_" + snake_case(text), operation().location,
                              terms_.and_of(has_it, coverage_->accepted), Need::extra));
      }
    }
  }

  const Model& model_;
  Terms& terms_;
  const encode::CoverageData* coverage_;
  int action_;
  std::vector<int> events_;
  FirstAskers& asked_;
  CoverageGoals& goals_;
  std::vector<encode::Query> histories_;
  bool has_history_ = false;
};

class GoalCollector {
 public:
  GoalCollector(const Model& model, encode::Encoding& encoding)
      : model_(model), encoding_(encoding), terms_(encoding.system.terms), slicer_(encoding.system) {
    for (int index = 0; index < std::ssize(encoding.system.state); ++index)
      variable_of_[encoding.system.state[index].term] = index;
  }

  std::vector<CoverageGoals> all(const std::vector<const Goal*>& properties) {
    std::vector<CoverageGoals> groups(model_.actions.size());
    std::map<int, int> first_calls;
    for (int index = 0; index < std::ssize(model_.actions); ++index) {
      const Action& action = model_.actions[index];
      const encode::CoverageData& coverage = encoding_.coverage_data[index];
      const int first = action.event < 0 ? index : first_calls.try_emplace(action.event, index).first->second;
      if (action.kind == Action::Kind::attempt) {
        AttemptGoals(model_, terms_, coverage, index, events_behind(coverage), asked_, groups[first]).add_all();
        add_reactions(coverage, index, groups[first]);
      }
      add_borders(coverage.guarding,
                  {.what = action.name + ": in a guard, ", .action = index, .condition = coverage.taken},
                  groups[first]);
    }
    for (std::size_t index = 0; index < properties.size(); ++index) {
      const std::string& name = properties[index]->name;
      add_borders(encoding_.property_atoms[index], {.what = name + ": ", .name = name + "_", .condition = true_term},
                  groups.emplace_back());
    }
    std::erase_if(groups, [](const CoverageGoals& goals) { return goals.empty(); });
    return groups;
  }

 private:
  std::vector<int> variables_below(const std::vector<Term>& roots) const {
    std::set<int> found;
    for (const Term root : roots) {
      for (const Term variable : variables_in(terms_, root)) {
        if (variable_of_.contains(variable)) found.insert(variable_of_.at(variable));
      }
    }
    return {found.begin(), found.end()};
  }

  bool is_idle(int action) const {
    const Event& event = model_.events[model_.actions[action].event];
    return (!event.is_operation() || !event.safeguard_handlers.empty()) &&
           std::ranges::all_of(encoding_.system.transitions[action].updates, [this](const Update& update) {
             return update.value == encoding_.system.state[update.variable].term;
           });
  }

  std::vector<int> events_behind(const encode::CoverageData& attempt) const {
    std::vector<Term> judged{attempt.accepted};
    for (const encode::ClauseInstance& clause : attempt.clauses) judged.push_back(clause.fails);
    std::set<int> events{attempt.recording.occurrence.event};
    for (const int action : slicer_.writers(variables_below(judged))) events.insert(model_.actions[action].event);
    // An event that changes nothing in the model is in no cone, but a real safeguard hears of it.
    for (int action = 0, idle = 0; action < std::ssize(model_.actions) && idle < most_idle_events; ++action) {
      const int event = model_.actions[action].event;
      if (event >= 0 && is_idle(action)) idle += events.insert(event).second ? 1 : 0;
    }
    events.erase(-1);
    return {events.begin(), events.end()};
  }

  /// No run has a step whose guard fails, or a state where a proved invariant does, so a missing border is no gap.
  void add_borders(const std::vector<encode::Atom>& atoms, const CoverageGoal& common, CoverageGoals& goals) {
    for (const encode::Atom& atom : atoms) {
      for (const AtomCase& each : cases_of(terms_, atom)) {
        if (each.kind != AtomCase::Kind::border) continue;
        goals.push_back({common.what + each.what, common.name + each.name, atom.expr->location, Need::wanted,
                         common.action, terms_.and_of(common.condition, each.condition), atom.decides});
      }
    }
  }

  /// What a handler does shows only in a later verdict that depends on it.
  void add_reactions(const encode::CoverageData& attempt, int action, CoverageGoals& goals) {
    if (attempt.verdicts.empty()) return;
    const std::vector<int> cone = slicer_.cone({&attempt.accepted, 1});
    const auto is_in_cone = [&](int variable) { return std::ranges::binary_search(cone, variable); };
    const auto add = [&](Term taken, const encode::Reaction& reaction, const encode::Atom& atom) {
      const Event& event = model_.events[reaction.event];
      for (const AtomCase& each : cases_of(terms_, atom)) {
        goals.push_back({.what = fmt::format("on {}: {}", event.name, each.what),
                         .name = fmt::format("after_{}_{}", snake_case(event.name), each.name),
                         .location = atom.expr->location,
                         .need = each.kind == AtomCase::Kind::border ? Need::required : Need::extra,
                         .action = action,
                         .condition = attempt.taken,
                         .step_before = terms_.all({taken, reaction.happens, each.condition})});
        if (!event.is_rejection()) goals.back().turn = {reaction.event, attempt.accepted};
      }
    };
    for (const int writer : slicer_.writers(cone)) {
      const encode::CoverageData& step = encoding_.coverage_data[writer];
      for (const encode::Reaction& reaction : step.reactions) {
        for (const encode::Atom& atom : reaction.atoms) {
          if (std::ranges::any_of(variables_below(picked(reaction.before, atom.decided)), is_in_cone))
            add(step.taken, reaction, atom);
        }
      }
    }
  }

  const Model& model_;
  encode::Encoding& encoding_;
  Terms& terms_;
  Slicer slicer_;
  std::map<Term, int> variable_of_;
  FirstAskers asked_;
};

}  // namespace

void CoverageGoal::map_terms(const std::function<Term(Term)>& image) {
  for (Term* term : {&condition, &decides, &step_before}) *term = image(*term);
  if (turn) turn->verdict = image(turn->verdict);
  history.now = image(history.now);
  for (encode::Filter* filter : {&history.pattern, &history.since}) *filter = encode::mapped(std::move(*filter), image);
  for (Letter& letter : word) {
    letter.filter = encode::mapped(std::move(letter.filter), image);
    letter.condition = image(letter.condition);
  }
}

std::vector<CoverageGoals> coverage_goals_of(const Model& model, const std::vector<const Goal*>& properties,
                                             encode::Encoding& encoding) {
  return GoalCollector(model, encoding).all(properties);
}

}  // namespace orcheck::scenarios
