#pragma once

#include <set>

#include "encode/monitors/cat_automaton.hpp"
#include "encode/monitors/history.hpp"
#include "model/cat_causality.hpp"

namespace orcheck::encode {

struct EncodingContext;

/// Follows the causal checks of `cat` with a bit for each state of their automata.
class CatMonitors {
 public:
  explicit CatMonitors(EncodingContext& ctx) : ctx_(ctx) {}

  /// Without an `obstacle`, the next two may be asked about the check.
  const Causality& prepare(const CatCheck& check);
  /// Whether the event, if it came next, would bring a new violation.
  Term violates(const CatCheck& check, const SymbolicEvent& occurrence);
  /// Whether the trace so far has any.
  Term was_violated(const CatCheck& check);

  /// Once every check has been asked about.
  void update(Transition& transition, const Recording& recording);

 private:
  struct Monitor {
    CatAutomaton automaton;
    std::vector<std::vector<CatLetter>> letters;  ///< By event.
    std::vector<Stored> states;
  };
  /// The event in hand, and what is known of it so far.
  struct Reading {
    const SymbolicEvent& occurrence;
    std::map<int, Term> memberships;
  };
  /// The pairs of one node.
  struct PairIndex {
    std::map<std::pair<int, int>, const Expr*> conditions;
    std::map<int, std::set<int>> slots;  ///< By event: the fields that they read.
  };
  struct TooManyValues {
    Location location;
    bool is_open = false;
  };

  const PairIndex& index_of(int node);
  bool relates(int node, const CatLetter& first, const CatLetter& second);
  std::vector<CatLetter> letters_of(int event, const std::set<int>& pairs, const std::set<int>& sets,
                                    const Location& where);
  const Monitor& monitor(int relation, CatPairs wanted);
  Term is_member(int set, Reading& reading);
  /// By state, and for `CatAutomaton::here`: whether an edge leads there.
  std::map<int, Term> step(const Monitor& monitor, Reading& reading, bool only_accepts);
  Term accepts(int relation, CatPairs wanted, Reading& reading);
  Reading& any_reading(int event);

  EncodingContext& ctx_;
  std::vector<Causality> nodes_;
  std::map<const CatCheck*, Causality> checks_;
  std::map<int, PairIndex> indices_;
  std::map<std::tuple<int, bool, bool>, Monitor> monitors_;
  std::vector<std::pair<const CatCheck*, Stored>> violated_;
  std::map<int, SymbolicEvent> any_occurrences_;
  std::map<int, Reading> any_readings_;
};

}  // namespace orcheck::encode
