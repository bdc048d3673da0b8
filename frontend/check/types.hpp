#pragma once

#include <optional>
#include <span>
#include <string>

#include "model/model.hpp"

// The rules of types. A type is *declared* when it has a name; the types of computed values have none.

namespace orcheck::frontend {

Type symbol_type(std::vector<Int> symbols);

inline bool is_boolean(const Type& type) { return type.kind == Type::Kind::boolean; }
inline bool is_integer(const Type& type) { return type.kind == Type::Kind::integer; }
/// Whether it can be the key of a map and the element of a set.
bool is_key(const Type& type);
/// Whether a value of the type may be `none`, or hold one, where `target` has no room for it.
bool has_stray_none(const Type& type, const Type& target);
/// Whether `none` is its only scalar.
bool is_only_none(const Type& type);

/// Whether values of the two can be compared, and one assigned to the other's place.
bool comparable(const Type& a, const Type& b);
/// Whether every value of `type` is one of `target`.
bool fits(const Type& type, const Type& target);
/// The least type that holds both, if there is one.
std::optional<Type> unite(const Type& a, const Type& b);

/// The type of a conditional or an operation on integers, sets, lists or records, given operands of types that suit it.
Type result_type(const Expr& operation, std::span<const Type> operands);

/// For messages.
std::string describe(const Model& model, const Type& type);

}  // namespace orcheck::frontend
