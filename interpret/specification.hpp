#pragma once

#include <vector>

#include "interpret/attempt.hpp"

// Claims, authorities, and what the policies say about one attempt.

namespace orcheck::interpret {

struct ClaimStatus {
  const RecordedEvent* witness = nullptr;       ///< The latest.
  const RecordedEvent* invalidation = nullptr;  ///< The first one at or after that witness.

  bool has_expired = false;

  bool stale() const { return invalidation != nullptr || has_expired; }
  bool current() const { return witness != nullptr && !stale(); }
};

ClaimStatus claim_status(const View& view, int claim, Frame arguments);
bool is_reliable(const View& view, int claim, Frame arguments);
bool is_granted(const View& view, int authority, Frame arguments);

/// A clause that applies to an attempt, for one value of each `for` around it.
struct AppliedClause {
  const Clause* clause = nullptr;
  Frame frame;
  std::vector<Value> arguments;  ///< Of `requires` and `needs`.
  ClaimStatus claim;             ///< Of `requires`.
  bool holds = true;             ///< Whether the claim is reliable, the authority granted, or the expression true.

  bool is(Clause::Kind kind) const { return clause->kind == kind; }
};

struct Certificate {
  bool validity = true;
  bool claims = true;
  bool witnesses = true;
  bool authority = true;
  bool actuation = true;
  bool conditions = true;

  bool complete() const { return validity && claims && witnesses && authority && actuation && conditions; }
};

struct Assessment {
  const std::vector<Clause>* policy = nullptr;
  std::vector<AppliedClause> clauses;
  std::vector<int> world_changes;   ///< The cells of the world that would end with another value.
  std::vector<int> outside_writes;  ///< Those of them that a `writes` forbids.
  Certificate certificate;
  std::vector<int> broken_checks;  ///< Indices in `Cat::checks`.
  bool allowed = true;
  std::vector<GivenReason> true_reasons;  ///< In the order of their kinds.

  /// Even if a `for` around it has no round.
  bool has_clause(Clause::Kind kind) const;
  bool has_true_reason(ReasonKind kind) const;
  /// Whether a reason of this kind is true although the part of the certificate that it blames holds.
  bool is_incoherent(ReasonKind kind) const;
};

Assessment assess(const Attempt& attempt);

/// Whether the reason that a `check` gave is true, its `by` included.
bool reason_is_true(const View& view, const Assessment& assessment, const Decision& decision);

}  // namespace orcheck::interpret
