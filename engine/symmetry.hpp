#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>

#include "engine/cube.hpp"
#include "solver/system.hpp"

namespace orcheck {

/// The permutations of names that map a cone onto itself. What is proved of a cube is then true of its images too,
/// provided that the proof assumed only sets of lemmas that hold their own images.
class Symmetry {
 public:
  Symmetry(System& system, const Cone& cone);

  /// The cube and its images, unless there are too many.
  std::optional<std::vector<Cube>> orbit(const Cube& cube);
  /// That the arguments of a step are the first names. Some image of any step is like that.
  Term first_names() const { return first_names_; }

 private:
  /// A permutation of one sort.
  struct Generator {
    int sort = 0;
    std::vector<int> names;
    Substitution variables;
  };

  std::optional<Generator> generator(const Cone& cone, int sort, std::vector<int> names);
  Term image(Generator& generator, Term literal);

  System& system_;
  boost::unordered_flat_map<Term, int> value_sorts_;
  std::vector<Generator> generators_;
  std::size_t largest_orbit_ = 24;
  Term first_names_ = always;
};

}  // namespace orcheck
