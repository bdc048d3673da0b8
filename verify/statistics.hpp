#pragma once

#include "encode/encoding.hpp"
#include "verify/results.hpp"

namespace orcheck {

/// The sizes of an encoding, and what could make it smaller.
Statistics measure(const Model& model, Encoding& encoding);

}  // namespace orcheck
