#include "encode/coverage/mcdc.hpp"

#include <utility>

namespace orcheck::encode {
namespace {

/// Under a binder or a `for`, the first few values stand for the rest.
constexpr std::size_t most_instances = 6;

}  // namespace

Term McdcProbe::stand_in(const Expr& expr, Term holds, std::optional<Term> difference) {
  std::vector<Query> queries = std::exchange(queries_, {});
  std::map<Term, Term>& instances = instances_[&expr];
  if (instances.contains(holds)) return instances[holds];
  if (terms_.is_constant(holds) || instances.size() == most_instances) return holds;
  atoms_.push_back({&expr, holds, false_term, difference, std::move(queries)});
  return instances[holds] = stand_ins_.emplace_back(terms_.fresh_bool());
}

/// An atom can hold the stand-ins of earlier ones only.
Substitution McdcProbe::restoring(std::size_t forced, Term value) const {
  Substitution restore(terms_, stand_ins_.front());
  for (std::size_t index = 0; index < atoms_.size(); ++index)
    restore.bind(stand_ins_[index], index == forced ? value : restore(atoms_[index].holds));
  return restore;
}

std::vector<Atom> McdcProbe::atoms(const std::vector<Term>& outcome) const {
  std::vector<Atom> atoms = atoms_;
  if (atoms.empty()) return atoms;
  Substitution restore = restoring(atoms.size(), false_term);
  for (std::size_t index = 0; index < atoms.size(); ++index) {
    Atom& atom = atoms[index];
    Substitution if_true = restoring(index, true_term);
    Substitution if_false = restoring(index, false_term);
    for (const Term part : outcome)
      atom.decides = terms_.or_of(atom.decides, !terms_.equal(if_true(part), if_false(part)));
    atom.holds = restore(atom.holds);
    if (atom.difference) atom.difference = restore(*atom.difference);
    for (Query& query : atom.queries) {
      query.pattern = mapped(query.pattern, restore);
      query.since = mapped(query.since, restore);
    }
  }
  return atoms;
}

}  // namespace orcheck::encode
