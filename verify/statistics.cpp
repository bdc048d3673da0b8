#include "verify/statistics.hpp"

#include <fmt/format.h>

#include <set>

#include "encode/order_dependence.hpp"

namespace orcheck::verify {
namespace {

constexpr std::size_t shares_shown = 5;
constexpr int few_ids = 2;
constexpr std::size_t large_table = 32;

/// A count without a bound is given a machine word.
int bits_of(const System& system, int variable) {
  const Interval& range = system.terms.range(system.state[variable].term);
  return range.is_finite() ? (range.hi - range.lo).bit_width() : 64;
}

std::string advice_for(const Model& model, const encode::Encoding& encoding, const std::vector<int>& variables) {
  const System& system = encoding.system;
  const bool is_counter = std::ranges::count(encoding.counters, variables.front(), &encode::Counter::variable) > 0;
  const StateVariable& sample = system.state[variables.front()];
  if (!system.terms.range(sample.term).is_finite())
    return is_counter ? "it has no bound, and would have one if it were only compared with bounded values" : "";
  std::set<int> families;
  std::set<std::string> types;
  for (const int variable : variables) families.insert(system.state[variable].label.family);
  for (const Name name : sample.label.names) {
    const Sort& sort = system.sorts[name.sort];
    if (sort.size > few_ids && name.sort < std::ssize(model.id_types)) types.insert(model.id_types[name.sort].name);
  }
  if (families.size() >= large_table)
    return fmt::format("it is a table of {} entries, which smaller types for its keys would shrink", families.size());
  if (variables.size() >= large_table && !types.empty())
    return fmt::format("it grows with {}, so fewer ids are quicker to check, and prove less",
                       fmt::join(types, " and "));
  return "";
}

std::vector<Term> goal_conditions(const encode::Encoding& encoding) {
  std::vector<Term> conditions;
  for (const encode::Question& question : encoding.questions) {
    conditions.push_back(question.target.condition);
    if (!question.liveness) continue;
    conditions.insert(conditions.end(), {question.liveness->trigger, question.liveness->response});
    std::ranges::copy(question.liveness->observed, std::back_inserter(conditions));
  }
  return conditions;
}

}  // namespace

std::vector<Statistics::Share> shares_of(const Model& model, const encode::Encoding& encoding,
                                         const std::vector<int>& variables) {
  std::vector<Statistics::Share> shares;
  for (encode::Part part : encoding.parts) {
    std::erase_if(part.variables, [&](int variable) { return !std::ranges::binary_search(variables, variable); });
    int bits = 0;
    for (const int variable : part.variables) bits += bits_of(encoding.system, variable);
    if (bits > 0) shares.push_back({part.what, part.location, bits, advice_for(model, encoding, part.variables)});
  }
  std::ranges::stable_sort(shares, std::greater(), &Statistics::Share::bits);
  shares.resize(std::min(shares.size(), shares_shown));
  return shares;
}

std::vector<std::string> symmetry_advice(const Model& model, const encode::Encoding& encoding,
                                         const std::vector<int>& variables, bool met_large_orbit) {
  std::set<int> sorts;
  for (const int variable : variables) {
    for (const Name name : encoding.system.state[variable].label.names) sorts.insert(name.sort);
  }
  std::vector<std::string> advice;
  const std::vector<bool> interchangeable = encode::interchangeable_ids(model);
  for (int type = 0; type < std::ssize(interchangeable); ++type) {
    if (interchangeable[type] || !sorts.contains(type) || model.id_types[type].size < 2) continue;
    advice.push_back(
        fmt::format("A `for` over {} may depend on the order of its values, so symmetry is not used for it. "
                    "It is if each round reads and writes only the entries under its own key.",
                    model.id_types[type].name));
  }
  if (!encoding.system.labels_are_complete && !sorts.empty())
    advice.emplace_back(
        "Symmetry was given up for proofs, since a query on wide values is asked for several ids at once.");
  if (met_large_orbit)
    advice.emplace_back("Symmetry was given up for some lemmas, which are about too many ids at once.");
  return advice;
}

Statistics measure(const Model& model, const Plan& plan, bool met_large_orbit) {
  const encode::Encoding& encoding = plan.encoding();
  const System& system = encoding.system;
  const std::vector<int> cone = plan.slicer().cone(goal_conditions(encoding));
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

  statistics.largest = shares_of(model, encoding, cone);
  statistics.advice = symmetry_advice(model, encoding, cone, met_large_orbit);
  const auto is_guessed = [&](Term condition) { return plan.is_guessed(condition); };
  if (std::ranges::any_of(goal_conditions(encoding), is_guessed)) {
    statistics.advice.push_back(fmt::format("The bounded trace is kept for {}, and its cost grows with --depth.",
                                            encoding.guesses.front().what));
  }
  return statistics;
}

}  // namespace orcheck::verify
