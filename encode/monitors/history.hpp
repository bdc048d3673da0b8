#pragma once

#include <map>

#include "encode/monitors/query.hpp"
#include "encode/storage.hpp"

namespace orcheck::encode {

/// What a transition adds to the trace.
struct Recording {
  Term happens = false_term;
  SymbolicEvent occurrence;
};

/// The bounded trace: a slot for each of the latest steps, which holds the event that the step recorded, if any.
/// It is the whole trace only in runs of up to `length` steps. Each step shifts it by one, so in an unrolled run a
/// slot is simply the inputs of an earlier step, and costs nothing.
class History {
 public:
  History(const Model& model, Terms& terms, Storage& storage, int length)
      : model_(model), terms_(terms), storage_(storage), length_(length) {}

  int length() const { return length_; }
  /// The event of this kind in a slot. Slot 0 is the oldest.
  Recording at(int slot, int event);
  Answer answer(const Query& query, const Type& type);
  /// At most one of the two happens.
  void shift(Transition& transition, const Recording& recording, const Recording& rejection);

 private:
  struct Slot {
    Stored happens;
    std::vector<Stored> fields;
  };

  const Model& model_;
  Terms& terms_;
  Storage& storage_;
  int length_;
  std::map<int, std::vector<Slot>> slots_;  ///< By event, once something asks for it.
  std::vector<Stored> times_;               ///< By slot, once something asks for a window.
  Term now_ = false_term;
};

}  // namespace orcheck::encode
