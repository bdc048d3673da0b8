#pragma once

#include <string>
#include <vector>

#include "encode/symbolic.hpp"
#include "model/model.hpp"

namespace orcheck::scenarios {

struct Variation {
  std::string how;  ///< Such as `payments in another order`.
  encode::Symbolic value;
};

/// The values that differ from a record or a list in one small way, which a careless comparison overlooks.
std::vector<Variation> variations_of(const Model& model, Terms& terms, const Local& field,
                                     const encode::Symbolic& value);

struct Shape {
  std::string how;  ///< Such as `command "git log"` or `2 recipients`.
  Term holds;
};

/// The classes of the strings in a value, and the lengths of its lists.
std::vector<Shape> shapes_of(const Model& model, Terms& terms, const Local& field, const encode::Symbolic& value);

}  // namespace orcheck::scenarios
