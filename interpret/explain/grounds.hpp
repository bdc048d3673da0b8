#pragma once

#include <string>

#include "interpret/bases.hpp"
#include "interpret/explain/evidence.hpp"

// Why a base holds what it does, by its facts and rules. A `claim` is an index in `Knowledge::claims`.

namespace orcheck::interpret {

/// A statement without a full stop, with its reasons and the line that matters most, if any.
struct Grounded {
  std::string statement;
  Facts facts;
  Location location;

  /// The statement, and then its reasons, as one list.
  Facts flattened() const;
};

/// `not Usable`.
std::string literal_text(const Model& model, Base base, Literal literal);

/// How a closure came to hold a literal, from the facts onwards.
Facts derivation_of(const View& view, Base base, const Closure& closure, Literal literal);

/// `universal(Usable) is neither`, and why.
Grounded explain_status(const View& view, Base base, int atom);

/// `Gossip does not assert Rumour`, and why; likewise for support.
Grounded explain_assertion(const View& view, int claim);
Grounded explain_support(const View& view, int claim);

/// The first condition of being used, supported or reliable that the claim fails. It must fail one.
Grounded why_unused(const View& view, int claim);
Grounded why_unsupported(const View& view, int claim);
Grounded why_unreliable(const View& view, int claim);

}  // namespace orcheck::interpret
