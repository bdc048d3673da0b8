#pragma once

#include <string>
#include <vector>

#include "tests/random/reference/search.hpp"
#include "tests/random/theorems.hpp"
#include "verify/check.hpp"

namespace orcheck::random {

struct Comparison {
  std::vector<verify::Result> results;
  std::vector<std::string> disagreements;
  std::vector<TheoremUse> theorems;
};

/// Runs `check`, and says where its results contradict the reference search or a theorem.
Comparison compare(const Model& model, const Reference& reference, const verify::CheckOptions& options);

/// Where one check has a trace that another has ruled out. It reaches deeper than the reference search does.
std::vector<std::string> contradictions(const Model& model, const std::vector<verify::Result>& a,
                                        const std::vector<verify::Result>& b);

}  // namespace orcheck::random
