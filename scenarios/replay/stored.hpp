#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "interpret/explain/story.hpp"
#include "scenarios/value_json.hpp"

// Traces that were written earlier, perhaps for another version of the model.

namespace orcheck::scenarios {

struct StoredTrace {
  std::string file;
  std::string name;
  std::string model;                  ///< The model that it was stored for, if it says.
  std::string goal;                   ///< What it refuted or reached, if anything.
  std::shared_ptr<const Json> trace;  ///< Well formed, in format 1.
  Sizes sizes;
};

/// The path itself or, for a folder, the `.json` and `.jsonl` files below it, in order. Throws `InputError`.
std::vector<std::string> trace_files(const std::string& path);

/// Those of a scenario in JSON or ITF, a bare trace, or the reports of `check`, `diff` and `conform`. Throws
/// `InputError`.
std::vector<StoredTrace> read_traces(const std::string& file);

/// Where a stored trace and the model part.
struct Divergence {
  int step = 0;         ///< From 1; 0 is the start.
  std::string message;  ///< A clause without a full stop.
  bool applies = true;  ///< The step can still be taken, but ends otherwise.
};

struct Replay {
  /// The steps that were played, up to and with one that ends otherwise. Nothing if the start does not fit.
  std::optional<interpret::Story> story;
  std::optional<Divergence> divergence;  ///< Without one, `story->run` is the whole trace.
};

/// Plays a trace against the model. What the trace leaves open is chosen so that it plays as stored, if it can.
Replay replay(const Model& model, const StoredTrace& stored);

/// `no longer applies at step 3: …`, `ends otherwise at step 4: …`.
std::string divergence_text(const Divergence& divergence);

}  // namespace orcheck::scenarios
