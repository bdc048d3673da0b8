#pragma once

#include <optional>
#include <string>
#include <vector>

#include "interpret/explain/story.hpp"
#include "support/scheduler.hpp"

namespace orcheck::verify {

enum class Verdict { proved, bounded, refuted, unknown };

/// Where an obligation is neither proved nor refuted.
struct OpenCase {
  std::string operation;  ///< Or the step or event.
  Location location;      ///< The clause or `reject`, or else the operation.
};

/// How a goal stands to its `expect` lines.
struct Expectation {
  Location location;                    ///< Of the first known flaw that was not found, or else of the first.
  std::string place;                    ///< That flaw's, if its line has an `at`.
  Verdict there = Verdict::unknown;     ///< `refuted` if all were found.
  Verdict elsewhere = Verdict::proved;  ///< Of what the lines leave. It is never `refuted`.
};

struct Result {
  int goal = 0;  ///< Index in `Model::goals`.
  Verdict verdict = Verdict::unknown;
  /// The length of the story, or how far the search got: -1 if not even the initial states were ruled out.
  /// Absent where the verdict covers runs of every length.
  std::optional<int> depth;
  std::string engine;
  std::string solver;
  std::optional<interpret::Story> story;
  bool shortest = false;
  /// With `--all`: a counterexample for each further operation or clause at which the obligation fails.
  std::vector<interpret::Story> further_stories;
  std::string limitation;  ///< Why the verdict is only `bounded` or `unknown`, in sentences.
  std::vector<OpenCase> open;
  /// Of the open types: those of the story or, without a verdict for every size, those that the search has covered.
  std::vector<Sizes> sizes;
  std::vector<std::string> invariant;   ///< With `--proof`: its lemmas, in the words of the model.
  std::optional<Expectation> expected;  ///< Absent too if it is refuted where no `expect` line says so.
};

struct Warning {
  std::string code;
  std::string message;
  Location location;
  std::optional<interpret::Story> story;
};

/// Where the time went, and what made the model large.
struct Statistics {
  /// Something in the model that takes up state.
  struct Share {
    std::string what;
    Location location;
    int bits = 0;
    std::string advice;
  };

  double seconds = 0;
  Efforts efforts;
  int state_bits = 0;
  int bits_in_cone = 0;         ///< Those on which a goal depends.
  int bits_after_symmetry = 0;  ///< Of those, counting one for all that differ only in their ids.
  std::vector<Share> largest;
  std::vector<std::string> advice;
};

/// What `check` found for one model.
struct CheckReport {
  std::vector<Result> results;  ///< In the order of the goals.
  std::vector<Warning> warnings;
  std::optional<Statistics> statistics;
  /// Whether the safeguard accepts exactly the certified calls (Theorem 7). Absent unless the theorem's premises are
  /// proved. It can be false only for a safeguard that gives `unmet`, which the theorem does not cover.
  std::optional<bool> accepts_exactly_certified;
  /// Set if time, memory or an interrupt ended any of the work, even if only the search for warnings.
  std::string cutoff;
};

enum class SetRelation { equivalent, looser, stricter, incomparable };

/// What a change does to the accepted, the certified or the allowed attempts.
struct SetDifference {
  std::string name;
  SetRelation relation = SetRelation::equivalent;
  /// How well it is known that there is no further difference: `proved`, `bounded` or `unknown`.
  Verdict certainty = Verdict::proved;
  std::string limitation;
  std::optional<interpret::Story> looser;    ///< A run of the new model.
  std::optional<interpret::Story> stricter;  ///< A run of the old model.
};

/// A property, or an `ensures` or `records`, which is named as in `Add.same`.
struct LostProperty {
  std::string name;
  Location location;          ///< In the old model if it was dropped, else in the new one.
  std::optional<Result> now;  ///< Its refutation, of a goal of `DiffReport::host`; absent if it was dropped.
};

struct DiffReport {
  std::vector<SetDifference> sets;  ///< `accepted`, `certified` and `allowed`.
  std::vector<LostProperty> lost;
  std::vector<std::string> undecided;  ///< The properties of which it is `unknown` whether they are lost.
  std::vector<std::string> bounded;    ///< Those that are not lost within the depth.
  std::vector<Warning> warnings;       ///< About changes that the three sets do not show.
  std::shared_ptr<const Model> host;   ///< The new model, with the properties of the old one.
};

}  // namespace orcheck::verify
