#include "engine/case_split.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include "solver/walk.hpp"

namespace orcheck {

CaseSplit::CaseSplit(System& system, const Cone& whole, const std::vector<Term>& lemmas, Pace& pace)
    : system_(system), terms_(system.terms), whole_(whole), lemmas_(lemmas), pace_(pace) {
  for (std::size_t index = 0; index < lemmas.size(); ++index) {
    for (const Term variable : variables_in(lemmas[index])) lemmas_by_variable_[variable].push_back(index);
  }
}

std::vector<Term> CaseSplit::variables_in(Term term) const {
  std::vector<Term> variables;
  boost::unordered_flat_set<Term> seen;
  walk(
      terms_, term, [&](Term part) { return seen.contains(part); },
      [&](Term part) {
        seen.insert(part);
        if (terms_[part].op == Node::Op::variable) variables.push_back(part);
      });
  std::ranges::sort(variables);
  return variables;
}

std::vector<std::size_t> CaseSplit::lemmas_about(std::span<const Term> variables) const {
  std::vector<std::size_t> found;
  for (const Term variable : variables) {
    const auto about = lemmas_by_variable_.find(variable);
    if (about != lemmas_by_variable_.end()) std::ranges::copy(about->second, std::back_inserter(found));
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

/// Adds the condition, under the lemmas about its variables. Says whether those were few.
bool CaseSplit::add_case(Term condition, std::vector<Term>& found) {
  if (condition == never) return true;
  std::vector<Term> parts{condition};
  for (const std::size_t lemma : lemmas_about(variables_in(condition))) parts.push_back(lemmas_[lemma]);
  if (parts.size() > 16 + lemmas_.size() / 3) return false;
  const Term whole_case = terms_.all(parts);

  Substitution renamed(terms_);
  std::map<std::tuple<bool, Int, Int>, std::size_t> used;
  for (const Term variable : variables_in(whole_case)) {
    const std::tuple sort{terms_.is_bool(variable), terms_.range(variable).lo, terms_.range(variable).hi};
    std::vector<Term>& pool = stand_ins_[sort];
    const std::size_t position = used[sort]++;
    if (position == pool.size()) pool.push_back(terms_.fresh_like(variable));
    renamed.bind(variable, pool[position]);
  }
  const Term canonical = renamed(whole_case);
  if (std::ranges::find(found, canonical) == found.end()) found.push_back(canonical);
  return true;
}

std::optional<std::vector<Term>> CaseSplit::cases(std::size_t first_new, std::span<const Term> excluded) {
  const int input = key_input(system_);
  if (input < 0) return std::nullopt;
  const Term key = system_.inputs[input];
  std::vector<Term> found;

  // What does not depend on the step is asked once, and a conjunct at a time.
  std::vector<Term> by_name;
  for (const Term condition : excluded) {
    if (std::ranges::binary_search(variables_in(condition), key)) {
      by_name.push_back(condition);
      continue;
    }
    const Node& node = terms_[condition];
    const bool is_disjunction = node.op == Node::Op::all && condition.negated();
    for (const Term part : is_disjunction ? node.args : decltype(node.args){!condition}) {
      if (!add_case(!part, found)) return std::nullopt;
    }
  }

  Step step{key, whole_.possible, by_name};
  for (std::size_t index = 0; index < whole_.variables.size(); ++index) {
    const Term variable = system_.state[whole_.variables[index]].term;
    if (lemmas_by_variable_.contains(variable)) step.changes.emplace_back(variable, whole_.next[index]);
  }
  return add_cases(step, first_new, found) ? std::optional(found) : std::nullopt;
}

CaseSplit::Step CaseSplit::narrowed(const Step& step, Interval names) {
  const Term key = names.lo == names.hi ? terms_.number(names.lo) : terms_.fresh_int(names);
  Substitution narrow(terms_, step.key);
  narrow.bind(step.key, key);
  Step result{key, narrow(step.possible)};
  for (const Term condition : step.excluded) result.excluded.push_back(narrow(condition));
  for (const auto& [variable, value] : step.changes) {
    if (narrow(value) != variable) result.changes.emplace_back(variable, narrow(value));
  }
  return result;
}

/// Halving the names again and again sheds half of the step each time, where one name after the other would go through
/// all of it for each.
bool CaseSplit::add_cases(const Step& step, std::size_t first_new, std::vector<Term>& found) {
  pace_.checkpoint();
  const Interval names = terms_.range(step.key);
  if (names.lo < names.hi) {
    const Int middle = (names.lo + names.hi) / 2;
    return add_cases(narrowed(step, {names.lo, middle}), first_new, found) &&
           add_cases(narrowed(step, {middle + 1, names.hi}), first_new, found);
  }
  Substitution next(terms_);
  std::vector<Term> changed;
  for (const auto& [variable, value] : step.changes) next.bind(changed.emplace_back(variable), value);
  std::vector<Term> broken;
  for (const std::size_t lemma : lemmas_about(changed)) {
    if (lemma >= first_new) broken.push_back(!next(lemmas_[lemma]));
  }
  std::vector<Term> failures = step.excluded;
  failures.push_back(terms_.both(step.possible, terms_.any(broken)));
  return add_case(terms_.any(failures), found);
}

}  // namespace orcheck
