#pragma once

#include "encode/coverage/mcdc.hpp"

namespace orcheck::scenarios {

/// One way for an atom to be, which a test should have while the atom decides.
struct AtomCase {
  enum class Kind { truth, border, far_border, row };

  Kind kind = Kind::truth;
  std::string what;
  std::string name;
  Term condition;
};

std::vector<AtomCase> cases_of(Terms& terms, const encode::Atom& atom);

/// The first few words of some source, for the name of a scenario.
std::string name_from(const Location& location);

}  // namespace orcheck::scenarios
