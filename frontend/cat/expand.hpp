#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/diagnostics.hpp"
#include "frontend/source_file.hpp"
#include "model/cat.hpp"

namespace orcheck::frontend {

/// A set or relation that the model gives to its `cat` files. It is made only if one of them uses it.
struct CatGiven {
  std::string_view what;  ///< Such as `an operation`.
  std::function<CatNode()> make;
};

/// By name. A name that is there twice is a mistake only where it is used.
using CatGivens = std::multimap<std::string, CatGiven, std::less<>>;

/// Reads the file that each quoted path names, with names of its own, and expands its includes, functions and
/// procedures. Mistakes are reported.
Cat expand_cat(const std::vector<Location>& paths, const CatGivens& givens, const Sources& sources,
               Diagnostics& diagnostics);

}  // namespace orcheck::frontend
