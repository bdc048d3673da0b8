#pragma once

#include <string>
#include <vector>

#include "report/style.hpp"
#include "verify/results.hpp"

// What every format says about a result.

namespace orcheck::report {

const char* name_of(verify::Verdict verdict);
const char* name_of(verify::SetRelation relation);

/// What a pass takes, beyond there being no failure.
struct Demands {
  bool proof = false;
  bool no_warning = false;
};

/// What a result means for the exit code.
enum class Standing { passed, failed, undecided };

Standing standing_of(const verify::Result& result, const Demands& demands);
Standing standing_of(const verify::SetDifference& set, const Demands& demands);
std::string painted(Standing standing, const std::string& text, const Style& style);
/// The class that gives it its colour in html.css.
const char* tone_of(Standing standing);

/// Whether an `expect` line says that the goal is refuted, and it is.
bool is_known_flaw(const verify::Result& result);
/// Whether an `expect` line says that the goal is refuted, and it was not.
bool misses_its_flaw(const verify::Result& result);
/// The verdict, and how it stands to an `expect` line: `refuted as expected`.
std::string label_of(const verify::Result& result);
/// The clause that failed, or the `expect` line that was not met, or else the goal.
Location location_of(const Model& model, const verify::Result& result);

/// Such as `2 refuted`.
struct VerdictCount {
  Standing standing = Standing::passed;
  std::string text;
};

/// How many results have each label, the worst first, and how many warnings there are.
std::vector<VerdictCount> counts_of(const verify::CheckReport& report);

/// What the verdict means for this goal, as a clause without a full stop.
std::string headline_of(const Model& model, const verify::Result& result);

/// `ORDERS = 2, any number of User, runs of every length`, with the constants or without.
std::string proof_scope(const Model& model, bool names_constants = true);

/// The constants for whose values alone the results hold: those that size a type or are overridden.
std::vector<const Constant*> covered_constants(const Model& model);

}  // namespace orcheck::report
