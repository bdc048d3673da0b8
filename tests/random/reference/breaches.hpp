#pragma once

#include <set>

#include "interpret/interpreter.hpp"

namespace orcheck::random {

/// A clause or `reject`, by its file and offset, at which an attempt of an operation breaks an obligation.
struct Breach {
  Goal::Kind obligation = Goal::Kind::accept_soundness;
  int operation = 0;
  const SourceFile* file = nullptr;
  std::size_t offset = 0;

  friend auto operator<=>(const Breach&, const Breach&) = default;
};

std::set<Breach> breaches_of(const interpret::Moment& before, const Action& action, const interpret::Outcome& outcome);

}  // namespace orcheck::random
