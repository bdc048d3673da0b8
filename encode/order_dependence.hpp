#pragma once

#include <vector>

#include "model/model.hpp"

namespace orcheck::encode {

/// For each id type, whether its values are interchangeable. Ids have no literals and no order, so only a `for`
/// statement can tell them apart. A type counts as interchangeable only if each such loop plainly gives the same result
/// in any order.
std::vector<bool> interchangeable_ids(const Model& model);

}  // namespace orcheck::encode
