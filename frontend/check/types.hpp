#pragma once

#include <optional>
#include <span>
#include <string>

#include "model/model.hpp"

// The rules of types. A type is *declared* when it has a name; the types of computed values have none.

namespace orcheck::frontend {

Type symbol_type(std::vector<Int> symbols);
/// Of a symbol or id type.
Type with_none(Type type);

inline bool is_boolean(const Type& type) { return type.kind == Type::Kind::boolean; }
inline bool is_integer(const Type& type) { return type.kind == Type::Kind::integer; }
/// Whether its values are symbols or ids, which `none` may join.
inline bool is_nominal(const Type& type) { return type.kind == Type::Kind::symbol || type.kind == Type::Kind::id; }
inline bool has_none(const Type& type) { return is_nominal(type) && type.has_scalar(none_value); }
/// Whether `none` is its only scalar.
bool is_only_none(const Type& type);

/// Whether values of the two can be compared, and one assigned to the other's place.
bool comparable(const Type& a, const Type& b);
/// Whether every value of `type` is one of `target`.
bool fits(const Type& type, const Type& target);
/// The least type that holds both, if there is one.
std::optional<Type> unite(const Type& a, const Type& b);

/// The type of an arithmetic or set operation, or of a conditional, whose operands have these types and suit it.
Type result_type(const Expr& operation, std::span<const Type> operands);

/// For messages.
std::string describe(const Model& model, const Type& type);

}  // namespace orcheck::frontend
