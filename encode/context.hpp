#pragma once

#include <optional>

#include "encode/monitors/cat_monitors.hpp"
#include "encode/monitors/knowledge.hpp"
#include "encode/monitors/monitors.hpp"

namespace orcheck::encode {

/// What all parts of the encoder work with: one model, and what it keeps in a system. A `diff` has two of these.
struct EncodingContext {
  EncodingContext(const Model& encoded, System& system, const EncodingOptions& own_options, int first_family = 0);
  EncodingContext(const EncodingContext&) = delete;
  EncodingContext& operator=(const EncodingContext&) = delete;

  const Model& model;
  EncodingOptions options;
  Terms& terms;
  Storage storage;
  std::optional<History> history;  ///< Only where the encoding has a horizon.
  Monitors monitors;
  KnowledgeMonitors knowledge_monitors;
  CatMonitors cat_monitors{*this};
  /// What the step in hand asks of the inputs that pick a round of a loop over an open type. Some inputs always give
  /// it.
  std::vector<Term> witnesses;
  /// By pattern, where not all classes of strings are known: see `add_rest_of_strings`.
  std::vector<Term> rest_fits;
};

/// Gives the strings of the rest, if there is one, state that never changes: for each pattern, whether a string fits
/// it. Fills `rest_fits`, and gives the numbers of those variables.
std::vector<int> add_rest_of_strings(EncodingContext& ctx);

}  // namespace orcheck::encode
