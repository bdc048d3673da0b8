#include "model/expression.hpp"

namespace orcheck::inline model {

bool reads_run(Expr::Op op) {
  using enum Expr::Op;
  switch (op) {
    case variable:
    case proposed:
    case context:
    case seen:
    case count:
    case sum:
    case last:
    case just:
    case current:
    case stale:
    case reliable:
    case status:
    case diagnosed:
    case granted:
    case enabled:
    case rejected: return true;
    case constant:
    case local:
    case call:
    case logical_not:
    case logical_and:
    case logical_or:
    case implies:
    case iff:
    case conditional:
    case forall:
    case exists:
    case total:
    case compare:
    case negate:
    case add:
    case subtract:
    case multiply:
    case divide:
    case modulo:
    case min:
    case max:
    case set_literal:
    case set_union:
    case set_difference:
    case size: break;
  }
  return false;
}

}  // namespace orcheck::inline model
