#pragma once

#include <cstdint>
#include <string>

namespace orcheck::random {

struct RandomModel {
  std::string text;
  bool scope_any = false;
};

/// A small well-typed model. The seed decides all of it.
RandomModel generate(std::uint64_t seed);

}  // namespace orcheck::random
