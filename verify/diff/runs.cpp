#include "verify/diff/runs.hpp"

#include <fmt/format.h>

#include <list>

#include "model/spelling.hpp"
#include "verify/diff/validity.hpp"

namespace orcheck::verify {
namespace {

constexpr std::size_t most_changes_named = 8;

std::vector<Expr> start_of(const Model& model) {
  std::vector<Expr> conditions;
  conditions.reserve(model.initially.size());
  for (const Condition& condition : model.initially) conditions.push_back(condition.holds);
  return conditions;
}

class RunComparison {
 public:
  RunComparison(Translation& translation, const RuleChanges& rules, Backend backend)
      : translation_(translation),
        old_(translation.old_model()),
        new_(translation.new_model()),
        rules_(rules),
        backend_(backend),
        is_shared_(new_.variables.size()),
        changed_(rules.changed) {}

  RunChanges run() {
    compare_declarations();
    compare_starts();
    compare_actions();
    RunChanges changes{.influenced = influenced()};
    if (found_.empty()) return changes;
    std::vector<std::string> texts;
    for (const Diagnostic& each : found_) {
      if (std::ranges::count(texts, each.message) == 0) texts.push_back(each.message);
    }
    const std::int64_t more = std::ssize(texts) - static_cast<std::int64_t>(most_changes_named);
    if (more > 1) {
      texts.resize(most_changes_named);
      texts.push_back(fmt::format("there are {} more changes", more));
    }
    changes.warning = {"other_runs",
                       fmt::format("the new model may have other runs: {}. An attempt that only one model makes is no "
                                   "difference if both would judge it alike, so check the new model too",
                                   fmt::join(texts, "; ")),
                       found_.front().location};
    return changes;
  }

 private:
  void note(const Location& location, std::string text) { found_.push_back({location, std::move(text)}); }

  void compare_declarations() {
    for (int index = 0; index < std::ssize(old_.variables); ++index) {
      if (translation_.variable(index) < 0) continue;
      const Variable& before = old_.variables[index];
      const Variable& now = new_.variables[translation_.variable(index)];
      is_shared_[translation_.variable(index)] = true;
      if (same(before, now) || (before.owner == Owner::safeguard && now.owner == Owner::safeguard)) continue;
      note(now.location, now.name + (before.initial != now.initial ? " starts otherwise" : " is declared otherwise"));
    }
    for (int index = 0; index < std::ssize(old_.events); ++index) {
      const int event = translation_.event(index);
      if (event >= 0 && old_.events[index].kind != new_.events[event].kind)
        note(new_.events[event].location, new_.events[event].name + " is another kind of operation");
    }
  }

  bool implies(const std::vector<Expr>& premises, const std::vector<Expr>& conclusions) {
    return std::ranges::all_of(conclusions, [&](const Expr& conclusion) {
      return is_ruled_out(
          [&] { return encode::breach_of_implication(translation_.host(), premises, conclusion, {}, -1); }, backend_);
    });
  }

  void compare_starts() {
    const std::vector<Expr> now = start_of(new_);
    const std::optional<std::vector<Expr>> before = translation_(start_of(old_));
    if (before && (same(*before, now) || (implies(*before, now) && implies(now, *before)))) return;
    note(now.empty() ? Location{} : new_.initially.front().location, "`initially` allows other states");
    changed_.merge(Footprint(old_).add(start_of(old_)).reads);
    changed_.merge(Footprint(new_).add(now).reads);
    changed_.insert(Footprint::any_step);
  }

  enum class Likeness { same_text, same_effect, renamed };

  bool are_alike(const Action& before, const Action& now, Likeness likeness) {
    if (before.kind != now.kind || before.fair != now.fair ||
        (before.owner == Owner::orchestrator) != (now.owner == Owner::orchestrator))
      return false;
    if (likeness == Likeness::renamed ? before.kind != Action::Kind::step : before.name != now.name) return false;
    const Behaviour original = behaviour_of(old_, before);
    const Behaviour target = behaviour_of(new_, now);
    const std::optional<std::vector<int>> slots = Translation::slots_of(original.fields, target.fields);
    if (!slots) return false;
    std::vector<int> fair_params = before.fair_params;
    for (int& slot : fair_params) slot = (*slots)[slot];
    const std::optional<Behaviour> moved = translation_(original, *slots);
    if (!moved || !std::ranges::is_permutation(fair_params, now.fair_params)) return false;
    return same(*moved, target) ||
           (likeness != Likeness::same_text &&
            is_ruled_out([&] { return encode::difference_between(translation_.host(), *moved, target, is_shared_); },
                         backend_));
  }

  void compare_actions() {
    std::list<const Action*> before;
    std::list<const Action*> now;
    for (const Action& action : old_.actions) before.push_back(&action);
    for (const Action& action : new_.actions) now.push_back(&action);
    for (const Likeness likeness : {Likeness::same_text, Likeness::same_effect, Likeness::renamed}) {
      std::erase_if(before, [&](const Action* action) {
        const auto twin =
            std::ranges::find_if(now, [&](const Action* other) { return are_alike(*action, *other, likeness); });
        if (twin == now.end()) return false;
        if (likeness == Likeness::renamed) changed_.insert(Footprint::any_step);
        now.erase(twin);
        return true;
      });
    }
    for (const Action* action : now) {
      const bool is_new = position_of(old_.actions, action->name) < 0;
      note(action->location, action_text(new_, *action) + (is_new ? " is new" : " behaves otherwise"));
      add_writes(new_, *action);
    }
    for (const Action* action : before) {
      const int twin = position_of(new_.actions, action->name);
      note({}, twin < 0 ? action_text(old_, *action) + " is gone"
                        : action_text(new_, new_.actions[twin]) + " behaves otherwise");
      add_writes(old_, *action);
    }
  }

  static Footprint footprint_of(const Model& model, const Action& action) {
    Footprint footprint(model);
    footprint.add(behaviour_of(model, action));
    if (action.event >= 0) add_safeguard(footprint, model, model.events[action.event]);
    footprint.writes.insert(Footprint::any_step);
    return footprint;
  }

  void add_writes(const Model& model, const Action& action) { changed_.merge(footprint_of(model, action).writes); }

  /// A step happens or fails as a whole, so all that it reads or stores into can influence all that it writes.
  Names influenced() {
    for (const Model* model : {&old_, &new_}) {
      for (const Action& action : model->actions) {
        if (action.kind == Action::Kind::attempt && !has_same_verdict(*model, model->events[action.event]))
          add_writes(*model, action);
      }
    }
    if (changed_.empty()) return {};
    changed_.insert(Footprint::any_step);
    std::vector<Footprint> parts;
    for (const Model* model : {&old_, &new_}) {
      for (const Action& action : model->actions) {
        Footprint& part = parts.emplace_back(footprint_of(*model, action));
        std::ranges::copy_if(part.writes, std::inserter(part.reads, part.reads.end()),
                             [](const std::string& name) { return name != Footprint::any_step; });
      }
      Footprint& start = parts.emplace_back(Footprint(*model).add(start_of(*model)));
      start.writes = start.reads;
    }
    return influenced_by(std::move(changed_), parts);
  }

  bool has_same_verdict(const Model& model, const Event& operation) const {
    const auto sets = rules_.same_sets.find(operation.name);
    if (sets == rules_.same_sets.end()) return false;
    const auto has = [&](Goal::Kind set) { return std::ranges::count(sets->second, set) > 0; };
    // An ideal safeguard may give `unmet` for an `allow`, by its name.
    return has(Goal::Kind::newly_accepted) &&
           (operation.check || !model.ideal_safeguard || has(Goal::Kind::newly_allowed));
  }

  Translation& translation_;
  const Model& old_;
  const Model& new_;
  const RuleChanges& rules_;
  Backend backend_;
  std::vector<bool> is_shared_;  ///< By variable of the new model.
  Names changed_;
  std::vector<Diagnostic> found_;
};

}  // namespace

RunChanges compare_runs(Translation& translation, const RuleChanges& rules, Backend backend) {
  return RunComparison(translation, rules, backend).run();
}

}  // namespace orcheck::verify
