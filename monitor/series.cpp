#include "monitor/series.hpp"

#include <span>

#include "interpret/evaluate.hpp"

namespace orcheck::monitor {
namespace {

constexpr std::size_t fan_out = 16;

bool passes(const LoggedStep& step, const std::vector<KnownTest>& tests) {
  return std::ranges::all_of(tests, [&](const KnownTest& known) {
    const Test& test = *known.test;
    return unknown_in(step, test.field) || interpret::passes(test, step.fields[test.field].value, known.operand);
  });
}

}  // namespace

void Series::push(const LoggedRun& run, int step, const Match* summed, const Test* first) {
  entries_.push_back({step, all_});
  ++all_.count;
  const LoggedStep& logged = run.steps[step];
  if (const Unknown why =
          logged.is_certain && summed != nullptr ? unknown_in(logged, summed->value_field) : happened(logged).unknown) {
    ++all_.unknown_terms;
    unknown_term_ = why;
  } else if (summed != nullptr) {
    if (const Value& term = part_at(logged.fields[summed->value_field].value, summed->value_path); !term.is_none())
      all_.sum += term.scalar;
  }
  if (first == nullptr || entries_.size() % fan_out != 0) return;

  if (!shortcuts_) shortcuts_ = std::make_unique<Shortcuts>();
  const auto range_at = [&](int at) {
    const Partial whole = field_of(run.steps[at], first->field);
    return whole.unknown ? whole.range() : Partial(part_at(whole.value, first->path)).range();
  };
  Interval range = range_at(step);
  for (const Entry& entry : std::span(entries_).last(fan_out)) range = hull(range, range_at(entry.step));
  auto& levels = shortcuts_->levels;
  for (std::size_t level = 0;; ++level) {
    if (level == levels.size()) levels.emplace_back();
    levels[level].push_back(range);
    if (levels[level].size() % fan_out != 0) break;
    for (const Interval& part : std::span(levels[level]).last(fan_out)) range = hull(range, part);
  }
}

void Series::pop() {
  all_ = entries_.back().before;
  entries_.pop_back();
  if (!shortcuts_) return;
  std::size_t blocks = entries_.size();
  for (std::vector<Interval>& level : shortcuts_->levels) level.resize(blocks /= fan_out);
  shortcuts_->progress.clear();
}

std::pair<std::size_t, bool> Series::stretch(const LoggedRun& run, const std::vector<KnownTest>& tests,
                                             std::size_t begin, std::size_t end) const {
  if (tests.empty()) return {end - begin, true};
  std::pair<std::size_t, bool> found{1, passes(run.steps[entries_[end - 1].step], tests)};
  const auto& [first, operand] = tests.front();
  if (!shortcuts_ || !first->operand.type.is_scalar() || operand.is_none() || !first->order.empty() ||
      (found.second && tests.size() > 1))
    return found;
  std::size_t size = fan_out;
  for (std::size_t level = 0; end % size == 0 && size <= end - begin; ++level, size *= fan_out) {
    const Interval& range = shortcuts_->levels[level][end / size - 1];
    if (compare_ranges(first->compare, range, {operand.scalar, operand.scalar}) != found.second) break;
    found.first = size;
  }
  return found;
}

int Series::latest(const LoggedRun& run, const std::vector<KnownTest>& tests) const {
  for (std::size_t end = entries_.size(); end > 0;) {
    const auto [size, passed] = stretch(run, tests, 0, end);
    if (passed) return entries_[end - 1].step;
    end -= size;
  }
  return -1;
}

Total Series::total(const LoggedRun& run, const std::vector<KnownTest>& tests, Position boundary) {
  const std::size_t from = std::ranges::upper_bound(entries_, boundary, {}, &Entry::step) - entries_.begin();
  Progress fresh{from, from};
  Progress* progress = &fresh;
  if (shortcuts_) {
    std::vector<Value> operands;
    for (const KnownTest& known : tests) operands.push_back(known.operand);
    progress = &shortcuts_->progress.try_emplace(std::move(operands), fresh).first->second;
    if (progress->from != from) *progress = fresh;
  }
  for (std::size_t end = entries_.size(); end > progress->to;) {
    const auto [size, passed] = stretch(run, tests, progress->to, end);
    if (passed) {
      progress->total.add(before(end));
      progress->total.add(before(end - size), -1);
    }
    end -= size;
  }
  progress->to = entries_.size();
  return progress->total;
}

}  // namespace orcheck::monitor
