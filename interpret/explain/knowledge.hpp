#pragma once

#include <vector>

#include "interpret/attempt.hpp"
#include "interpret/explain/evidence.hpp"
#include "interpret/explain/story.hpp"

// Remarks on the knowledge layer. A `claim` is an index in `Knowledge::claims`.

namespace orcheck::interpret {

/// What is so, what the source says and what the model took it to say; and how the item fails the claim, if it does.
void explain_bases(const View& view, int claim, std::vector<Remark>& remarks);

/// In plain words, such as `it is true, but the source does not establish it`. The claim must not be reliable.
const char* kind_of_unreliability(const View& view, int claim);

/// Of an attempt whose message is not valid: its denotation, or its diagnostics under a context that has some.
void explain_invalid(const Attempt& attempt, std::vector<Remark>& remarks);

/// Of an attempt whose denotation is undefined.
void explain_denotation(const Attempt& attempt, std::vector<Remark>& remarks);

/// Why `diagnosed` has its value, in the view of an attempt. Here `declared` is an index in `Model::claims`.
Facts diagnosis_facts(const View& view, int declared, const std::vector<Value>& arguments, Diagnosis diagnosis);

/// Why the message of an attempt is valid, as a clause without a full stop.
std::string why_valid(const Attempt& attempt);

/// Of a state that breaks `abstraction`.
void explain_abstraction(const View& view, std::vector<Remark>& remarks);

}  // namespace orcheck::interpret
