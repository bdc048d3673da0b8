#pragma once

#include <optional>
#include <string>
#include <vector>

#include "interpret/outcome.hpp"
#include "model/run.hpp"

namespace orcheck::interpret {

struct Change {
  int cell = 0;
  Value before;
  Value after;
};

struct StoryStep {
  int action = 0;
  std::vector<Value> fields;  ///< With the results as the operation left them.
  std::vector<Change> changes;
  bool faulty = false;
  bool accepted = true;              ///< This and the rest are for an attempt.
  std::optional<ReasonKind> reason;  ///< The kind that the safeguard gave; of an ideal one, the first.
  std::string reason_text;           ///< Such as `stale_witness Open(Order#1)`.
  Location decided_at;               ///< The `accept` or `reject`, if one was reached.
};

/// One sentence of an explanation, and the source that it is about, if any.
struct Remark {
  std::string text;
  Location location;
  std::string doc;  ///< The `///` comment of that source.
};

/// The instance of a model with open types that a run is of.
class Instance {
 public:
  Instance(std::shared_ptr<const Model> model = nullptr) : model_(std::move(model)) {}  // NOLINT(*-explicit-*)

  /// The model in whose terms the run is: the instance if there is one.
  const Model& or_else(const Model& model) const { return model_ ? *model_ : model; }
  /// It stays in its process. Only the runs of one instance, which both sides know, are sent to another.
  template <class Archive>
  void serialize(Archive& /*archive*/) {}

 private:
  std::shared_ptr<const Model> model_;
};

/// A run that breaks a goal (or reaches a `reachable`), as the interpreter saw it.
struct Story {
  Run run;
  std::vector<StoryStep> steps;
  std::string headline;  ///< Such as `the safeguard accepted a call that has no certificate`.
  std::vector<Remark> remarks;
  Location location;  ///< The clause or conjunct that failed.
  /// By cell: whether anything in the story reads its initial value. If it is empty, that is not known.
  std::vector<bool> reads_initial;
  Instance instance;
};

/// Plays a run in the interpreter and explains how it ends. Throws `InternalFault` unless the run starts in an initial
/// state, every move can be taken, and its last step or state (or its loop) breaks the goal.
Story tell(const Model& model, const Goal& goal, const Run& run);

/// The same for a run that is about no goal: only its steps. The last may be faulty.
Story narrate(const Model& model, const Run& run);

/// What a step did, for a story.
StoryStep describe(const Model& model, const State& before, const Move& move, const Outcome& outcome);

}  // namespace orcheck::interpret
