#pragma once

#include <map>

#include "encode/statements.hpp"

namespace orcheck {

/// One action, for all its arguments and choices at once.
struct EncodedAction {
  Symbolics fields;  ///< As in `Move::fields`.
  Symbolics context;
  Term guard = never;  ///< With what `any when` asks of its choices, which some always give.
  Cells proposed;      ///< The cells after the block of the event or operation.
  Effects effects;
  Recording recording;
  std::map<Goal::Kind, Term> breaks;  ///< Given that the guard passes.
  std::vector<Site> sites;
};

EncodedAction encode_action(Workshop& shop, const Cells& cells, const Action& action);

}  // namespace orcheck
