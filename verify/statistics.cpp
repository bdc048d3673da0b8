#include "verify/statistics.hpp"

#include <fmt/format.h>

#include <set>

#include "encode/order_dependence.hpp"

namespace orcheck {
namespace {

constexpr std::size_t shares_shown = 5;
constexpr int wide_bits = 8;
constexpr std::size_t large_table = 32;

/// A count without a bound is given a machine word.
int bits_of(const System& system, int variable) {
  const Interval& range = system.terms.range(system.state[variable].term);
  return range.is_finite() ? (range.hi - range.lo).bit_width() : 64;
}

std::string advice_for(const Model& model, const System& system, const std::vector<int>& variables) {
  const StateVariable& sample = system.state[variables.front()];
  if (!system.terms.range(sample.term).is_finite())
    return "it has no bound: compare it with a constant, or reset it with `since`";
  std::set<int> families;
  std::set<std::string> types;
  for (const int variable : variables) families.insert(system.state[variable].label.family);
  for (const Name name : sample.label.names) types.insert(model.id_types[name.sort].name);
  if (families.size() >= large_table) {
    return fmt::format("it is a table of {} entries: use a smaller type, or in a query a bound such as `.f >= x`",
                       families.size());
  }
  if (variables.size() >= large_table && !types.empty()) {
    return fmt::format("it grows with {}: two or three values usually show every flaw", fmt::join(types, " and "));
  }
  if (sample.ordered && bits_of(system, variables.front()) > wide_bits)
    return "its range is wide: a few values usually show every flaw";
  return "";
}

std::vector<Term> goal_conditions(const Encoding& encoding) {
  std::vector<Term> conditions;
  for (const Question& question : encoding.questions) {
    conditions.push_back(question.target.condition);
    if (!question.liveness) continue;
    conditions.insert(conditions.end(), {question.liveness->trigger, question.liveness->response});
    std::ranges::copy(question.liveness->observed, std::back_inserter(conditions));
  }
  return conditions;
}

}  // namespace

Statistics measure(const Model& model, Encoding& encoding) {
  System& system = encoding.system;
  const std::vector<int> cone = cone_of(system, goal_conditions(encoding)).variables;
  Statistics statistics;
  for (int variable = 0; variable < std::ssize(system.state); ++variable)
    statistics.state_bits += bits_of(system, variable);
  std::set<Label> representatives;
  for (const int variable : cone) {
    statistics.bits_in_cone += bits_of(system, variable);
    Label label = system.state[variable].label;
    for (Name& name : label.names) name.value = system.sorts[name.sort].permutes_runs ? 0 : name.value;
    if (label.family < 0 || representatives.insert(label).second)
      statistics.bits_after_symmetry += bits_of(system, variable);
  }

  for (Part part : encoding.parts) {
    std::erase_if(part.variables, [&](int variable) { return !std::ranges::binary_search(cone, variable); });
    int bits = 0;
    for (const int variable : part.variables) bits += bits_of(system, variable);
    if (bits > 0)
      statistics.largest.push_back({part.what, part.location, bits, advice_for(model, system, part.variables)});
  }
  std::ranges::stable_sort(statistics.largest, std::greater(), &Statistics::Share::bits);
  statistics.largest.resize(std::min(statistics.largest.size(), shares_shown));

  const std::vector<bool> interchangeable = interchangeable_ids(model);
  for (std::size_t type = 0; type < interchangeable.size(); ++type) {
    if (interchangeable[type]) continue;
    statistics.advice.push_back(
        fmt::format("A `for` over {} may depend on the order of its values, so symmetry is not used for it. "
                    "Let each round read and write only the entries under its own key.",
                    model.id_types[type].name));
  }
  if (!encoding.guesses.empty()) {
    statistics.advice.push_back(fmt::format("The bounded trace is kept for {}, and its cost grows with --depth.",
                                            encoding.guesses.front().what));
  }
  return statistics;
}

}  // namespace orcheck
