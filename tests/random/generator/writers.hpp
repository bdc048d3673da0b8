#pragma once

#include <map>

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

// knowledge.cpp

/// More claims, items, a context and the three bases.
std::string knowledge(Draft& draft);

// messages.cpp

/// Policies with `says` lines, and with requirements of the claims that items mean.
std::string messages(Draft& draft);
std::string knowledge_query(const Context& context);
std::string reliance_failure(const Context& context, const Signature& claim);
/// An operation that is accepted only where Theorem 1 or 2 fails, and invariants that say that it never is.
std::string theorem_probe(Draft& draft, bool has_orchestrator);

// mirrors.cpp

/// A whole model.
std::string mirrors(Dice& dice);

// forms.cpp

/// A whole model.
std::string forms(Dice& dice);

// cat.cpp

/// Adds `cat` files by name, and gives the declarations that go with them.
std::string cat(Draft& draft, std::map<std::string, std::string>& files);

}  // namespace orcheck::random
