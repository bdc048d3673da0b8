// Bounded model checking by length finds the shortest runs, but a solver is slow to see that n things cannot be done in
// fewer than n steps. So what that leaves is looked for in rounds, in each of which every action may be taken once, in
// a fixed order (Rintanen, Heljanko and Niemelä, 2006). Such a run is then cut down.

#include "scenarios/generate/test_generator.hpp"

#include "engine/solvers.hpp"
#include "support/errors.hpp"

namespace orcheck::scenarios {
namespace {

constexpr std::int64_t work_for_a_question = 150'000;
constexpr std::int64_t work_for_packing = 5'000;
constexpr std::int64_t work_for_lengths = 250'000;
constexpr std::int64_t work_for_rounds = 3'000'000;
constexpr std::size_t topics_for_a_solver = 100;
/// The search by length ends after this many in a row with nothing new.
constexpr int most_barren_lengths = 8;

}  // namespace

TestGenerator::TestGenerator(const encode::Encoding& encoding, const Slicer& slicer, const CoverageGoals& goals,
                             Backend backend)
    : cone_(encoding, slicer, goals), unrolling_(cone_), backend_(backend) {
  std::map<std::string, std::size_t> numbers;
  for (int index = 0; index < std::ssize(goals); ++index) {
    const std::size_t number = numbers.try_emplace(goals[index].what, topics_.size()).first->second;
    if (number == topics_.size()) topics_.push_back({.need = goals[index].need});
    topics_[number].ways.push_back(index);
  }
}

std::unique_ptr<Solver> TestGenerator::new_solver() {
  return make_solver(cone_.slice.system.terms, engine::solver_for_runs(backend_, cone_.cone));
}

Term TestGenerator::shows(Unrolling& runs, int topic, int before, bool deciding) {
  std::vector<Term> ways;
  for (const int way : topics_[topic].ways) ways.push_back(runs.shows(way, before, deciding));
  return cone_.slice.system.terms.any(ways);
}

bool TestGenerator::is_shown(int topic, int before, bool deciding) {
  return std::ranges::any_of(topics_[topic].ways, [&](int way) { return unrolling_.is_shown(way, before, deciding); });
}

bool TestGenerator::is_open(int topic, bool deciding) const {
  const Topic& about = topics_[topic];
  return deciding ? !about.is_shown_deciding && !about.cannot_decide
                  : !about.is_shown && about.need == CoverageGoal::Need::required;
}

std::vector<int> TestGenerator::open_topics(bool deciding) const {
  std::vector<int> open;
  for (int topic = 0; topic < std::ssize(topics_); ++topic) {
    if (is_open(topic, deciding)) open.push_back(topic);
  }
  return open;
}

void TestGenerator::search(int depth, bool is_limit) {
  try {
    rule_out_impossible();
    for (const bool deciding : {true, false}) {
      if (search_by_length(depth, deciding, is_limit) || is_limit) continue;
      for (const int rounds : {2, 4}) search_by_rounds(rounds, deciding);
    }
  } catch (const Undecidable&) {
    // What is left is listed as not covered.
  }
}

void TestGenerator::rule_out_impossible() {
  const auto solver = new_solver();
  std::map<Term, bool> is_possible{{false_term, false}, {true_term, true}};
  for (Topic& topic : topics_) {
    topic.cannot_decide = std::ranges::none_of(topic.ways, [&](int way) {
      if (cone_.goals[way].step_before == false_term) return false;
      const Term last = cone_.last_step(way, true);
      const auto [known, is_new] = is_possible.try_emplace(last, true);
      try {
        solver->allow(work_for_packing);
        if (is_new && cone_.is_bounded(last)) known->second = solver->can_hold(last);
      } catch (const OutOfWork&) {
        // It may be possible.
      }
      return known->second;
    });
  }
}

/// Says whether it got through the lengths without running out of work.
bool TestGenerator::search_by_length(int depth, bool deciding, bool is_last_resort) {
  const auto solver = new_solver();
  const std::int64_t work = is_last_resort ? work_for_rounds : work_for_lengths;
  const int longest = cone_.is_of_states() ? depth : depth - 1;
  bool is_complete = true;
  for (int before = 0, barren = 0; before <= longest && (barren < most_barren_lengths || !deciding);
       ++before, ++barren) {
    if (open_topics(deciding).empty()) return true;
    for (const Term step : unrolling_.steps(before)) solver->add(step);
    try {
      while (solver->work() < work && visit_next({unrolling_, *solver, before, deciding}, open_topics(deciding)))
        barren = -1;
    } catch (const OutOfWork&) {
      is_complete = false;
    }
    if (solver->work() >= work || (!is_complete && !is_last_resort)) return false;
    for (Topic& topic : topics_) topic.clear_depth += deciding && is_complete ? 1 : 0;
  }
  return is_complete;
}

void TestGenerator::search_by_rounds(int rounds, bool deciding) {
  System& system = cone_.slice.system;
  Terms& terms = system.terms;
  const std::int64_t idle = std::ssize(system.transitions);
  std::vector<Term> selectors;
  for (std::int64_t slot = 0; slot < rounds * idle; ++slot) {
    if (system.transitions[slot % idle].possible != false_term)
      selectors.push_back(terms.ite(terms.fresh_bool(), terms.number(slot % idle), terms.number(idle)));
  }
  // Some goals are about the step just before the last.
  selectors.push_back(terms.ite(terms.fresh_bool(), terms.fresh_like(system.selector()), terms.number(idle)));
  const int before = static_cast<int>(selectors.size());
  Unrolling runs(cone_, std::move(selectors));

  // A solver slows down with all that it was ever told, and a topic that is too hard holds up those beside it.
  std::vector<int> waiting = open_topics(deciding);
  std::int64_t work = 0;
  for (; !waiting.empty() && work < work_for_rounds; std::erase_if(
           waiting, [&](int topic) { return !is_open(topic, deciding); })) {
    const auto end = waiting.begin() + static_cast<std::ptrdiff_t>(std::min(waiting.size(), topics_for_a_solver));
    std::vector<int> batch(waiting.begin(), end);
    waiting.erase(waiting.begin(), end);
    const auto solver = new_solver();
    for (const Term step : runs.steps(before)) solver->add(step);
    solver->add(runs.joins(before));
    try {
      while (visit_next({runs, *solver, before, deciding}, batch))
        std::erase_if(batch, [&](int topic) { return !is_open(topic, deciding); });
    } catch (const OutOfWork&) {
      // What is left of the batch gets another chance in more rounds.
    }
    work += solver->work();
  }
}

bool TestGenerator::visit_next(const Query& query, std::vector<int> among) {
  const bool deciding = query.deciding;
  const auto shown = [&](int topic) { return shows(query.runs, topic, query.before, query.deciding); };
  std::vector<Term> demands{query.runs.joins(query.before)};
  std::vector<int> served;
  Path path;
  const auto find = [&](std::int64_t work) {
    std::vector<Term> any;
    std::ranges::transform(among, std::back_inserter(any), shown);
    std::erase(any, false_term);
    query.solver.allow(work);
    if (any.empty() || !query.solver.solve(demands, any)) return false;
    path = query.runs.path_in(query.solver, query.before);
    unrolling_.load(path, path.length() - 1);
    const auto first = std::stable_partition(
        among.begin(), among.end(), [&](int topic) { return !is_shown(topic, path.length() - 1, query.deciding); });
    if (first == among.end()) throw InternalFault("a run that a solver gave shows nothing");
    for (const int topic : std::span(first, among.end())) demands.push_back(shown(served.emplace_back(topic)));
    among.erase(first, among.end());
    return true;
  };
  this_task::checkpoint();
  if (!find(work_for_a_question)) return false;
  // Among runs of one length, each serves as many topics as it can. In rounds, that would make them long.
  const bool is_by_length = &query.runs == &unrolling_;
  try {
    while (is_by_length && find(work_for_packing)) continue;
  } catch (const OutOfWork&) {
    // It serves those that it has.
  }
  std::ranges::sort(served);
  path = shortened(std::move(path), is_by_length ? served : std::vector{served.front()}, deciding);
  unrolling_.load(path, path.length() - 1);
  std::vector<Term> wanted;
  for (const int topic : open_topics(deciding)) {
    if (is_shown(topic, path.length() - 1, deciding))
      wanted.push_back(shows(unrolling_, topic, path.length() - 1, deciding));
  }
  SolverChoice choice = engine::solver_for_runs(backend_, cone_.cone);
  if (backend_ == Backend::automatic && !cone_.cone.starts_or_reads_unbounded) choice.backend = Backend::builtin;
  add_visit({unrolling_.simplest(std::move(path), cone_.slice.system.terms.all(wanted), choice), served.front()});
  return true;
}

Path TestGenerator::shortened(Path path, const std::vector<int>& topics, bool deciding) {
  for (int step = path.length() - 2; step >= 0; --step) {
    Path shorter = path;
    shorter.steps.erase(shorter.steps.begin() + step);
    const int before = shorter.length() - 1;
    if (unrolling_.load(shorter, before) &&
        std::ranges::all_of(topics, [&](int topic) { return is_shown(topic, before, deciding); }))
      path = std::move(shorter);
  }
  return path;
}

void TestGenerator::add_visit(Visit visit) {
  const int before = visit.path.length() - 1;
  unrolling_.load(visit.path, before);
  for (int number = 0; number < std::ssize(topics_); ++number) {
    Topic& topic = topics_[number];
    topic.is_shown_deciding = topic.is_shown_deciding || is_shown(number, before, true);
    topic.is_shown = topic.is_shown || is_shown(number, before, false);
  }
  ORCHECK_ASSERT(topics_[visit.topic].is_shown);
  visits_.push_back(std::move(visit));
}

std::vector<TestGenerator::Sighting> TestGenerator::sightings_in(const Path& path) {
  const auto [own, numbers] = cone_.from_whole(path);
  const bool is_of_states = cone_.is_of_states();
  std::vector<Sighting> found;
  for (int before = 0; before < own.length(); ++before) {
    if (!is_of_states && !cone_.last_actions.contains(own.steps[before].front())) continue;
    this_task::checkpoint();
    unrolling_.load(own, before);
    const int length = !is_of_states ? numbers[before] + 1 : before == 0 ? 0 : numbers[before - 1] + 1;
    for (int topic = 0; topic < std::ssize(topics_); ++topic) {
      const bool decides = is_shown(topic, before, true);
      if (decides || (topics_[topic].need == CoverageGoal::Need::required && is_shown(topic, before, false)))
        found.push_back({topic, length, decides});
    }
  }
  return found;
}

}  // namespace orcheck::scenarios
