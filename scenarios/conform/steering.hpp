#pragma once

#include <map>

#include "scenarios/random_run.hpp"

namespace orcheck::scenarios {

/// Random runs that often get a guarded call accepted, which by chance alone is rare. A run is a series of episodes,
/// each about the operation that has been accepted least. One run in four is left to chance.
class SteeredRuns {
 public:
  SteeredRuns(const Model& model, std::vector<Run> guides, std::uint64_t seed);

  /// Up to `steps` moves. It ends early where nothing is enabled, and with a faulty step. Nothing if no initial state
  /// is found.
  std::optional<Run> next(int steps);

 private:
  /// An operation that the safeguard can reject.
  struct Target {
    std::vector<int> calls;
    std::vector<int> preparations;    ///< The actions that write what its verdict reads.
    std::vector<std::size_t> guides;  ///< Those in which it is accepted.
    std::int64_t accepted = 0;
  };

  Target& least_accepted();
  bool has_room() const { return !has_ended_ && std::ssize(run_.moves) < steps_; }
  void take(std::optional<TakenMove> taken);
  void take_any();
  /// With the values that fields of the same names have just had.
  std::optional<TakenMove> echo(int action);
  void follow(const Run& guide);
  void improvise(const Target& target);

  const Model& model_;
  std::vector<Run> guides_;
  RandomRuns dice_;
  std::map<int, Target> targets_;
  int runs_made_ = 0;
  std::optional<std::vector<Value>> start_;

  Run run_;  ///< This and the rest are of the run in hand.
  interpret::State state_;
  int steps_ = 0;
  bool has_ended_ = false;
  std::map<std::string, std::pair<const Type*, Value>> latest_;
};

}  // namespace orcheck::scenarios
