#pragma once

#include <vector>

#include "model/model.hpp"

namespace orcheck::inline model {

/// For each open type whose ids a policy or a check counts: enough of them to pass the highest bound on that count, and
/// one of each other type. With fewer, the comparison has no border at all.
std::vector<Sizes> sizes_for_counts(const Model& model);

}  // namespace orcheck::inline model
