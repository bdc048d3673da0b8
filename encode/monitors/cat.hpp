#pragma once

#include "encode/expressions.hpp"

namespace orcheck::encode {

/// For each `cat` check, whether an attempt with this event breaks it. With neither a monitor nor a history it is a
/// guess.
std::vector<Term> broken_cat_checks(EncodingContext& ctx, const SymbolicEvent& candidate);
/// Whether the flag fires on the trace of the current state.
Term fires(EncodingContext& ctx, const CatCheck& flag);

}  // namespace orcheck::encode
