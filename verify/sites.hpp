#pragma once

#include "model/model.hpp"

namespace orcheck::verify {

/// The `reject` statements of an operation's check.
std::vector<Location> rejects_of(const Event& operation);

/// An obligation about steps, narrowed in turn to each operation and clause at which it could fail.
std::vector<Goal> narrowed(const Model& model, const Goal& obligation);

}  // namespace orcheck::verify
