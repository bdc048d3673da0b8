#pragma once

#include <optional>
#include <vector>

#include "interpret/attempt.hpp"

// What can be wrong with a message. Each view is that of an attempt, under some context, and a `claim` is an index in
// `Knowledge::claims`.

namespace orcheck::interpret {

bool is_diagnosed(const View& view, int claim, Diagnosis diagnosis);

struct Diagnosed {
  int claim = 0;
  Diagnosis diagnosis = Diagnosis::refuted_assertion;
};

/// Every diagnostic that holds under the view's context, by claim.
std::vector<Diagnosed> diagnostics_of(const View& view);

/// Whether the denotation is defined, and no diagnostic holds under any context.
bool is_valid(const Attempt& attempt);

struct AddedHypothesis {
  const Derivation* derivation = nullptr;
  int hypothesis = 0;
};

/// The unreliable hypothesis on which the claim rests, as `added_hypothesis` asks.
std::optional<AddedHypothesis> find_added_hypothesis(const View& view, int claim);

/// A context under which the claim would be used without support once the attempt is accepted.
std::optional<std::vector<Value>> find_unsupported_use(const Attempt& attempt, int claim);

}  // namespace orcheck::interpret
