#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "encode/symbolic.hpp"
#include "solver/system.hpp"

namespace orcheck {

/// A value that is kept in the state.
struct Stored {
  Type type;
  Symbolic value;
  int first_variable = 0;  ///< A set has a variable for each possible member, and a scalar has one.
};

/// Gives values of the language a home in the state variables and inputs of a system.
/// Every value of such a variable stands for a value of the type, so nothing has to constrain them.
class Storage {
 public:
  explicit Storage(System& system) : system_(system) {}

  Stored add_state(const Type& type, const std::optional<Value>& initial);
  /// Adds to a transition what makes the place hold the value, which must fit its type.
  void store(Transition& transition, const Stored& place, const Symbolic& value);

  /// A value that differs from the others asked for since `next_transition`. Transitions share their inputs.
  Symbolic input(const Type& type);
  void next_transition() { inputs_in_use_.clear(); }
  /// A value with inputs that nothing else uses, which are put in the empty list `inputs`.
  Symbolic private_input(const Type& type, std::vector<Term>& inputs);
  /// A value over new variables that belong to neither, which are added to `variables`.
  Symbolic placeholder(const Type& type, std::vector<Term>& variables);

 private:
  using Sort = std::tuple<Type::Kind, int, Int, Int>;

  template <class Source>
  Symbolic spread(const Type& type, Source variable_for);
  Term fresh(const Type& scalar);

  System& system_;
  std::map<Sort, std::vector<Term>> inputs_;
  std::map<Sort, std::size_t> inputs_in_use_;
};

Type integer_type(Interval range);

}  // namespace orcheck
