#include "encode/generics.hpp"

#include <set>

#include "solver/first_order.hpp"

namespace orcheck::encode {
namespace {

void generalise(Terms& terms, const Type& type, Symbolic& value, const GenericSource& generic, int& count) {
  if (value.is_blank) return;
  if (type.is_open()) {
    Symbolic& id = type.is_string() ? value.parts[1] : value;
    if (!is_bare_none(terms, id)) id.scalar = generic(type.id_type, count++);
    return;
  }
  for (std::size_t part = 0; part < value.parts.size() && !type.is_string(); ++part)
    generalise(terms, type.parts[type.is_list() ? 0 : part], value.parts[part], generic, count);
}

/// False if the value has no id where the representative has one.
bool pair_ids(const Terms& terms, const Symbolic& representative, const Symbolic& value, Unifier& found) {
  if (terms[representative.scalar].op == Node::Op::generic) {
    found.generics.push_back(representative.scalar);
    return terms.is_id(found.ids.emplace_back(value.scalar));
  }
  if (value.parts.size() < representative.parts.size()) return ids_in(terms, representative).empty();
  for (std::size_t part = 0; part < representative.parts.size(); ++part) {
    if (!pair_ids(terms, representative.parts[part], value.parts[part], found)) return false;
  }
  return true;
}

}  // namespace

Symbolic representative(Terms& terms, const Type& type, const Value& value, const GenericSource& generic) {
  Symbolic made = constant(terms, type, value);
  int count = 0;
  generalise(terms, type, made, generic, count);
  return made;
}

Symbolics representatives(Terms& terms, const Type& type, const GenericSource& generic) {
  Symbolics all;
  for (const Value& value : sampled(type).values()) all.push_back(representative(terms, type, value, generic));
  return all;
}

Indices ids_in(const Terms& terms, const Symbolic& representative) {
  if (terms[representative.scalar].op == Node::Op::generic) return {representative.scalar};
  Indices ids;
  for (const Symbolic& part : representative.parts) std::ranges::copy(ids_in(terms, part), std::back_inserter(ids));
  return ids;
}

Term Unifier::operator()(Terms& terms, Term term) const { return replaced(terms, term, generics, ids); }

Symbolic Unifier::operator()(Terms& terms, const Symbolic& value) const {
  return generics.empty() ? value : mapped(value, [&](Term term) { return (*this)(terms, term); });
}

Unifier unify(Terms& terms, const Symbolic& representative, const Symbolic& value) {
  Unifier found;
  if (terms.has_generics() && !pair_ids(terms, representative, value, found)) return {};
  found.holds = compare(terms, Compare::equal, value, found(terms, representative));
  for (const Term id : found.ids) found.holds = terms.and_of(!terms.is(id, none_code), found.holds);
  return found;
}

Term for_all_values(Terms& terms, const Type& type, const std::function<Term(const Symbolic&)>& holds) {
  std::vector<Term> parts;
  for (const Symbolic& value : representatives(terms, type, [&](int sort, int) { return terms.fresh_generic(sort); }))
    parts.push_back(terms.forall(ids_in(terms, value), holds(value)));
  return terms.all(parts);
}

Term total_over(Terms& terms, const Indices& generics, Term amount) {
  for (const Term generic : generics) amount = terms.total(generic, amount);
  return amount;
}

Term total_over_values(Terms& terms, const Type& type, const std::function<Term(const Symbolic&)>& amount) {
  std::vector<Term> parts;
  for (const Symbolic& value : representatives(terms, type, [&](int sort, int) { return terms.fresh_generic(sort); }))
    parts.push_back(total_over(terms, ids_in(terms, value), amount(value)));
  return terms.sum(parts);
}

Indices generics_of(const Terms& terms, const Symbolics& values) {
  if (!terms.has_generics()) return {};
  std::set<Term> generics;
  for (const Term term : terms_of(values))
    std::ranges::copy(generics_in(terms, term), std::inserter(generics, generics.end()));
  return {generics.begin(), generics.end()};
}

}  // namespace orcheck::encode
