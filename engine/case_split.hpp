#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>

#include "base/turns.hpp"
#include "solver/system.hpp"

namespace orcheck {

/// Splits the questions of a re-check by the name that a step is about. With many names, one solver call for all of
/// them takes quadratic time, while each case touches a few variables and lemmas. Cases that are the same but for the
/// names of their variables come out as one term. This assumes no symmetry: it only notices it.
class CaseSplit {
 public:
  CaseSplit(System& system, const Cone& whole, const std::vector<Term>& lemmas, Pace& pace);

  /// Conditions over variables of their own. If none can hold, each step keeps the lemmas from `first_new` on, and the
  /// lemmas rule out `excluded`. There is nothing if the system does not fall apart into small cases.
  std::optional<std::vector<Term>> cases(std::size_t first_new, std::span<const Term> excluded);

 private:
  /// The steps whose name is in the range of `key`.
  struct Step {
    Term key;
    Term possible;
    std::vector<Term> excluded;
    std::vector<std::pair<Term, Term>> changes;  ///< Variables and their next values.
  };

  Step narrowed(const Step& step, Interval names);
  bool add_cases(const Step& step, std::size_t first_new, std::vector<Term>& found);
  std::vector<Term> variables_in(Term term) const;
  std::vector<std::size_t> lemmas_about(std::span<const Term> variables) const;
  bool add_case(Term condition, std::vector<Term>& found);

  System& system_;
  Terms& terms_;
  const Cone& whole_;
  const std::vector<Term>& lemmas_;
  Pace& pace_;
  boost::unordered_flat_map<Term, std::vector<std::size_t>> lemmas_by_variable_;
  std::map<std::tuple<bool, Int, Int>, std::vector<Term>> stand_ins_;
};

}  // namespace orcheck
