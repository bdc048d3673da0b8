#pragma once

#include <functional>

#include "encode/equivalence.hpp"
#include "solver/backends/backend.hpp"

namespace orcheck::verify {

/// Whether a fixed amount of work shows that the condition cannot hold. What is too large to encode is not ruled out.
bool is_ruled_out(const std::function<encode::Combinational()>& encoded, Backend backend);

}  // namespace orcheck::verify
