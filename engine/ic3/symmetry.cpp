// Symmetry in IC3 (Goel and Sakallah, 2021): ids are only told apart, so a lemma is learnt for all of them at once. A
// permutation of names maps a proof to a proof, provided that what it assumed is closed under the permutation. Frames
// keep track of that, and the re-check sees each image as a lemma of its own.

#include "engine/ic3/symmetry.hpp"

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>
#include <numeric>
#include <set>

#include "solver/walk.hpp"

namespace orcheck::engine {
namespace {

/// Beside two for each variable. A large orbit slows every question, so it is taken only once such lemmas keep coming.
constexpr std::size_t first_limit = 1 << 12;
constexpr std::size_t last_limit = 1 << 17;

}  // namespace

Symmetry::Symmetry(System& system, const std::vector<int>& variables)
    : system_(system), variables_(variables), most_images_(first_limit) {
  for (const StateVariable& variable : system.state) {
    if (variable.sort >= 0) value_sorts_[variable.term] = variable.sort;
  }
  for (const int index : variables) indices_[system.state[index].term] = index;
  for (int number = 0; number < std::ssize(system.sorts); ++number) {
    const Sort& sort = system.sorts[number];
    if (!sort.permutes_runs || !system.labels_are_complete || sort.size < 2) continue;
    // A swap and a rotation give every permutation.
    std::vector<int> swap(sort.size);
    std::iota(swap.begin(), swap.end(), 0);
    std::vector<int> rotation = swap;
    std::swap(swap[0], swap[1]);
    std::rotate(rotation.begin(), rotation.begin() + 1, rotation.end());
    std::optional<Generator> first = generator(number, std::move(swap));
    std::optional<Generator> second = generator(number, std::move(rotation));
    if (!first || !second) continue;
    generators_.push_back(std::move(*first));
    if (sort.size > 2) generators_.push_back(std::move(*second));
    if (!sort.arguments.empty()) first_arguments_.push_back(system.inputs[sort.arguments.front()]);
    for (int position = 0; position < std::ssize(sort.arguments); ++position) {
      const Term argument = system.inputs[sort.arguments[position]];
      first_names_ = system.terms.and_of(first_names_, system.terms.at_most(argument, system.terms.number(position)));
    }
  }
}

std::optional<Symmetry::Generator> Symmetry::generator(int sort, std::vector<int> names) {
  Generator result{sort, std::move(names), Substitution(system_.terms)};
  for (const int index : variables_) {
    const StateVariable& variable = system_.state[index];
    if (variable.sort == sort && variable.initial >= Int(0)) return std::nullopt;
    Label label = variable.label;
    for (Name& name : label.names) {
      if (name.sort == sort) name.value = result.names[name.value];
    }
    if (label == variable.label) continue;
    const auto found = system_.labels.find(label);
    if (found == system_.labels.end() || !std::ranges::binary_search(variables_, found->second)) return std::nullopt;
    const StateVariable& twin = system_.state[found->second];
    if (system_.terms.range(twin.term) != system_.terms.range(variable.term) || twin.initial != variable.initial)
      return std::nullopt;
    result.variables.bind(variable.term, twin.term);
  }
  return result;
}

/// A variable that holds a name is only ever compared with another one, or with a constant.
Term Symmetry::image(Generator& generator, Term literal) {
  Terms& terms = system_.terms;
  const Node& node = terms[literal];
  if (node.op == Node::Op::equal && terms.is_constant(node.args[1])) {
    const auto sort = value_sorts_.find(node.args[0]);
    const Int name = terms.value(node.args[1]);
    if (sort != value_sorts_.end() && sort->second == generator.sort && name >= 0) {
      return terms.is(generator.variables(node.args[0]), generator.names[name.small()]).negated_if(literal.negated());
    }
  }
  return generator.variables(literal);
}

void Symmetry::bind_first_names(Substitution& substitution) const {
  for (const Term argument : first_arguments_) {
    if (system_.terms.range(argument).lo == 0) substitution.bind(argument, system_.terms.number(0));
  }
}

bool Symmetry::respects(Substitution& merge) {
  return std::ranges::all_of(generators_, [&](Generator& generator) {
    return std::ranges::all_of(variables_, [&](int index) {
      const Term variable = system_.state[index].term;
      return merge(generator.variables(variable)) == merge(generator.variables(merge(variable)));
    });
  });
}

/// An estimate that needs no enumeration: the ways to hand out to the names of each sort the roles that they have in
/// the cube. A wrong one costs only speed.
double Symmetry::fewest_images(const Cube& cube) const {
  using Role = std::set<std::pair<int, bool>>;
  std::map<Name, Role> roles;
  for (const Term literal : cube) {
    for (const Term variable : variables_in(system_.terms, literal)) {
      if (!indices_.contains(variable)) continue;
      const Label& label = system_.state[indices_.at(variable)].label;
      for (const Name name : label.names) roles[name].emplace(label.family, literal.negated());
    }
  }
  double ways = 1;
  std::map<int, int> named;
  std::map<std::pair<int, Role>, int> alike;
  for (const auto& [name, role] : roles) {
    if (std::ranges::count(generators_, name.sort, &Generator::sort) == 0) continue;
    ways *= static_cast<double>(system_.sorts[name.sort].size - named[name.sort]++) / ++alike[{name.sort, role}];
  }
  return ways;
}

std::optional<std::vector<Cube>> Symmetry::orbit(const Cube& cube) {
  std::vector<Cube> members{cube};
  if (generators_.empty()) return members;
  const double fewest = fewest_images(cube);
  if (fewest > static_cast<double>(last_limit + 2 * variables_.size())) return std::nullopt;
  boost::unordered_flat_set<Cube> known{cube};
  for (std::size_t next = 0; next < members.size(); ++next) {
    if (std::max(members.size(), static_cast<std::size_t>(fewest)) > most_images_ + 2 * variables_.size()) {
      most_images_ = std::min(2 * most_images_, last_limit);
      return std::nullopt;
    }
    for (Generator& generator : generators_) {
      Cube moved;
      for (const Term literal : members[next]) moved.push_back(image(generator, literal));
      std::ranges::sort(moved);
      if (known.insert(moved).second) members.push_back(std::move(moved));
    }
  }
  return members;
}

}  // namespace orcheck::engine
