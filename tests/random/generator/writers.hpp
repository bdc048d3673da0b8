#pragma once

#include "tests/random/generator/draft.hpp"

// Each function writes one piece of text. `depth` limits how far it nests, and an expression brings its own brackets.

namespace orcheck::random {

// values.cpp

/// Ids have no literals, so a value of an id type needs a name in scope.
bool can_write(const Context& context, const Sort& sort);
bool can_write(const Context& context, const Names& params);
/// The names whose keys can be written.
Names readable(const Context& context);
std::string read(const Context& context, const Name& name, int depth);
std::string literal(Dice& dice, const Sort& sort);
/// An expression that fits the sort statically.
std::string fitting(const Context& context, const Sort& sort, int depth);
/// One that can be compared with a value of the sort or assigned to its place, but may lie outside it.
std::string alike(const Context& context, const Sort& sort, int depth);
std::string apply(const Context& context, const Signature& signature, int depth);
/// The variable of a binder or a `for`.
Name bound_name(Draft& draft);

// expressions.cpp

std::string condition(const Context& context, int depth);
std::string integer(const Context& context, int depth);

struct Narrowing {
  std::string guard;
  Context inside;
};
Names narrowable(const Context& context);
Narrowing narrow(const Context& context, const Name& name);

// queries.cpp

/// The event's name, with tests on some of these fields.
std::string match(const Context& context, const std::string& event, const Names& fields);
/// A pattern whose operands are the parameters and constants.
std::string plain_pattern(Draft& draft, const Names& params);
std::string pattern(const Context& context);
std::string boolean_query(const Context& context);
std::string integer_query(const Context& context);

// statements.cpp

std::string statements(const Context& context, int depth);
/// Up to `at_most` handlers.
std::string handlers(const Context& context, int at_most);

// declarations.cpp

std::string types(Draft& draft);
/// Declares up to `at_most` variables, and adds them to `owned`.
std::string variables(Draft& draft, Names& owned, int at_least, int at_most);
void name_events(Draft& draft);
std::string definitions(Draft& draft);

// components.cpp

std::string world_and_user(Draft& draft);
std::string operations(Draft& draft);
std::string orchestrator(Draft& draft);

// specification.cpp

std::string claims_and_authorities(Draft& draft);
std::string policies(Draft& draft);
std::string safeguard(Draft& draft);

}  // namespace orcheck::random
