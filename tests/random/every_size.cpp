#include "tests/random/every_size.hpp"

#include <fmt/format.h>

#include "frontend/load.hpp"
#include "model/cells.hpp"
#include "model/sizes.hpp"
#include "tests/random/folder.hpp"
#include "tests/random/reference/graph.hpp"
#include "verify/sizes/climb.hpp"

namespace orcheck::random {
namespace {

/// The reference search lists the initial states and the steps before it starts.
bool is_searchable(const Model& instance) {
  constexpr int most = 4096;
  Int starts = 1;
  for (const Variable& variable : instance.variables) {
    for (int cell = 0; cell < variable.cell_count && !variable.initial; ++cell)
      starts = starts * variable.type.value_count();
  }
  Int duties = 1;
  for (const Action& action : instance.actions) {
    Int steps = 1;
    for (const Local& field : fields_of(instance, action)) steps = steps * field.type.value_count();
    if (steps > most) return false;
    duties += action.fair_params.empty() ? 1 : steps;
  }
  return starts <= most && duties <= static_cast<int>(Duties().size());
}

/// Each size for all types, and for two types some uneven ones.
std::vector<Sizes> sizes_to_search(const Model& model) {
  std::vector<Sizes> all;
  for (int size = 1; size <= 5; ++size) all.push_back(uniform_sizes(model, size));
  const std::vector<std::string> names = open_types(model);
  for (std::size_t index = 0; names.size() > 1 && index < names.size(); ++index)
    all.emplace_back(uniform_sizes(model, 1))[names[index]] = 3;
  return all;
}

std::string judge_at(const Sizes& sizes, const Goal& goal, const verify::Result& result, const Reference& reference) {
  const Finding& finding = reference.findings[result.goal];
  const bool is_named = std::ranges::count(result.sizes, sizes) > 0;
  if (verify::has_run(goal, result)) {
    if (!result.story || result.sizes.size() != 1) return "it has no trace, or no sizes";
    if (is_named && !finding.found && reference.exhaustive)
      return "it has a trace, but an exhaustive search finds none";
    return is_named && result.shortest && finding.depth && finding.depth < result.depth
               ? "its trace is not the shortest"
               : "";
  }
  if (!finding.found) return "";
  if (result.verdict == verify::Verdict::proved || result.verdict == verify::Verdict::refuted)
    return "every trace is ruled out, but there is one";
  return is_named && finding.depth && finding.depth <= result.depth ? "it is said to be covered, but there is a trace"
                                                                    : "";
}

void count(const Goal& goal, const verify::Result& result, bool is_seen, SizeCounts& counts) {
  if (verify::has_run(goal, result)) {
    ++counts.with_run;
    const int size = std::ranges::max_element(result.sizes.front(), {}, &Sizes::value_type::second)->second;
    ++counts.first_run_at.at(std::min(size, 5) - 1);
  } else if (result.verdict == verify::Verdict::proved || result.verdict == verify::Verdict::refuted) {
    ++counts.ruled_out;
  } else {
    ++counts.undecided;
    counts.holding += is_seen ? 0 : 1;
  }
}

}  // namespace

void SizeCounts::print() const {
  fmt::print("{} models with open ids; {} more are input errors once those are open.\n", models, too_wide);
  fmt::print(
      "{} results hold at every size, {} have a run, and {} are undecided, of which the reference finds no run for "
      "{}.\n",
      ruled_out, with_run, undecided, holding);
  fmt::print("By size from 1 to 5, the reference searched {} models, and the runs are at {}.\n",
             fmt::join(searched, ", "), fmt::join(first_run_at, ", "));
}

Problems judge_every_size(const RandomModel& source, int budget, verify::CheckOptions options, SizeCounts& counts) {
  const TemporaryFolder folder;
  const std::string path = save(source, folder.path());
  const Scope scope = source.scope_any ? Scope::any : Scope::system;
  Model model;
  try {
    model = frontend::load_file(path, {.scope = scope, .every_size = true, .keeps_open = true});
  } catch (const InputError&) {
    ++counts.too_wide;
    return {};
  }
  ++counts.models;
  options.warnings = false;
  options.tells_proofs = true;
  verify::CheckReport report;
  bool can_start = true;
  try {
    report = verify::check(model, options);
  } catch (const InputError& error) {
    if (std::string_view(error.what()).find("initial state") == std::string_view::npos) throw;
    can_start = false;
  }

  Problems problems;
  std::vector<bool> is_seen(model.goals.size());
  for (const Sizes& sizes : sizes_to_search(model)) {
    // It is read anew, and not made from the open model as the checker's instances are.
    const Model instance = frontend::load_file(path, {.scope = scope, .sizes = sizes});
    if (!is_searchable(instance)) continue;
    const int size = sizes.begin()->second;
    if (sizes == uniform_sizes(model, size)) ++counts.searched.at(size - 1);
    const Reference reference = search(instance, budget, false);
    if (!can_start && reference.has_initial_state && size < 5)
      problems.emplace_back("it is refused, but has an initial state");
    for (const verify::Result& result : report.results) {
      is_seen[result.goal] = is_seen[result.goal] || reference.findings[result.goal].found;
      const std::string problem = judge_at(sizes, model.goals[result.goal], result, reference);
      if (!problem.empty())
        problems.push_back(fmt::format("{} with {}: {}", model.goals[result.goal].name, sizes_text(sizes), problem));
    }
  }
  for (const verify::Result& result : report.results)
    count(model.goals[result.goal], result, is_seen[result.goal], counts);
  return problems;
}

}  // namespace orcheck::random
