// How a value is spread over variables. All functions here take the pieces in one order.
#pragma once

#include <optional>

#include "encode/sets.hpp"

namespace orcheck::encode {

/// What one variable holds.
struct Piece {
  enum class Role { value, presence, length, string_class, string_number, member };

  Role role = Role::value;
  const Type* whole = nullptr;  ///< The scalar, optional value, list, string or set that it is about.
  std::string path;             ///< From the whole value to that: `.legs[2]`.
  Value member;                 ///< Of `sampled(whole->element())`.
};

void for_each_piece(const Type& type, const std::function<void(const Piece&)>& visit, const std::string& path = "");
/// How many pieces a value of the type has.
Int entries_of(const Type& type);

/// Which values the variables of a value may take.
enum class Room {
  exact,
  blanks,  ///< An id inside it may also be none, for as long as it is not in use.
  spares,  ///< A string may also be a spare one.
};

/// Gives a variable for a scalar of this type, at these generic ids, as a term for its code.
using PieceSource = std::function<Term(const Type& scalar, const Indices& members)>;
/// Every value of the variables stands for a value of the type, so nothing has to constrain them.
Symbolic assembled(Terms& terms, const Type& type, Room room, const PieceSource& source);
/// Visits each piece's scalar type and code. There is no code where the value leaves a piece as it is.
void disassemble(Terms& terms, const Type& type, const Symbolic* value,
                 const std::function<void(const Type&, std::optional<Term>)>& visit);

}  // namespace orcheck::encode
