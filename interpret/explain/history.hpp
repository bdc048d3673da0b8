#pragma once

#include <string>

#include "interpret/evaluate.hpp"

// What the trace says about a query, a claim or an authority, each as one clause without a full stop.

namespace orcheck::interpret {

/// `status[Order#1] is shipped`, or the value of the condition if no fact lies behind it.
std::string grounds_text(const View& view, const Frame& frame, const Expr& condition);

/// `Refund(order: Order#1) happened at steps 3 and 6`.
std::string query_history(const View& view, Frame frame, const Expr& query);

/// `Open(Order#1) is stale: witnessed at step 1, invalidated at step 3`. With `reliability`, it says instead whether
/// the claim can be relied on.
std::string claim_history(const View& view, int claim, Frame arguments, bool reliability = false);

struct GrantStatus {
  const RecordedEvent* grant = nullptr;       ///< The latest. There is none under `granted when`.
  const RecordedEvent* revocation = nullptr;  ///< The first one at or after that grant, if it no longer stands.
};

GrantStatus grant_status(const View& view, int authority, Frame arguments);

/// `MayRefund(Order#1, 1) is no longer granted: granted at step 2, revoked at step 3`.
std::string authority_history(const View& view, int authority, Frame arguments);

/// Why an action passes its guards for no arguments.
std::string why_disabled(const View& view, const Action& action);

}  // namespace orcheck::interpret
