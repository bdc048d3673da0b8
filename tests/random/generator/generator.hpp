#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace orcheck::random {

struct RandomModel {
  std::string text;
  bool scope_any = false;
  std::map<std::string, std::string> cat_files;  ///< By name; they belong beside the model.
};

/// A model whose safeguard mirrors its specification, over several id types and wide integers.
RandomModel generate_mirror(std::uint64_t seed);

/// A small well-typed model. The seed decides all of it. A third of the models have knowledge and a fifth have
/// `cat` checks; an `extended` one has at least one of the two. A property named `theorem_…` must hold.
RandomModel generate(std::uint64_t seed, bool extended);

}  // namespace orcheck::random
