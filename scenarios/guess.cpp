#include "scenarios/guess.hpp"

#include <map>
#include <set>

#include "interpret/search.hpp"

namespace orcheck::scenarios {
namespace {

constexpr int most_of_a_type = 256;

struct Guess {
  std::vector<Type> types;
  std::vector<Value> values;
};

/// Clears `complete` if they are not all the values of the type.
std::vector<Value> candidates(const Type& type, const std::vector<Value>& hints, bool& complete) {
  std::vector<Value> values;
  std::ranges::copy_if(hints, std::back_inserter(values), [&](const Value& hint) { return type.contains(hint); });
  int count = 0;
  const auto fills_up = [&](const Value& value) {
    values.push_back(value);
    return ++count > most_of_a_type;
  };
  if (interpret::any_value(type, fills_up)) complete = false;
  return values;
}

}  // namespace

bool guess(const GuessTrial& trial, const interpret::Choose& first, const std::vector<Value>& hints, int most_trials) {
  std::multimap<int, Guess> open;
  std::set<std::vector<Value>> seen;
  const auto arrives = [&](const interpret::Choose& choose) {
    Guess made;
    const int distance = trial([&](const Type& type) {
      made.types.push_back(type);
      return made.values.emplace_back(choose(type));
    });
    if (seen.insert(made.values).second) open.emplace(distance, std::move(made));
    return distance == 0;
  };
  if (arrives(first)) return true;

  bool complete = true;
  while (!open.empty()) {
    const Guess from = std::move(open.extract(open.begin()).mapped());
    for (std::size_t place = 0; place < from.values.size(); ++place) {
      std::vector<Value> values = from.values;
      for (const Value& candidate : candidates(from.types[place], hints, complete)) {
        values[place] = candidate;
        if (seen.contains(values)) continue;
        if (--most_trials < 0) return false;
        std::size_t used = 0;
        const auto next = [&](const Type& type) {
          const std::size_t at = used++;
          return at < values.size() && type.contains(values[at]) ? values[at] : type.value_at(0);
        };
        if (arrives(next)) return true;
      }
    }
  }
  return complete;
}

}  // namespace orcheck::scenarios
