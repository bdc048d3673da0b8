#include "monitor/trace_index.hpp"

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

#include "interpret/evaluate.hpp"

namespace orcheck::monitor {
namespace {

using Key = boost::container::small_vector<Value, 2>;

void add_hash(std::size_t& hash, const Value& value) {
  boost::hash_combine(hash, value.scalar.hash());
  if (const std::string_view text = value.text.view(); !text.empty()) boost::hash_combine(hash, text);
  for (const Value& part : value.parts) add_hash(hash, part);
}

struct KeyHash {
  std::size_t operator()(const Key& key) const {
    std::size_t hash = 0;
    for (const Value& part : key) add_hash(hash, part);
    return hash;
  }
};

}  // namespace

/// The steps of one event, filed for one list of tests: by which tested fields they lack, then by the fields that must
/// equal an operand.
class TraceIndex::Table {
 public:
  explicit Table(const Conjunction& conjunction) : summed_(conjunction.summed) {
    for (const KnownTest& known : conjunction.tests) {
      tests_.push_back(known.test);
      if (first_searched_ == nullptr && is_searched(*known.test)) first_searched_ = known.test;
    }
  }

  bool serves(const Conjunction& conjunction) const {
    return summed_ == conjunction.summed && std::ranges::equal(tests_, conjunction.tests, {}, {}, &KnownTest::test);
  }

  void catch_up(const LoggedRun& run, const std::vector<int>& steps) {
    while (filed_in_.size() < steps.size()) {
      const int step = steps[filed_in_.size()];
      Series* series = filed_in_.emplace_back(place_for(run.steps[step]));
      if (series != nullptr) series->push(run, step, summed_, first_searched_);
    }
  }

  void rewind(std::size_t kept) {
    for (; filed_in_.size() > kept; filed_in_.pop_back()) {
      if (filed_in_.back() != nullptr) filed_in_.back()->pop();
    }
  }

  /// Visits each series that may hold a match, with the tests that are left and why its matches are not sure.
  template <class Visit>
  void for_series(const Conjunction& conjunction, Visit visit) {
    std::vector<KnownTest> searched;
    std::ranges::copy_if(conjunction.tests, std::back_inserter(searched),
                         [](const KnownTest& known) { return is_searched(*known.test); });
    for (Shelf& shelf : shelves_) {
      Key key;
      for (std::size_t index = 0; index < tests_.size(); ++index) {
        if (names_series(*tests_[index]) && !shelf.lacks[index]) key.push_back(conjunction.tests[index].operand);
      }
      const auto found = shelf.by_key.find(key);
      if (found == shelf.by_key.end()) continue;
      const auto lacked = std::ranges::find_if(shelf.lacks, [](Unknown why) { return static_cast<bool>(why); });
      visit(*found->second, searched, lacked == shelf.lacks.end() ? conjunction.left_out : *lacked);
    }
  }

 private:
  using Lacks = boost::container::small_vector<Unknown, 4>;  ///< By test, and then whether it happened at all.
  struct Shelf {
    Lacks lacks;
    boost::unordered_flat_map<Key, Series*, KeyHash> by_key;
  };

  Series* place_for(const LoggedStep& step) {
    Lacks lacks;
    Key key;
    for (const Test* test : tests_) {
      if (lacks.emplace_back(unknown_in(step, test->field))) continue;
      const Value& value = step.fields[test->field].value;
      if (has_fixed_operand(*test) && !interpret::passes(*test, value, test->operand.constant())) return nullptr;
      if (names_series(*test)) key.push_back(part_at(value, test->path));
    }
    lacks.push_back(happened(step).unknown);
    auto shelf = std::ranges::find(shelves_, lacks, &Shelf::lacks);
    if (shelf == shelves_.end()) shelf = shelves_.insert(shelf, Shelf{lacks});
    Series*& series = shelf->by_key[key];
    if (series == nullptr) series = &series_.emplace_back();
    return series;
  }

  const Match* summed_;
  std::vector<const Test*> tests_;
  const Test* first_searched_ = nullptr;
  std::vector<Shelf> shelves_;
  std::deque<Series> series_;
  std::vector<Series*> filed_in_;  ///< For each step so far; null if it cannot match.
};

TraceIndex::TraceIndex(const Model& model, const LoggedRun& run)
    : model_(model), run_(run), recorded_(model.events.size()), tables_(model.events.size()) {}

TraceIndex::~TraceIndex() = default;

void TraceIndex::rewind(int event, std::size_t kept) {
  for (const auto& table : tables_[event]) table->rewind(kept);
}

void TraceIndex::record(int step) {
  first_change_ = std::min(first_change_, step);
  const int event = run_.steps[step].event;
  std::vector<int>& steps = recorded_[event];
  if (steps.empty() || steps.back() < step) return steps.push_back(step);
  const auto place = steps.insert(std::ranges::lower_bound(steps, step), step);
  rewind(event, place - steps.begin());
}

void TraceIndex::forget(int step) {
  first_change_ = std::min(first_change_, step);
  const int event = run_.steps[step].event;
  std::vector<int>& steps = recorded_[event];
  const auto place = steps.erase(std::ranges::lower_bound(steps, step));
  rewind(event, place - steps.begin());
}

int TraceIndex::last_step(bool with_rejections) const {
  int last = -1;
  for (std::size_t event = 0; event < recorded_.size(); ++event) {
    if (!recorded_[event].empty() && (with_rejections || !model_.events[event].is_rejection()))
      last = std::max(last, recorded_[event].back());
  }
  return last;
}

void TraceIndex::Conjunction::add(const Sought& sought) {
  for (std::size_t index = 0; index < sought.operands.size(); ++index) {
    const Partial& operand = sought.operands[index];
    if (operand.unknown) {
      left_out = operand.unknown;
    } else {
      tests.push_back({&sought.match->tests[index], operand.value});
    }
  }
}

TraceIndex::Table& TraceIndex::table_for(const Conjunction& conjunction) {
  auto& tables = tables_[conjunction.event];
  auto found = std::ranges::find_if(tables, [&](const auto& table) { return table->serves(conjunction); });
  if (found == tables.end()) found = tables.insert(found, std::make_unique<Table>(conjunction));
  (*found)->catch_up(run_, recorded_[conjunction.event]);
  return **found;
}

Latest TraceIndex::latest(const std::vector<Sought>& pattern) {
  Latest latest;
  for (const Sought& sought : pattern) {
    if (recorded_[sought.match->event].empty()) continue;
    Conjunction conjunction{sought.match->event};
    conjunction.add(sought);
    table_for(conjunction).for_series(conjunction, [&](Series& series, const auto& tests, Unknown unknown) {
      const Position step = series.latest(run_, tests);
      if (!unknown) latest.sure = std::max(latest.sure, step);
      if (step > latest.possible) latest = {latest.sure, step, unknown};
    });
  }
  return latest;
}

/// Of the steps that pass `common` and one of the alternatives, by inclusion and exclusion.
Total TraceIndex::total(const Conjunction& common, std::span<const Sought> pattern, Position boundary, bool possibly,
                        Unknown& unknown) {
  Total all;
  for (std::size_t index = 0; index < pattern.size(); ++index) {
    const Match& match = *pattern[index].match;
    if (recorded_[match.event].empty() || (common.event >= 0 && common.event != match.event)) continue;
    Conjunction both{match.event, match.value_field < 0 ? nullptr : &match, common.tests, common.left_out};
    both.add(pattern[index]);
    Total own;
    table_for(both).for_series(both, [&](Series& series, const auto& tests, Unknown why) {
      if (why && !possibly) return;
      const Total part = series.total(run_, tests, boundary);
      if (why && part.count > 0) unknown = why;
      if (part.unknown_terms > 0) unknown = series.unknown_term();
      own.add(part);
    });
    all.add(own);
    if (own.count > 0) all.add(total(both, pattern.subspan(index + 1), boundary, possibly, unknown), -1);
  }
  return all;
}

Total TraceIndex::total(const std::vector<Sought>& pattern, Position boundary, bool possibly, Unknown& unknown) {
  return total({.event = -1}, pattern, boundary, possibly, unknown);
}

}  // namespace orcheck::monitor
