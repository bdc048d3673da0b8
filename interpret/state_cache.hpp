#pragma once

#include <map>
#include <optional>

#include "interpret/bases.hpp"
#include "interpret/relation.hpp"

namespace orcheck::interpret {

/// What is costly to work out about one state, kept from the first time that it is asked for.
struct StateCache {
  std::optional<Closure> universal;
  std::optional<Closure> source;
  std::map<std::vector<Value>, Closure> effective;  ///< By context.
  std::optional<std::vector<Relation>> violations;  ///< Of each `cat` check.
};

inline StateCache& cache_of(const View& view) {
  if (!view.cache) view.cache = std::make_shared<StateCache>();
  return *view.cache;
}

/// A copy of the view that shares its cache, even those that are yet to be made.
inline View under_context(const View& view, const std::vector<Value>& context) {
  if (!view.model.knowledge.claims.empty() || !view.model.cat.checks.empty()) cache_of(view);
  View copy = view;
  copy.context = &context;
  return copy;
}

}  // namespace orcheck::interpret
