#pragma once

#include "model/compare/translation.hpp"

namespace orcheck::inline model {

/// Whether an old `cat` check or flag is built like a new one, whatever their names.
bool is_like(Translation& translation, const CatCheck& before, const CatCheck& now);

}  // namespace orcheck::inline model
