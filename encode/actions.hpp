#pragma once

#include <map>

#include "encode/statements.hpp"

namespace orcheck::encode {

/// One action, for all its arguments and choices at once.
struct EncodedAction {
  Symbolics fields;  ///< As in `Move::fields`.
  Symbolics context;
  Term guard = false_term;  ///< With what `any when` asks of its choices, which some always give.
  Cells proposed;           ///< The cells after the block of the event or operation.
  Effects effects;
  Recording recording;
  Recording rejection;
  std::map<Goal::Kind, Term> breaks;  ///< Given that the guard passes.
  std::vector<Site> sites;
};

EncodedAction encode_action(EncodingContext& ctx, const Cells& cells, const Action& action);

}  // namespace orcheck::encode
