#pragma once

#include <functional>
#include <map>
#include <optional>

#include "model/model.hpp"

namespace orcheck::encode {

/// All that a relation can tell about one event.
struct CatLetter {
  int event = 0;
  std::map<int, Value> fields;  ///< By slot: those that a `same_f` or a `relation` reads.
  std::map<int, bool> sets;     ///< By node: the sets that the relation is built on.
};

/// A nondeterministic automaton that is started afresh at each event, and accepts at the events that one is related to.
struct CatAutomaton {
  /// In the place of a state: the event in hand, from which an edge starts or at which it accepts.
  static constexpr int here = -1;

  int states = 0;
  /// By event, and by the states at both ends: the numbers of that event's letters, ascending.
  std::vector<std::map<std::pair<int, int>, std::vector<int>>> edges;
};

/// Which pairs of a relation an automaton is to find, each at its later event.
struct CatPairs {
  bool forward = false;
  bool back = false;  ///< Those of an event with itself are always found.
};

/// Whether the two letters are a pair of the node, whose `op` is `pairs`.
using RelatesLetters = std::function<bool(int node, const CatLetter&, const CatLetter&)>;

/// For a causal relation. The letters are in the order of their events. Nothing if it would be too large.
std::optional<CatAutomaton> automaton_of(const Model& model, int relation, CatPairs wanted,
                                         const std::vector<CatLetter>& letters, const RelatesLetters& relates);

}  // namespace orcheck::encode
