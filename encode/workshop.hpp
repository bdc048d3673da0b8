#pragma once

#include <optional>

#include "encode/monitors.hpp"
#include "encode/recollection.hpp"

namespace orcheck {

/// What all parts of the encoder work with: one model, and what it keeps in a system. A `diff` has two of these.
struct Workshop {
  Workshop(const Model& encoded, System& system, const EncodingOptions& own_options, Pace& own_pace,
           int first_family = 0);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;

  const Model& model;
  EncodingOptions options;
  Terms& terms;
  Pace& pace;
  Storage storage;
  std::optional<History> history;  ///< Only where the encoding has a horizon.
  Monitors monitors;
  Recollection recollection;
};

}  // namespace orcheck
