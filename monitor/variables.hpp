#pragma once

#include "monitor/partial.hpp"

namespace orcheck::monitor {

/// As a first key: every id that the run has not had.
inline const Value generic_id{-1};

/// What one statement of a handler does to a variable. A set is read as a map from its members to Booleans.
struct Write {
  int variable = 0;
  Partials keys;  ///< With too few, it is about every entry that they leave open. One more names a member.
  FieldPath path;
  Partial value;
  Truth happens = true;
  bool may_repeat = false;  ///< Any number of times.

  const Statement* statement = nullptr;
  Partials* frame = nullptr;  ///< Valid during the write alone.
};

/// The variables of a safeguard, for any number of ids and strings.
class Variables {
 public:
  virtual ~Variables() = default;

  /// With one key more than the variable has, whether that is in the set.
  virtual Partial read(int variable, const Partials& keys) const = 0;
  /// Gives whether less is known than before.
  virtual bool write(const Write& change) = 0;
};

}  // namespace orcheck::monitor
