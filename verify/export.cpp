#include "verify/export.hpp"

#include <fmt/format.h>

#include "engine/solvers.hpp"
#include "engine/unroller.hpp"
#include "model/sizes.hpp"
#include "solver/export/export.hpp"
#include "verify/decide.hpp"
#include "verify/plan.hpp"

namespace orcheck::verify {

std::string export_goal(const Model& model, const std::string& name, ExportFormat format, int depth) {
  const Goal& goal = model.goals[goals_named(model, {name}).front()];
  const engine::SearchOptions options{.depth = depth,
                                      .reductions = {.symmetry = false, .splitting = false, .freezing = false}};
  const Plan plan(model, {&goal}, options);
  engine::Problem problem = *std::ranges::find(plan.problems(), true, &engine::Problem::paths_count);
  if (problem.complete) problem.complete(problem);
  System system = *problem.system;
  const Target& target = problem.properties.front().target;
  const Cone cone = cone_of(system, {&target.condition, 1});

  if (format == ExportFormat::aiger) {
    if (!cone.is_finite()) {
      throw InputError(
          goal.location,
          fmt::format("{} depends on a count, a sum, an 'int' or a time without a bound, which no circuit can hold",
                      name),
          "use --format smtlib");
    }
    return aiger_file(system, cone, target, problem.proofs_count() ? std::nullopt : std::optional(depth));
  }
  engine::Unroller unroller(system, cone, engine::Unroller::From::initial_state);
  std::vector<Term> lengths;
  for (int length = 0; length <= depth; ++length)
    lengths.push_back(system.terms.all(unroller.reaching(target, length)));
  return fmt::format("; {}: sat exactly when a run of up to {} steps {} it{}\n", name, depth,
                     goal.kind == Goal::Kind::reachable ? "reaches" : "breaks", with_sizes_text(model)) +
         smtlib_script(system.terms, system.terms.any(lengths),
                       engine::solver_for_runs(Backend::automatic, cone).theory);
}

}  // namespace orcheck::verify
