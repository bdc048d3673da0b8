#pragma once

#include <string>
#include <vector>

namespace orcheck {

enum class Backend { automatic, z3, cvc5, cadical };

/// The back ends of this build, the fastest first.
std::vector<Backend> linked_backends();
std::string name_of(Backend backend);
std::string version_of(Backend backend);

}  // namespace orcheck
