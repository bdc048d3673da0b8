#pragma once

#include "scenarios/random_run.hpp"

// The steps among which a person picks, and the values that they type.

namespace orcheck::scenarios {

/// An action that is enabled.
struct Offer {
  int action = 0;
  std::optional<std::vector<Value>> arguments;  ///< Left open where there are too many to list.
};

std::vector<Offer> offers_in(const Model& model, const interpret::State& state);
std::string offer_text(const Model& model, const Offer& offer);

using Ask = std::function<Value(const std::string& what, const Type&)>;

/// Asks for whatever is free in the step, and takes it. Nothing if its guards fail.
std::optional<TakenMove> take_offer(const Model& model, const interpret::State& state, const Offer& offer,
                                    const Ask& ask);

/// Reads a value as a story shows it; an id may be just its number, and a record or a list is JSON. Throws `Misfit`.
Value typed_value(const Model& model, const Type& type, const std::string& text, const std::string& what);

}  // namespace orcheck::scenarios
