#pragma once

#include "encode/claims.hpp"

// What is wrong with the message of an attempt. The encoder's moment is the one before it, and knows its candidate.

namespace orcheck::encode {

Term is_diagnosed(const ExpressionEncoder& encoder, const Subject& claim, Diagnosis diagnosis);
/// Whether any diagnostic holds for any claim, under the attempt's own context.
Term has_reliance_failure(const ExpressionEncoder& encoder);
Term is_valid_message(const ExpressionEncoder& encoder);

}  // namespace orcheck::encode
