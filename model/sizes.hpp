#pragma once

#include <string>
#include <vector>

#include "model/model.hpp"

// A model with an open id type stands for one *instance* at each size. Only an instance can be run.

namespace orcheck::inline model {

/// What a command that needs one instance closes an open type at.
constexpr int usual_size = 2;

/// The names of the types that have no size, in a `diff` those of the other version too.
std::vector<std::string> open_types(const Model& model);
inline bool is_open(const Model& model) { return !open_types(model).empty(); }
/// Strings count as an open type, but no one declares it and no trace names its size.
bool has_strings(const Model& model);
std::vector<std::string> declared_open_types(const Model& model);

/// The same size for each open type.
Sizes uniform_sizes(const Model& model, int size);
/// Each combination of sizes from 1 to `largest`.
std::vector<Sizes> all_sizes_up_to(const Model& model, int largest);

/// Those that a trace of this instance names.
Sizes sizes_of(const Model& instance);
/// `, with Order = 3`, or nothing if a trace of this instance names no sizes.
std::string with_sizes_text(const Model& instance);

/// `Order = 3, User = 1`.
std::string sizes_text(const Sizes& sizes);
/// `Order = User = 1 to 12, and 14 other combinations`, or `1 to 12 of Order`.
std::string sizes_text(const std::vector<Sizes>& instances);

}  // namespace orcheck::inline model
