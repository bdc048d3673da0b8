#include "engine/portfolio/results.hpp"

#include <algorithm>
#include <utility>
#include "support/errors.hpp"

namespace orcheck::engine {

using Status = SearchResult::Status;

Results::Results(const std::vector<Problem>& problems, const std::vector<Request>& requests,
                 std::function<void()> on_all_settled)
    : entries_(requests.size()), on_all_settled_(std::move(on_all_settled)) {
  for (int problem = 0; problem < std::ssize(problems); ++problem) {
    for (const Property& property : problems[problem].properties) {
      Entry& entry = entries_[property.question];
      if (entry.problems.empty() || entry.problems.back() != problem) entry.problems.push_back(problem);
      entry.unproved = std::max(entry.unproved, property.part + 1);
      entry.parts.resize(entry.unproved);
    }
  }
  for (int question = 0; question < std::ssize(requests); ++question) {
    entries_[question].needs_simplest = requests[question].needs_simplest && requests[question].premises.empty();
    for (const int premise : requests[question].premises) entries_[premise].dependants.push_back(question);
    if (entries_[question].parts.empty()) ++settled_;
  }
}

std::vector<SearchResult> Results::all() const {
  const std::lock_guard lock(mutex_);
  std::vector<SearchResult> all;
  for (const Entry& entry : entries_) {
    SearchResult& found = all.emplace_back(entry.found);
    found.was_cut_short = !entry.is_settled && entry.work > 0;
    found.met_large_orbit = entry.met_large_orbit;
    if (found.status != Status::open) continue;
    for (int part = 0; part < std::ssize(entry.parts); ++part) {
      if (entry.parts[part].proof.problem >= 0) continue;
      const int depth = entry.parts[part].clear_depth;
      found.clear_depth = found.open_parts.empty() ? depth : std::min(found.clear_depth, depth);
      found.open_parts.push_back(part);
    }
  }
  return all;
}

bool Results::wants_proof(const Property& property) const {
  const std::lock_guard lock(mutex_);
  const Entry& entry = entries_[property.question];
  return !entry.is_settled && !entry.parts[property.part].is_ruled_out && !entry.parts[property.part].is_reached;
}

bool Results::is_open(int question) const {
  const std::lock_guard lock(mutex_);
  return !entries_[question].is_settled && entries_[question].found.status == Status::open;
}

bool Results::wants_path(const Property& property) const {
  return is_open(property.question) && !is_ruled_out(property);
}

bool Results::is_unsettled(const Property& property) const {
  const std::lock_guard lock(mutex_);
  return !entries_[property.question].is_settled && entries_[property.question].parts[property.part].proof.problem < 0;
}

bool Results::is_ruled_out(const Property& property) const {
  const std::lock_guard lock(mutex_);
  return entries_[property.question].parts[property.part].is_ruled_out;
}

bool Results::is_proved_in(const Property& property, int problem) const {
  const std::lock_guard lock(mutex_);
  return entries_[property.question].parts[property.part].proof.problem == problem;
}

int Results::clear_depth(const Property& property) const {
  const std::lock_guard lock(mutex_);
  return entries_[property.question].parts[property.part].clear_depth;
}

SearchResult Results::best_path(int question) const {
  const std::lock_guard lock(mutex_);
  return entries_[question].found;
}

void Results::note_clear(const Property& property, int depth) {
  const std::lock_guard lock(mutex_);
  int& known = entries_[property.question].parts[property.part].clear_depth;
  known = std::max(known, depth);
}

void Results::note_ruled_out(const Property& property) {
  const std::lock_guard lock(mutex_);
  entries_[property.question].parts[property.part].is_ruled_out = true;
}

void Results::note_proof(const Property& property, Certified proof, Method method, Backend solver) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[property.question];
  if (entry.is_settled || entry.parts[property.part].proof.problem >= 0) return;
  ORCHECK_ASSERT(!entry.parts[property.part].is_reached);
  entry.parts[property.part].proof = std::move(proof);
  entry.parts[property.part].is_ruled_out = true;
  if (--entry.unproved > 0) return;
  entry.found = {.status = Status::unreachable, .method = method, .solver = solver};
  for (const Part& part : entry.parts) entry.found.proofs.push_back(part.proof);
  settle(entry);
}

void Results::note_large_orbit(const Property& property) {
  const std::lock_guard lock(mutex_);
  entries_[property.question].met_large_orbit = true;
}

bool Results::note_path(const Property& property, const SearchResult& found, bool is_final) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[property.question];
  ORCHECK_ASSERT(entry.parts[property.part].proof.problem < 0);
  entry.parts[property.part].is_reached = true;
  if (entry.is_settled || entry.is_being_traced) return false;
  if (entry.found.status == Status::open || found.path.length() < entry.found.path.length()) entry.found = found;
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
  return !entry.is_settled && entry.found.status == Status::reachable && entry.first_rounds == 0 &&
         !std::exchange(entry.is_being_traced, true);
}

void Results::post(int question, const SearchResult& found, bool is_final) {
  const std::lock_guard lock(mutex_);
  entries_[question].found = found;
  if (is_final) settle(entries_[question]);
}

void Results::settle(Entry& entry) {
  if (!std::exchange(entry.is_settled, true) && ++settled_ == entries_.size()) on_all_settled_();
}

void Results::count_work(std::span<const Property> properties, int change) {
  const std::lock_guard lock(mutex_);
  for (const Property& property : properties) entries_[property.question].work += change;
}

}  // namespace orcheck::engine
