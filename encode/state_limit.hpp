#pragma once

#include <string>

#include "model/model.hpp"

namespace orcheck::encode {

/// How many state variables hold a value of this type: one, or one for each member that a set can have.
Int entries_of(const Type& type);

/// Throws `InputError` if the state has too many entries, of which the last are for `what`.
void require_room(Int entries, const std::string& what, const Location& where);
/// The same for the variables of a model, before any time or memory is spent on them.
void require_room(const Model& model);

}  // namespace orcheck::encode
