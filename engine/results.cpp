#include "engine/results.hpp"

#include <algorithm>
#include <utility>

namespace orcheck {

using Status = Finding::Status;

Results::Results(const std::vector<Problem>& problems, const std::vector<Request>& requests,
                 std::function<void()> on_all_settled)
    : entries_(requests.size()), on_all_settled_(std::move(on_all_settled)) {
  for (int problem = 0; problem < std::ssize(problems); ++problem) {
    for (const Aim& aim : problems[problem].aims) {
      Entry& entry = entries_[aim.question];
      if (entry.problems.empty() || entry.problems.back() != problem) entry.problems.push_back(problem);
      entry.unproved = std::max(entry.unproved, aim.part + 1);
      entry.parts.resize(entry.unproved);
    }
  }
  for (int question = 0; question < std::ssize(requests); ++question) {
    entries_[question].needs_simplest = requests[question].premises.empty();
    for (const int premise : requests[question].premises) entries_[premise].dependants.push_back(question);
    if (entries_[question].parts.empty()) ++settled_;
  }
}

std::vector<Finding> Results::findings() const {
  const std::lock_guard lock(mutex_);
  std::vector<Finding> all;
  for (const Entry& entry : entries_) {
    Finding& finding = all.emplace_back(entry.finding);
    finding.was_cut_short = !entry.is_settled && entry.work > 0;
    finding.met_large_orbit = entry.met_large_orbit;
    if (finding.status != Status::open) continue;
    for (int part = 0; part < std::ssize(entry.parts); ++part) {
      if (entry.parts[part].proved_in >= 0) continue;
      const int depth = entry.parts[part].clear_depth;
      finding.clear_depth = finding.open_parts.empty() ? depth : std::min(finding.clear_depth, depth);
      finding.open_parts.push_back(part);
    }
  }
  return all;
}

bool Results::wants_proof(const Aim& aim) const {
  const std::lock_guard lock(mutex_);
  const Entry& entry = entries_[aim.question];
  return !entry.is_settled && !entry.parts[aim.part].is_ruled_out && !entry.parts[aim.part].is_reached;
}

bool Results::is_open(int question) const {
  const std::lock_guard lock(mutex_);
  return !entries_[question].is_settled && entries_[question].finding.status == Status::open;
}

bool Results::wants_path(const Aim& aim) const { return is_open(aim.question) && !is_ruled_out(aim); }

bool Results::is_unsettled(const Aim& aim) const {
  const std::lock_guard lock(mutex_);
  return !entries_[aim.question].is_settled && entries_[aim.question].parts[aim.part].proved_in < 0;
}

bool Results::is_ruled_out(const Aim& aim) const {
  const std::lock_guard lock(mutex_);
  return entries_[aim.question].parts[aim.part].is_ruled_out;
}

bool Results::is_proved_in(const Aim& aim, int problem) const {
  const std::lock_guard lock(mutex_);
  return entries_[aim.question].parts[aim.part].proved_in == problem;
}

int Results::clear_depth(const Aim& aim) const {
  const std::lock_guard lock(mutex_);
  return entries_[aim.question].parts[aim.part].clear_depth;
}

Finding Results::best_path(int question) const {
  const std::lock_guard lock(mutex_);
  return entries_[question].finding;
}

void Results::note_clear(const Aim& aim, int depth) {
  const std::lock_guard lock(mutex_);
  int& known = entries_[aim.question].parts[aim.part].clear_depth;
  known = std::max(known, depth);
}

void Results::note_ruled_out(const Aim& aim) {
  const std::lock_guard lock(mutex_);
  entries_[aim.question].parts[aim.part].is_ruled_out = true;
}

void Results::note_proof(const Aim& aim, int problem, Method method, Backend solver) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[aim.question];
  if (entry.is_settled || entry.parts[aim.part].proved_in >= 0) return;
  entry.parts[aim.part].proved_in = problem;
  entry.parts[aim.part].is_ruled_out = true;
  if (--entry.unproved > 0) return;
  entry.finding = {.status = Status::unreachable, .method = method, .solver = solver};
  settle(entry);
}

void Results::note_large_orbit(const Aim& aim) {
  const std::lock_guard lock(mutex_);
  entries_[aim.question].met_large_orbit = true;
}

bool Results::note_path(const Aim& aim, const Finding& finding, bool is_final) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[aim.question];
  entry.parts[aim.part].is_reached = true;
  if (entry.is_settled || entry.is_being_traced) return false;
  if (entry.finding.status == Status::open || finding.path.length() < entry.finding.path.length())
    entry.finding = finding;
  for (const int dependant : entry.dependants) settle(entries_[dependant]);
  if (is_final || !entry.needs_simplest) settle(entry);
  return start_tracing(entry);
}

void Results::expect_first_round(int question) {
  const std::lock_guard lock(mutex_);
  ++entries_[question].first_rounds;
}

bool Results::end_first_round(int question) {
  const std::lock_guard lock(mutex_);
  --entries_[question].first_rounds;
  return start_tracing(entries_[question]);
}

bool Results::start_tracing(Entry& entry) {
  return !entry.is_settled && entry.finding.status == Status::reachable && entry.first_rounds == 0 &&
         !std::exchange(entry.is_being_traced, true);
}

void Results::post(int question, const Finding& finding, bool is_final) {
  const std::lock_guard lock(mutex_);
  entries_[question].finding = finding;
  if (is_final) settle(entries_[question]);
}

void Results::settle(Entry& entry) {
  if (!std::exchange(entry.is_settled, true) && ++settled_ == entries_.size()) on_all_settled_();
}

void Results::count_work(std::span<const Aim> aims, int change) {
  const std::lock_guard lock(mutex_);
  for (const Aim& aim : aims) entries_[aim.question].work += change;
}

}  // namespace orcheck
