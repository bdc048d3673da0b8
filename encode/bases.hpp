#pragma once

#include <array>
#include <map>
#include <optional>

#include "encode/claims.hpp"

namespace orcheck::encode {

/// For each literal of a base, when it is in some set of them.
class Literals {
 public:
  explicit Literals(std::size_t atoms) : members_(2 * atoms, false_term) {}

  Term& operator[](Literal literal) { return members_[2 * literal.atom + (literal.negated ? 1 : 0)]; }
  Term operator[](Literal literal) const { return members_[2 * literal.atom + (literal.negated ? 1 : 0)]; }
  Term has_status(Terms& terms, int atom, Status status) const;
  std::vector<Term>& all() { return members_; }

 private:
  std::vector<Term> members_;
};

/// A guess, where the knowledge layer is about an open type: it is spelled out id by id, which needs a size.
std::optional<Term> guessed_knowledge(const ExpressionEncoder& encoder, const Symbolics& arguments = {},
                                      const Type& type = {});

/// What an event says.
struct Denotation {
  Term defined = true_term;
  std::map<int, Term> items;
};

Denotation denotation_of(const ExpressionEncoder& encoder, const SymbolicEvent& occurrence);

/// The entries of a table of instances that a subject's arguments can denote, each with its condition.
std::vector<std::pair<int, Term>> instances_of(const ExpressionEncoder& encoder, const Subject& subject);
/// The same in `Knowledge::items`, where a claim stands for its item.
std::vector<std::pair<int, Term>> items_of(const ExpressionEncoder& encoder, const Subject& subject);

/// The three bases at an encoder's moment and under its context. Each is worked out when it is first needed.
class Bases {
 public:
  explicit Bases(const ExpressionEncoder& encoder) : encoder_(encoder.inside({})), terms_(encoder.ctx().terms) {}

  Literals facts(Base base);
  /// The least set that has these literals and is closed under the base's rules, or only under the inherited ones.
  Literals closed(Base base, Literals literals, bool inherited_only = false);
  Term has_status(Base base, int atom, Status status);

  /// These are of an entry of `Knowledge::claims`.
  Term item_supports(int claim);
  Term is_supported(int claim);
  Term is_used(int claim);
  Term is_reliable(int claim) { return terms_.all({is_used(claim), is_supported(claim)}); }

  Term keeps_abstraction();

 private:
  const Knowledge& knowledge() const { return encoder_.ctx().model.knowledge; }
  Term holds(const Proviso& proviso);
  Term any_holds(const std::vector<Proviso>& provisos);

  ExpressionEncoder encoder_;
  Terms& terms_;
  std::array<std::optional<Literals>, 3> closures_;
};

/// The symbol that `universal(C)`, `source(I)` or `effective(I)` gives.
Term status_of(const ExpressionEncoder& encoder, Base base, const Subject& subject);

}  // namespace orcheck::encode
