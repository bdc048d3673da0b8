#include "engine/shorten.hpp"

#include "solver/player.hpp"

namespace orcheck {
namespace {

class Shortener {
 public:
  Shortener(const System& system, const Target& target, Path& path, Pace& pace)
      : player_(system), target_(target), path_(path), pace_(pace) {}

  void run() {
    for (int chunk = path_.length() / 2; chunk > 1; chunk /= 2) drop_chunks(chunk);
    while (drop_chunks(1)) {
    }
  }

 private:
  using Steps = std::vector<std::vector<Int>>;

  /// The steps, from `first` on, that lead from the state to the target. Those that cannot be taken any more, or change
  /// nothing, are passed over: a step and its undoing go together that way.
  std::optional<Steps> finish(const std::vector<Int>& state, int first) {
    player_.start(state);
    std::vector<int> taken;
    bool arrived = !target_.on_step && player_.holds(target_.condition);
    for (int step = first; step < path_.length() && !arrived; ++step) {
      player_.offer(path_.steps[step]);
      arrived = target_.on_step && player_.holds(target_.condition);
      if (!arrived && !(player_.possible() && player_.take())) continue;
      taken.push_back(step);
      arrived = arrived || (!target_.on_step && player_.holds(target_.condition));
    }
    if (!arrived) return std::nullopt;
    Steps steps;
    for (const int step : taken) steps.push_back(path_.steps[step]);
    return steps;
  }

  bool drop_chunks(int chunk) {
    bool dropped = false;
    std::vector<Int> state = path_.initial;
    for (int kept = 0; kept < path_.length();) {
      pace_.checkpoint();
      if (const std::optional<Steps> rest = finish(state, kept + chunk)) {
        path_.steps.resize(kept);
        path_.steps.insert(path_.steps.end(), rest->begin(), rest->end());
        dropped = true;
        continue;
      }
      player_.start(state);
      for (const int end = std::min(kept + chunk, path_.length()); kept < end; ++kept) {
        player_.offer(path_.steps[kept]);
        player_.take();
      }
      state = player_.state();
    }
    return dropped;
  }

  Player player_;
  const Target& target_;
  Path& path_;
  Pace& pace_;
};

}  // namespace

Path shortened(const System& system, const Target& target, Path path, Pace& pace) {
  Shortener(system, target, path, pace).run();
  return path;
}

}  // namespace orcheck
