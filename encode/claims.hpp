#pragma once

#include "encode/expressions.hpp"

// The state of a claim or an authority at the encoder's moment.

namespace orcheck::encode {

/// A `Ref` whose arguments have been evaluated.
struct Subject {
  int index = 0;
  Symbolics args;
  bool is_item = false;
};

inline Subject subject_of(ExpressionEncoder& encoder, const Ref& ref) {
  return {ref.index, encoder.values(ref.args), ref.is_item};
}
Term same_subject(Terms& terms, const Subject& a, const Subject& b);

/// Whether it was witnessed or granted, since it was last invalidated or revoked.
Query history_of_claim(const ExpressionEncoder& encoder, const Subject& claim);
Query history_of_authority(const ExpressionEncoder& encoder, const Subject& authority);

Term is_witnessed(const ExpressionEncoder& encoder, const Subject& claim);
Term is_current(const ExpressionEncoder& encoder, const Subject& claim);
Term is_stale(const ExpressionEncoder& encoder, const Subject& claim);
/// Whether an invalidation that passes the filter has a witness at or before it, and none after it.
Term is_invalidated_by(const ExpressionEncoder& encoder, const Subject& claim, const Filter& cause);
Term is_reliable(const ExpressionEncoder& encoder, const Subject& claim);
Term is_granted(const ExpressionEncoder& encoder, const Subject& authority);

}  // namespace orcheck::encode
