#pragma once

#include "encode/claims.hpp"

namespace orcheck::encode {

/// An `any` or `either`, and when it is reached.
struct Choice {
  Term reached;
  Symbolic value;
  Term is_open = true_term;  ///< Whether it may take this value.
};

/// A `reject`, and when it is the verdict.
struct Rejection {
  Term given;
  Location location;
  const Reason* reason = nullptr;
  Subject subject;
  Filter by;
};

/// A clause or a `reject`, and when an attempt fails it or gives it untruly.
struct Site {
  Location location;
  Term fails = false_term;
  Term reached = false_term;  ///< Of an `accept` or `reject`.
  /// What it is a part of. A clause is `replaced` by a `witnesses_ok` or its like.
  enum class Role { certificate, allowance, verdict, acceptance, records, ensures, replaced } role = Role::certificate;
};

/// What blocks have done so far, on all their paths at once.
struct Effects {
  Cells cells;
  Term faulty = false_term;
  std::vector<Choice> choices;  ///< In the order of execution.
  Term accepts = false_term;
  Term undecided = true_term;
  std::vector<Rejection> rejections;
  std::vector<Site> acceptances;
};

/// Runs a block where `reached` holds. The encoder's moment must read `effects.cells`. Results are locals of the
/// encoder, with the types of `fields`.
void execute(ExpressionEncoder& encoder, const Block& block, Term reached, const std::vector<Local>& fields,
             Effects& effects);
/// Runs each handler in turn, where its guard holds.
void run_handlers(ExpressionEncoder& encoder, const std::vector<Handler>& handlers, const std::vector<Local>& fields,
                  Effects& effects);

}  // namespace orcheck::encode
