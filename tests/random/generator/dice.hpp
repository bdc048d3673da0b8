#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace orcheck::random {

/// One way to go on writing. A weight of 0 rules it out.
struct Option {
  int weight = 0;
  std::function<std::string()> write;
};

/// The same seed gives the same rolls with every standard library, which the standard distributions do not promise.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::int64_t between(std::int64_t lo, std::int64_t hi) {
    return lo + static_cast<std::int64_t>(engine_() % static_cast<std::uint64_t>(hi - lo + 1));
  }
  bool chance(int percent) { return between(0, 99) < percent; }

  template <class T>
  T pick(const std::vector<T>& items) {
    return items.at(between(0, std::ssize(items) - 1));
  }
  std::string word(const std::vector<std::string>& words) { return pick(words); }

  std::string one_of(const std::vector<Option>& options) {
    int total = 0;
    for (const Option& option : options) total += option.weight;
    std::int64_t roll = between(0, total - 1);
    auto chosen = options.begin();
    while ((roll -= chosen->weight) >= 0) ++chosen;
    return chosen->write();
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace orcheck::random
