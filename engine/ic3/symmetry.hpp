#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>

#include "engine/ic3/cube.hpp"
#include "solver/system.hpp"

namespace orcheck::engine {

/// The permutations of names that map some variables onto themselves.
class Symmetry {
 public:
  /// The variables are ascending.
  Symmetry(System& system, const std::vector<int>& variables);

  /// The cube and its images, unless there are too many. The cube comes first.
  std::optional<std::vector<Cube>> orbit(const Cube& cube);
  /// That the arguments of a step are the first names. Some image of any step is like that.
  Term first_names() const { return first_names_; }
  /// Puts a constant in place of each argument that `first_names` leaves only one value.
  void bind_first_names(Substitution& substitution) const;
  /// Whether variables that have the same image under `merge` have that under every permutation too.
  bool respects(Substitution& merge);

 private:
  /// A permutation of one sort.
  struct Generator {
    int sort = 0;
    std::vector<int> names;
    Substitution variables;
  };

  std::optional<Generator> generator(int sort, std::vector<int> names);
  Term image(Generator& generator, Term literal);
  double fewest_images(const Cube& cube) const;

  System& system_;
  std::vector<int> variables_;
  std::size_t most_images_;
  boost::unordered_flat_map<Term, int> value_sorts_;
  boost::unordered_flat_map<Term, int> indices_;  ///< Of the state variables.
  std::vector<Generator> generators_;
  std::vector<Term> first_arguments_;
  Term first_names_ = true_term;
};

}  // namespace orcheck::engine
