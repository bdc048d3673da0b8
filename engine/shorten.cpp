// Cuts a path down by erasing its loops and then dropping ever smaller chunks of it, as in delta debugging (Zeller and
// Hildebrandt, 2002). A cut is kept only if what is left still plays and reaches the target.

#include "engine/shorten.hpp"

#include <boost/container_hash/hash.hpp>

#include "solver/player.hpp"

namespace orcheck::engine {
namespace {

class Shortener {
 public:
  Shortener(const System& system, const Target& target, Path& path)
      : system_(system),
        player_(system, path.length() > 200 ? Player::Steps::many : Player::Steps::few),
        target_(target),
        path_(path) {}

  void run() {
    erase_loops(key_input(system_));
    erase_loops(-1);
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

  /// Drops each stretch of steps that undoes itself, if the rest still reaches the target. Given an input, the steps
  /// with each of its values are looked at on their own: what happens to one order rarely depends on the others.
  void erase_loops(int input) {
    struct Walk {
      std::uint64_t changes = 0;  ///< A hash of what its steps have changed.
      std::vector<std::pair<int, std::uint64_t>> steps;
      std::map<std::uint64_t, std::size_t> lengths{{0, 0}};
    };
    const auto hash = [](int variable, Int value) {
      std::size_t seed = variable;
      boost::hash_combine(seed, value.hash());
      return seed;
    };
    std::map<Int, Walk> walks;
    const int moves = path_.length() - (target_.on_step ? 1 : 0);
    player_.start(path_.initial);
    for (int step = 0; step < moves; ++step) {
      this_task::checkpoint();
      player_.offer(path_.steps[step]);
      player_.take();
      Walk& walk = walks[input < 0 ? 0 : path_.steps[step][input]];
      for (const auto& [variable, old] : player_.changes()) {
        walk.changes ^= hash(variable, old) ^ hash(variable, player_.state()[variable]);
      }
      walk.steps.emplace_back(step, walk.changes);
      const std::size_t length = walk.lengths.try_emplace(walk.changes, walk.steps.size()).first->second;
      for (; walk.steps.size() > length; walk.steps.pop_back()) {
        if (walk.steps.back().second != walk.changes) walk.lengths.erase(walk.steps.back().second);
      }
    }
    std::map<int, std::vector<Int>> kept;
    for (const auto& entry : walks) {
      for (const auto& step : entry.second.steps) kept[step.first] = path_.steps[step.first];
    }
    Path shorter{path_.initial};
    for (auto& step : kept) shorter.steps.push_back(std::move(step.second));
    if (target_.on_step) shorter.steps.push_back(path_.steps.back());
    if (player_.reaches(shorter, target_)) path_ = std::move(shorter);
  }

  bool drop_chunks(int chunk) {
    bool dropped = false;
    std::vector<Int> state = path_.initial;
    for (int kept = 0; kept < path_.length();) {
      this_task::checkpoint();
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

  const System& system_;
  Player player_;
  const Target& target_;
  Path& path_;
};

}  // namespace

Path shortened(const System& system, const Target& target, Path path) {
  Shortener(system, target, path).run();
  return path;
}

}  // namespace orcheck::engine
