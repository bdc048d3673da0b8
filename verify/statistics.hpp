#pragma once

#include "verify/plan.hpp"
#include "verify/results.hpp"

namespace orcheck::verify {

/// Everything but the times.
Statistics measure(const Model& model, const Plan& plan, bool met_large_orbit);

/// What takes up these state variables, the largest first.
std::vector<Statistics::Share> shares_of(const Model& model, const encode::Encoding& encoding,
                                         const std::vector<int>& variables);
/// Why ids that these state variables are about are not treated alike.
std::vector<std::string> symmetry_advice(const Model& model, const encode::Encoding& encoding,
                                         const std::vector<int>& variables, bool met_large_orbit);

}  // namespace orcheck::verify
