#pragma once

#include <string>
#include <vector>

#include "encode/context.hpp"

namespace orcheck::encode {

/// What a state variable is, in the words of the model.
struct Wording {
  std::string text;  ///< With `hole_for` each of its indices.
  Type type;
};

/// What stands in a text for a generic id.
std::string hole_for(const Terms& terms, Term generic);

/// By state variable. `cells` are the places of the model's variables.
std::vector<Wording> vocabulary_of(const EncodingContext& ctx, const System& system, const std::vector<Stored>& cells);

}  // namespace orcheck::encode
