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
/// One with records, lists, optional values, strings, time and rejections.
RandomModel generate_forms(std::uint64_t seed);

enum class Emphasis {
  none,
  extended,  ///< It has knowledge, `cat` checks or both.
  cat,
  ids,  ///< It uses ids all over, and folds over them in loops.
};

/// A small well-typed model. The seed decides all of it. A third of the models have knowledge and a fifth have
/// `cat` checks, unless the emphasis is otherwise. A property named `theorem_…` must hold.
RandomModel generate(std::uint64_t seed, Emphasis emphasis = Emphasis::none);

}  // namespace orcheck::random
