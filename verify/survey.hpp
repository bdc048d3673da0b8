#pragma once

#include "verify/check.hpp"

namespace orcheck::verify {

/// What a search, by default with a fixed amount of work, has shown of a goal. No run has been replayed for it.
struct Surveyed {
  bool is_reached = false;  ///< Some run breaks it or, for a `reachable`, reaches it.
  bool is_ruled_out = false;
  int clear_depth = -1;      ///< Without either: no run of up to this many steps does. -1 if the work was cut short.
  std::vector<Sizes> sizes;  ///< Of the open types, at which that is so.
};

/// If it `is_thorough`, it works for as long as `check` would.
std::vector<Surveyed> survey(const Model& model, const std::vector<const Goal*>& goals, engine::SearchOptions options,
                             Cancellation& cancellation, bool is_thorough = false);

}  // namespace orcheck::verify
