#pragma once

#include "monitor/history.hpp"

// What an expression is, as far as a log shows.

namespace orcheck::monitor {

class Beliefs;
class Variables;

/// What an answer rests on, for its story.
struct Notes {
  std::vector<std::string> facts;
  std::vector<Position> steps;
  std::vector<int> events;  ///< Those that were looked for.
};

struct Witnessing {
  Truth ever;
  Truth now;
};

/// Reads expressions at one point of a run.
struct PartialEvaluator {
  const Model& model;
  History& history;
  const std::vector<Int>& id_counts;  ///< By id type: as many as were declared, or as the run has had so far.
  Beliefs* beliefs = nullptr;
  const std::vector<Value>* context = nullptr;  ///< A log does not have it.
  Notes* notes = nullptr;
  const Variables* safeguard = nullptr;
  mutable int other_ids = 0;  ///< How many ids that the run has not had may be bound.

  Partial value(Partials& frame, const Expr& expr) const;
  Truth holds(Partials& frame, const Expr& condition) const { return value(frame, condition).truth(); }
  /// Without notes, since they end up in the words for whatever takes them.
  Partials arguments(Partials& frame, const std::vector<Expr>& exprs) const;
  /// Binds each value in turn, until `visit` says to stop. It is told whether the value is there: of an open type, some
  /// ids that the run has not had stand for all that there may be.
  void for_each(Partials& frame, const Local& variable, const Expr* collection,
                const std::function<bool(Truth)>& visit) const;
  void for_all(Partials& frame, std::span<const Loop> loops, const std::function<void(Truth)>& visit,
               Truth is_there = true) const;
  /// It adds to `other_ids`.
  Type with_ids_of_run(Type type) const;
  /// The first id type of which the run has had more values than the model declares.
  Unknown outgrown() const;
  /// The same for the ids of a closed type within this one, if the run may yet have more than it has had.
  Unknown outnumbered(const Type& type) const;

  Partial query(Partials& frame, const Expr& expr) const;
  /// Whether it was ever witnessed, and whether it is current.
  Witnessing claim(int index, Partials arguments) const;
  Truth reliable(int claim, Partials arguments) const;
  Truth granted(int authority, Partials arguments) const;

  PartialEvaluator quiet() const {
    PartialEvaluator copy = *this;
    copy.notes = nullptr;
    return copy;
  }
  void note(std::string fact, std::initializer_list<Position> steps = {}) const;
};

}  // namespace orcheck::monitor
