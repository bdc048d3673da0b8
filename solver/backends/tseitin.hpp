#pragma once

#include "solver/terms.hpp"

namespace orcheck::inline solver {

/// Calls `emit(literals)` with each clause that ties a gate of a circuit to its arguments.
template <class Emit>
void tseitin_clauses(const Terms& circuit, Term out, Emit emit) {
  const Node& node = circuit[out];
  const auto clause = [&](std::initializer_list<Term> literals) { emit(std::span(literals.begin(), literals.size())); };
  const auto choice = [&](Term condition, Term then, Term otherwise) {
    clause({!condition, !then, out});
    clause({!condition, then, !out});
    clause({condition, !otherwise, out});
    clause({condition, otherwise, !out});
  };
  if (node.op == Node::Op::all) {
    boost::container::small_vector<Term, 8> some_false{out};
    for (const Term part : node.args) {
      clause({!out, part});
      some_false.push_back(!part);
    }
    emit(std::span<const Term>(some_false.data(), some_false.size()));
  } else if (node.op == Node::Op::iff) {
    choice(node.args[0], node.args[1], !node.args[1]);
  } else if (node.op == Node::Op::ite) {
    choice(node.args[0], node.args[1], node.args[2]);
    clause({out, !node.args[1], !node.args[2]});
    clause({!out, node.args[1], node.args[2]});
  }
}

}  // namespace orcheck::inline solver
