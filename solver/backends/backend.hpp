#pragma once

#include <string>
#include <vector>

namespace orcheck::inline solver {

/// `builtin` is orcheck's own SAT solver, which `automatic` picks for the short queries of IC3.
enum class Backend { automatic, z3, cvc5, cadical, builtin };

/// The libraries in this build, the fastest first.
std::vector<Backend> linked_backends();
/// The one that is wanted if that is Z3 or cvc5, or else the first of those that is linked.
Backend word_level_backend(Backend wanted);
std::string name_of(Backend backend);
std::string version_of(Backend backend);

}  // namespace orcheck::inline solver
