#include "scenarios/generate/test_generator.hpp"

#include "encode/monitors/saturation.hpp"
#include "engine/portfolio/search.hpp"
#include "engine/solvers.hpp"

namespace orcheck::scenarios {
namespace {

constexpr std::int64_t work_for_a_question = 150'000;
/// The search ends after this many lengths in a row with nothing new, of which only a few may be too hard to decide.
constexpr int most_barren_lengths = 8;
constexpr int most_stalls = 3;

}  // namespace

TestGenerator::TestGenerator(encode::Encoding& encoding, const std::vector<CoverageGoal>& goals,
                             const engine::SearchOptions& options)
    : encoding_(encoding), options_(options), before_unrolling_(encoding.system), runs_(encoding) {
  std::map<std::string, std::size_t> numbers;
  for (const CoverageGoal& goal : goals) {
    const std::size_t number = numbers.try_emplace(goal.what, topics_.size()).first->second;
    if (number == topics_.size()) topics_.emplace_back();
    topics_[number].ways.push_back(&goal);
  }
  for (Topic& topic : topics_) {
    topic.is_impossible = std::ranges::all_of(topic.ways, [&](const CoverageGoal* way) {
      return encoding.system.terms.and_of(way->condition, way->decides) == false_term || way->step_before == false_term;
    });
  }
}

Term TestGenerator::shows(int topic, int step, bool deciding) {
  const auto [known, is_new] = shows_.try_emplace({topic, step, deciding}, false_term);
  if (!is_new) return known->second;
  for (const CoverageGoal* way : topics_[topic].ways)
    known->second = encoding_.system.terms.or_of(known->second, runs_.shows(*way, step, deciding));
  return known->second;
}

bool TestGenerator::is_wanted(int topic, bool deciding) const {
  const Topic& about = topics_[topic];
  return deciding ? !about.is_shown_deciding : !about.is_shown && about.is_required();
}

void TestGenerator::look_nearby(int depth) {
  sweep(depth, true);
  sweep(depth, false);
}

void TestGenerator::sweep(int depth, bool deciding) {
  bool is_complete = deciding;
  int barren = 0;
  int stalls = 0;
  for (int length = 1; length <= depth && stalls < most_stalls && (barren < most_barren_lengths || !deciding);
       ++length) {
    ++barren;
    bool has_stalled = false;
    for (const std::vector<int>& group : groups(length, deciding)) {
      try {
        const auto solver = solver_with(runs_.unroller().run(length - 1));
        while (visit_next(*solver, group, length, deciding)) barren = stalls = 0;
      } catch (const OutOfWork&) {
        has_stalled = true;
      } catch (const Undecidable&) {
        return;
      }
    }
    stalls += has_stalled ? 1 : 0;
    is_complete = is_complete && !has_stalled;
    for (Topic& topic : topics_) topic.clear_depth += is_complete ? 1 : 0;
  }
}

std::unique_ptr<Solver> TestGenerator::solver_with(const std::vector<Term>& facts) {
  auto solver = make_solver(encoding_.system.terms, engine::solver_for_runs(options_.backend, runs_.cone()));
  for (const Term fact : facts) solver->add(fact);
  return solver;
}

/// A solver slows down with all that it was ever told, so each has one length and one operation.
std::vector<std::vector<int>> TestGenerator::groups(int length, bool deciding) {
  std::map<int, std::vector<int>> by_operation;
  for (int topic = 0; topic < std::ssize(topics_); ++topic) {
    if (is_wanted(topic, deciding) && shows(topic, length - 1, deciding) != false_term)
      by_operation[topics_[topic].ways.front()->event].push_back(topic);
  }
  std::vector<std::vector<int>> all;
  for (auto& entry : by_operation) all.push_back(std::move(entry.second));
  return all;
}

bool TestGenerator::visit_next(Solver& solver, const std::vector<int>& group, int length, bool deciding) {
  std::vector<int> open;
  std::vector<Term> any;
  for (const int topic : group) {
    if (!is_wanted(topic, deciding)) continue;
    open.push_back(topic);
    any.push_back(shows(topic, length - 1, deciding));
  }
  std::vector<Term> demands;
  const auto find = [&](std::span<const Term> among) {
    solver.allow(work_for_a_question);
    return !among.empty() && solver.solve(demands, among);
  };
  this_task::checkpoint();
  if (!find(any)) return false;
  engine::Assignment found(encoding_.system.terms, runs_.choices(length));
  found.take_from(solver);

  // One run serves as many topics as it can.
  try {
    while (true) {
      const auto served =
          std::stable_partition(any.begin(), any.end(), [&](Term shown) { return !found.holds(shown); });
      demands.insert(demands.end(), served, any.end());
      any.erase(served, any.end());
      if (!find(any)) break;
      found.take_from(solver);
    }
  } catch (const OutOfWork&) {
    // It serves those that it has.
  }
  std::ranges::copy(runs_.unroller().run(length - 1), std::back_inserter(demands));
  const auto narrow = solver_with(demands);
  narrow->allow(work_for_a_question);
  found.minimise(*narrow, encoding_.system.terms.all(demands));
  const int topic = *std::ranges::find_if(open, [&](int one) { return found.holds(shows(one, length - 1, deciding)); });
  add_visit({runs_.path_of(found, length), topic});
  return true;
}

void TestGenerator::add_visit(Visit visit) {
  engine::Assignment values = runs_.assignment_of(visit.path);
  for (int number = 0; number < std::ssize(topics_); ++number) {
    Topic& topic = topics_[number];
    const int last = visit.path.length() - 1;
    topic.is_shown_deciding = topic.is_shown_deciding || values.holds(shows(number, last, true));
    topic.is_shown = topic.is_shown || values.holds(shows(number, last, false));
  }
  visits_.push_back(std::move(visit));
}

std::set<int> TestGenerator::shown_by(const Path& path) {
  engine::Assignment values = runs_.assignment_of(path);
  std::set<int> shown;
  for (int step = 0; step < path.length(); ++step) {
    const encode::CoverageData& taken = encoding_.coverage_data[path.steps[step].front().small()];
    for (int number = 0; number < std::ssize(topics_); ++number) {
      const Topic& topic = topics_[number];
      const auto is_its_operation = [&](const CoverageGoal* way) {
        return way->event == taken.recording.occurrence.event;
      };
      const bool counts = topic.is_shown_deciding || (topic.is_shown && topic.is_required());
      if (counts && std::ranges::any_of(topic.ways, is_its_operation) &&
          values.holds(shows(number, step, topic.is_shown_deciding))) {
        shown.insert(number);
      }
    }
  }
  return shown;
}

void TestGenerator::look_far(Cancellation& cancellation) {
  System& system = before_unrolling_;
  std::vector<int> left;
  engine::Problem problem{.system = &system};
  engine::SearchOptions options = options_;
  options.is_survey = true;
  for (int number = 0; number < std::ssize(topics_); ++number) {
    const Topic& topic = topics_[number];
    if (topic.is_shown_deciding || topic.is_impossible || !topic.is_required()) continue;
    if (!std::ranges::all_of(topic.ways, &CoverageGoal::is_about_one_step)) continue;
    std::vector<Term> ways;
    for (const CoverageGoal* way : topic.ways) ways.push_back(system.terms.and_of(way->condition, way->decides));
    problem.properties.push_back({static_cast<int>(left.size()), {system.terms.any(ways), true}});
    left.push_back(number);
  }
  std::vector<Term*> conditions;
  for (engine::Property& property : problem.properties) conditions.push_back(&property.target.condition);
  encode::saturate(system, encoding_.counters, conditions);

  std::vector<engine::SearchResult> findings;
  const auto ask = [&] {
    this_task::idle([&] {
      findings = engine::search({problem}, std::vector<engine::Request>(left.size()), options, cancellation);
    });
  };
  ask();
  for (const engine::Property& property : problem.properties)
    topics_[left[property.question]].is_impossible =
        findings[property.question].status == engine::SearchResult::Status::unreachable;
  std::erase_if(problem.properties, [&](const engine::Property& property) {
    return findings[property.question].status != engine::SearchResult::Status::reachable;
  });
  if (problem.properties.empty()) return;
  options.is_survey = false;
  ask();
  for (const engine::Property& property : problem.properties) {
    if (findings[property.question].status == engine::SearchResult::Status::reachable &&
        !topics_[left[property.question]].is_shown_deciding)
      add_visit({findings[property.question].path, left[property.question]});
  }
}

}  // namespace orcheck::scenarios
