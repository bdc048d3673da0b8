#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "encode/pieces.hpp"
#include "encode/symbolic.hpp"
#include "model/model.hpp"
#include "solver/system.hpp"

namespace orcheck::encode {

/// A value that is kept in the state.
struct Stored {
  Type type;
  Symbolic value;
  int first_variable = 0;  ///< Each piece has one.
};

/// Tells a stored value from the others. Those whose tags differ only in their ids are one family.
struct Tag {
  std::string family;
  std::vector<Name> ids;

  void add(const Type& type, const Value& value);
};

/// Something in the model that takes up state, in the user's words.
struct Part {
  std::string what;
  Location location;
  std::vector<int> variables;
};

/// The key of a map at this level, for an entry of `keys_of`.
Symbolic key_representative(Terms& terms, const Type& type, const Value& key, int level);
/// Which key of a map a generic id is a part of.
int level_of(const Terms& terms, Term index);
/// The generic ids of a variable's cell, counted from its first.
Indices indices_of(Terms& terms, const Variable& variable, int cell);

/// Gives values of the language a home in the state variables and inputs of a system.

class Storage {
 public:
  explicit Storage(System& system, int first_family = 0) : system_(system), first_family_(first_family) {}

  /// It counts towards the part with this name and place. For a type without `none`, an initial `none` leaves it blank.
  Stored add_state(const Type& type, const std::optional<Value>& initial, const std::string& what,
                   const Location& where, const Indices& indices = {});
  /// One cell of a variable, counted from its first, with its tag.
  Stored add_cell(const Variable& variable, int cell);
  /// A place may have several tags. It needs none if no permutation of ids moves it.
  void tag(const Stored& place, const Tag& tag);
  /// Says that a permutation of ids moves some place in a way that its tag does not tell.
  void note_unlabelled() { system_.labels_are_complete = false; }
  /// Adds to a transition what makes the place hold the value, which must fit its type.
  void store(Transition& transition, const Stored& place, const Symbolic& value);

  /// A value that differs from the others asked for since `next_transition`. Transitions share their inputs.
  Symbolic argument(const Type& type) { return input(type, true, {}); }
  Symbolic choice(const Type& type, const Indices& indices) { return input(type, false, indices); }
  void next_transition() { inputs_in_use_.clear(); }
  /// A value with inputs that nothing else uses, which are put in the empty list `inputs`.
  Symbolic private_input(const Type& type, std::vector<Term>& inputs, const Indices& indices = {});
  /// A value over new variables that belong to neither, which are added to `variables`.
  Symbolic placeholder(const Type& type, std::vector<Term>& variables, const Indices& indices = {},
                       Room room = Room::exact);

  const std::vector<Part>& parts() const { return parts_; }

 private:
  using Pool = std::tuple<bool, Type::Kind, int, Int, Int, std::vector<Int>>;

  template <class Source>
  Symbolic spread(const Type& type, const Indices& indices, Room room, Source variable_for);
  Term fresh(const Type& scalar, const Indices& indices);
  Symbolic input(const Type& type, bool is_argument, const Indices& indices);

  System& system_;
  int first_family_;
  std::map<Pool, std::vector<Term>> inputs_;
  std::map<Pool, std::size_t> inputs_in_use_;
  std::map<std::string, int> families_;
  std::vector<Part> parts_;
  std::map<std::tuple<std::string, const SourceFile*, std::size_t>, std::size_t> part_numbers_;
};

/// The value that a state variable of this type stands for.
Int value_for(const Type& type, Int stored);

/// Throws `InputError` if the state has too many entries, of which the last are for `what`.
void require_room(Int entries, const std::string& what, const Location& where);
/// The same for the variables of a model, before any time or memory is spent on them.
void require_room(const Model& model);

}  // namespace orcheck::encode
