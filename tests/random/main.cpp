#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <chrono>

#include "frontend/load.hpp"
#include "tests/random/compare.hpp"
#include "tests/random/folder.hpp"
#include "tests/random/gates.hpp"
#include "tests/random/generator/dice.hpp"
#include "tests/random/mix.hpp"

namespace orcheck::random {
namespace {

struct Options {
  std::uint64_t seed = 1;
  int count = 100;
  std::optional<std::uint64_t> print;
  std::string save;
  bool extended = false;
  bool mirrors = false;
  bool cat = false;
  bool open = false;
  bool forms = false;
  double least_decided = 90;
  std::string engine;
  std::string solver;
  bool all = false;
  bool reference_only = false;
  bool mix = false;
  bool brief = false;
  int depth = 6;
  int budget = 8000;
  double timeout = 1;
};

const std::map<std::string, engine::EngineChoice> engines{{"auto", engine::EngineChoice::automatic},
                                                          {"bmc", engine::EngineChoice::bmc},
                                                          {"kind", engine::EngineChoice::k_induction},
                                                          {"ic3", engine::EngineChoice::ic3}};

std::map<std::string, Backend> solvers() {
  std::map<std::string, Backend> named{{"auto", Backend::automatic}};
  for (const Backend backend : linked_backends()) named[name_of(backend)] = backend;
  return named;
}

struct Checker {
  std::string engine = "auto";
  std::string solver = "auto";
  engine::Reductions reductions;
};

engine::Reductions random_reductions(Dice& dice, int percent_off) {
  engine::Reductions reductions;
  for (const auto& [name, is_on] : engine::reduction_names) reductions.*is_on = !dice.chance(percent_off);
  return reductions;
}

std::string flags_for(const engine::Reductions& reductions) {
  std::string flags;
  for (const auto& [name, is_on] : engine::reduction_names) {
    if (!(reductions.*is_on)) flags += fmt::format(" --without {}", name);
  }
  return flags;
}

/// One seed in eight gives a safeguard that mirrors its specification.
RandomModel source_for(std::uint64_t seed, const Options& options) {
  if (options.forms) return generate_forms(seed);
  if (options.mirrors || (!options.extended && !options.cat && seed % 8 == 0)) return generate_mirror(seed);
  return generate(seed, options.open       ? Emphasis::ids
                        : options.cat      ? Emphasis::cat
                        : options.extended ? Emphasis::extended
                                           : Emphasis::none);
}

/// `auto`, and every engine with every solver or one such pair in rotation. Z3 and cvc5 are slow, and together
/// get 2% of the turns.
std::vector<Checker> checkers_for(const Options& options, std::uint64_t seed) {
  if (options.reference_only) return {};
  const bool is_chosen = !options.engine.empty() || !options.solver.empty();
  if (is_chosen)
    return {{options.engine.empty() ? "auto" : options.engine, options.solver.empty() ? "auto" : options.solver}};
  if (options.cat) return {{}, {.reductions = {.automata = false}}};
  std::vector<Checker> pairs;
  for (const auto& [name, backend] : solvers()) {
    const int turns = options.all || backend == Backend::cvc5 ? 1 : backend == Backend::z3 ? 2 : 72;
    for (const auto& engine : engines) pairs.insert(pairs.end(), turns, {engine.first, name});
  }
  if (!options.all) {
    Dice dice(~seed);
    Checker second = pairs[dice.between(0, std::ssize(pairs) - 1)];
    second.reductions = random_reductions(dice, dice.chance(20) ? 100 : 30);
    return {{}, second};
  }
  return pairs;
}

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// One seed in four has some reductions off, and another a `diff`.
Problems problems_when_infinite(const RandomModel& source, std::uint64_t seed, const Options& options, Mix& mix) {
  Dice dice(~seed);
  verify::CheckOptions own{.search = {.depth = options.depth, .jobs = 1}, .timeout_seconds = options.timeout};
  if (!options.solver.empty()) own.search.backend = solvers().at(options.solver);
  if (seed % 4 == 1) own.search.reductions = random_reductions(dice, 30);
  Problems problems = options.forms ? judge_by_sampling(source, seed, options.budget, own, mix.samples)
                                    : judge_every_size(source, options.budget, own, mix.sizes);
  if (seed % 4 == 2) std::ranges::move(judge_open_diff(source, seed, own, mix.diffs), std::back_inserter(problems));
  for (std::string& problem : problems) problem += flags_for(own.search.reductions);
  return problems;
}

std::vector<std::string> problems_of(const RandomModel& source, std::uint64_t seed, const Options& options, Mix& mix) {
  if (options.open || options.forms) return problems_when_infinite(source, seed, options, mix);
  const TemporaryFolder folder;
  const Model model =
      frontend::load_file(save(source, folder.path()), {{}, source.scope_any ? Scope::any : Scope::system});
  auto start = std::chrono::steady_clock::now();
  const Reference reference = search(model, options.budget, options.mix);
  mix.add_reference(model, reference, seconds_since(start));
  if (options.mix) mix.add_constructs(model, source, reference);

  std::vector<std::string> problems;
  std::vector<verify::Result> first_results;
  for (const Checker& checker : checkers_for(options, seed)) {
    const engine::SearchOptions search{engines.at(checker.engine), solvers().at(checker.solver), options.depth, 1,
                                       checker.reductions};
    const std::string flags = fmt::format("--engine {} --solver {}", checker.engine, checker.solver);
    const std::string without = flags_for(checker.reductions);
    start = std::chrono::steady_clock::now();
    Comparison comparison = compare(model, reference, {.search = search, .timeout_seconds = options.timeout});
    if (first_results.empty()) first_results = comparison.results;
    std::ranges::move(contradictions(model, first_results, comparison.results),
                      std::back_inserter(comparison.disagreements));
    mix.add_results(flags + (without.empty() ? "" : ", some off"), model, comparison, seconds_since(start));
    for (const std::string& problem : comparison.disagreements) problems.push_back(flags + without + ": " + problem);
  }
  if (options.reference_only || options.cat) return problems;
  const verify::CheckOptions plain{.search = {.depth = options.depth, .jobs = 1}, .timeout_seconds = options.timeout};
  std::ranges::move(judge_clauses(model, reference, plain), std::back_inserter(problems));
  std::ranges::move(judge_diff(source, seed, options.budget, plain, mix.diffs), std::back_inserter(problems));
  return problems;
}

void print_model(const RandomModel& source) {
  fmt::print("{}{}", source.text, source.scope_any ? "// Check this with --scope any.\n" : "");
  for (const auto& [name, text] : source.cat_files) fmt::print("/* {}\n{}*/\n", name, text);
}

bool agrees(std::uint64_t seed, const Options& options, Mix& mix) {
  const RandomModel source = source_for(seed, options);
  std::vector<std::string> problems;
  try {
    problems = problems_of(source, seed, options, mix);
  } catch (const InputError& error) {
    for (const auto& [at, message, hint] : error.diagnostics) {
      problems.push_back(at.file ? fmt::format("{}:{}: {} (at '{}')", at.line(), at.column(), message, at.text())
                                 : message);
    }
  } catch (const std::exception& error) {
    problems.push_back(fmt::format("exception: {}", error.what()));
  }
  for (const std::string& problem : problems) fmt::print("seed {}: {}\n", seed, problem);
  if (!problems.empty() && !options.brief) print_model(source);
  std::fflush(stdout);
  return problems.empty();
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app("Compares orcheck's verdicts on random models with a breadth-first search in the interpreter.");
  app.option_defaults()->always_capture_default();
  app.add_option("--seed", options.seed, "The seed of the first model; the others follow");
  app.add_option("--count", options.count, "How many models")->check(CLI::PositiveNumber);
  app.add_flag("--extended", options.extended, "Give every model knowledge, cat checks or both");
  app.add_flag("--mirrors", options.mirrors, "Give every model a safeguard that mirrors its specification");
  app.add_flag("--cat", options.cat, "Give every model cat checks, and hold their monitors against the bounded trace");
  app.add_flag("--open", options.open, "Check every model for every size, against searches at sizes 1 to 5");
  app.add_flag("--forms", options.forms,
               "Models with records, lists, strings, time and rejections, against random runs");
  app.add_option("--decided", options.least_decided, "Fail if auto proves or refutes less than this percentage");
  auto* print = app.add_option("--print", options.print, "Only print the model of this seed");
  app.add_option("--save", options.save, "Write that model's files into this folder instead")->needs(print);
  auto* engine = app.add_option("--engine", options.engine, "Only this engine")->check(CLI::IsMember(engines));
  auto* solver = app.add_option("--solver", options.solver, "Only this solver")->check(CLI::IsMember(solvers()));
  app.add_flag("--all", options.all, "Every engine with every solver, not auto and one pair in rotation")
      ->excludes(engine, solver);
  app.add_flag("--reference-only", options.reference_only, "Only generate, load and search");
  app.add_flag("--mix", options.mix, "Also count the models that have each construct");
  app.add_flag("--brief", options.brief, "Do not print the models that fail");
  app.add_option("--depth", options.depth, "The bound of BMC and k-induction")->check(CLI::NonNegativeNumber);
  app.add_option("--budget", options.budget, "The steps that the reference search may take")
      ->check(CLI::Range(1, 100'000'000));
  app.add_option("--timeout", options.timeout, "Seconds for one check")->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);

  if (options.print) {
    const RandomModel source = source_for(*options.print, options);
    if (options.save.empty()) {
      print_model(source);
    } else {
      fmt::print("{}\n", save(source, options.save).string());
    }
    return 0;
  }
  Mix mix;
  int passed = 0;
  for (int index = 0; index < options.count; ++index) passed += agrees(options.seed + index, options, mix) ? 1 : 0;
  options.forms ? mix.samples.print() : options.open ? mix.sizes.print() : mix.print();
  fmt::print("diff: {} compared, {} looser, {} with a loss, {} silent\n", mix.diffs.compared, mix.diffs.looser,
             mix.diffs.lost, mix.diffs.silent);
  // A checker that decides nothing contradicts nothing.
  const std::optional<double> decided = options.forms  ? mix.samples.percent_decided()
                                        : options.open ? mix.sizes.percent_decided()
                                                       : mix.percent_decided("--engine auto --solver auto");
  const bool decides_little = decided && *decided < options.least_decided;
  if (decides_little) fmt::print("auto decided only {:.1f}% of the results\n", *decided);
  const bool compares_nothing =
      options.count >= 50 && !options.cat && !options.reference_only && mix.diffs.compared == 0;
  if (compares_nothing) fmt::print("diff compared no model\n");
  const bool is_empty = decides_little || compares_nothing;
  fmt::print("{} passed, {} failed\n", passed, options.count - passed + (is_empty ? 1 : 0));
  return passed == options.count && !is_empty ? 0 : 1;
}

}  // namespace
}  // namespace orcheck::random

int main(int argc, char** argv) { return orcheck::random::run(argc, argv); }
