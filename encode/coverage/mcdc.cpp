#include "encode/coverage/mcdc.hpp"

#include <utility>

namespace orcheck::encode {
namespace {

/// Under a binder or a `for`, the first few values stand for the rest.
constexpr std::size_t most_instances = 6;

constexpr std::size_t most_rows = 16;

/// The conditions under which the `ite`s of an integer take each combination of their branches. Empty if they are many.
std::vector<Term> rows_of(Terms& terms, Term value) {
  const Node& node = terms[value];
  std::vector<Term> rows;
  if (node.op == Node::Op::ite) {
    for (const bool then : {true, false}) {
      const std::vector<Term> inner = rows_of(terms, node.args[then ? 1 : 2]);
      if (inner.empty()) return {};
      for (const Term row : inner) rows.push_back(terms.and_of(row, node.args[0].negated_if(!then)));
    }
  } else {
    rows.push_back(true_term);
    for (std::size_t part = 0; node.op == Node::Op::sum && part < node.args.size() && rows.size() <= most_rows;
         ++part) {
      const std::vector<Term> inner = rows_of(terms, node.args[part]);
      for (const Term row : std::exchange(rows, {})) {
        for (const Term other : inner) rows.push_back(terms.and_of(row, other));
      }
    }
  }
  std::erase(rows, false_term);
  return rows.size() <= most_rows ? rows : std::vector<Term>();
}

}  // namespace

Term McdcProbe::stand_in(Atom atom) {
  const Term holds = atom.holds;
  // A switch such as `BUG == 1` may stand between a query and the comparison that reads it.
  if (terms_.is_constant(holds)) return holds;
  atom.queries = std::exchange(queries_, {});
  std::map<Term, Term>& instances = instances_[atom.expr];
  if (instances.contains(holds)) return instances[holds];
  if (instances.size() == most_instances) return holds;
  atoms_.push_back(std::move(atom));
  return instances[holds] = stand_ins_.emplace_back(terms_.fresh_bool());
}

Term McdcProbe::stand_in_table(const Expr& expr, Term value, Term plain) {
  const auto instances = std::ranges::count(atoms_, &expr, &Atom::expr);
  const auto [error, is_new] = errors_.try_emplace({&expr, plain}, terms_.number(0));
  const std::vector<Term> rows =
      is_new && instances < static_cast<int>(most_instances) ? rows_of(terms_, plain) : std::vector<Term>();
  for (int size = -1; size <= 1 && rows.size() > 1; size += 2) {
    atoms_.push_back({.expr = &expr, .error = size, .rows = rows});
    error->second = terms_.ite(stand_ins_.emplace_back(terms_.fresh_bool()), terms_.number(size), error->second);
  }
  return terms_.add(value, error->second);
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
    for (int part = 0; part < std::ssize(outcome); ++part) {
      const Term changes = !terms_.equal(if_true(outcome[part]), if_false(outcome[part]));
      if (changes != false_term) atom.decided.push_back(part);
      atom.decides = terms_.or_of(atom.decides, changes);
    }
    atom.left = restore(atom.left);
    for (Term& row : atom.rows) row = restore(row);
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
