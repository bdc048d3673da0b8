#pragma once

#include "interpret/explain/story.hpp"
#include "model/compare/miter.hpp"

namespace orcheck::interpret {

/// The interpreter's side of a `diff`: the following model, as it follows a run of `runner`.
class MiterReplay {
 public:
  MiterReplay(const Model& runner, const std::vector<Value>& initial);

  void follow(const Action& action, const Outcome& outcome);
  /// Explains how the two models differ on the attempt that comes next. Throws `InternalFault` unless it is in the
  /// runner's set of this kind and not in the follower's.
  void explain(Goal::Kind difference, const State& before, const Action& action, const Outcome& outcome,
               Story& story) const;

 private:
  Outcome as_seen(const Action& action, const Outcome& outcome) const;

  const Model& runner_;
  const Miter& miter_;
  State state_;
};

}  // namespace orcheck::interpret
