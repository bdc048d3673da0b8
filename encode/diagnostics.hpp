#pragma once

#include "encode/claims.hpp"

// What is wrong with the message of an attempt. The reader's moment is the one before it, and knows its candidate.

namespace orcheck {

Term is_diagnosed(const Reader& reader, const Subject& claim, Diagnosis diagnosis);
/// Whether any diagnostic holds for any claim, under the attempt's own context.
Term has_reliance_failure(const Reader& reader);
Term is_valid_message(const Reader& reader);

}  // namespace orcheck
