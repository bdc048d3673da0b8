#include "verify/undecided.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "model/sites.hpp"
#include "support/words.hpp"
#include "verify/statistics.hpp"

namespace orcheck::verify {
namespace {

constexpr std::size_t most_cases_named = 3;
constexpr std::int64_t wide_factor = 1 << 8;

Slice open_slice(const Plan& plan, int question, const engine::SearchResult& found) {
  const encode::Encoding& encoding = plan.encoding();
  std::vector<Term> conditions;
  for (const int part : found.open_parts) conditions.push_back(plan.parts(question)[part].condition);
  if (const std::optional<Liveness>& liveness = encoding.questions[question].liveness)
    conditions = engine::read_by_lasso(encoding.system, *liveness);
  for (const std::vector<encode::Choice>& choices : encoding.choices) {
    for (const encode::Choice& choice : choices) {
      if (plan.is_guessed(choice.reached)) conditions.push_back(choice.reached);
    }
  }
  return plan.slicer().slice(conditions);
}

bool multiplies_wide_values(const Terms& terms) {
  const auto is_wide = [&](Term factor) { return terms.range(factor).size() > wide_factor; };
  for (Term term; term.node() < terms.size(); term.code += 2) {
    if (terms[term].op == Node::Op::product && std::ranges::all_of(terms[term].args, is_wide)) return true;
  }
  return false;
}

}  // namespace

std::string file_and_line(const Location& location) {
  return fmt::format("{}:{}", std::filesystem::path(location.file->path).filename().string(), location.line());
}

OpenCase open_case(const Model& model, const encode::Subgoal& subgoal) {
  const Action& action = model.actions[subgoal.action];
  return {action.name, subgoal.site.file ? subgoal.site : location_of(model, action)};
}

std::vector<OpenCase> open_cases(const Model& model, const Plan& plan, int question,
                                 const engine::SearchResult& found) {
  std::vector<OpenCase> open;
  for (const int part : found.open_parts) {
    const encode::Subgoal& subgoal = plan.parts(question)[part];
    if (subgoal.action >= 0) open.push_back(open_case(model, subgoal));
  }
  return open;
}

std::string open_cases_text(const std::vector<OpenCase>& open, int all_cases) {
  if (open.empty()) return "";
  std::vector<std::string> names;
  for (const OpenCase& each : std::span(open).first(std::min(open.size(), most_cases_named)))
    names.push_back(fmt::format("{} at {}", each.operation, file_and_line(each.location)));
  if (open.size() > names.size()) names.push_back(counted(std::ssize(open) - std::ssize(names), "more case"));
  const std::int64_t proved = all_cases - std::ssize(open);
  const std::string rest = proved == 0   ? ""
                           : proved == 1 ? "; the one other case is proved"
                                         : fmt::format("; the other {} cases are proved", proved);
  return fmt::format("It is open for {}{}.", listed(names), rest);
}

std::string obstacle_text(const Plan& plan, int question, const engine::SearchResult& found) {
  const encode::Encoding& encoding = plan.encoding();
  if (encoding.guesses.empty() && encoding.counters.empty()) return "";
  const Slice slice = open_slice(plan, question, found);
  for (const encode::Guess& guess : encoding.guesses) {
    const auto is_guessed = [&](int input) {
      return std::ranges::count(guess.inputs, encoding.system.inputs[input]) > 0;
    };
    if (std::ranges::any_of(slice.inputs, is_guessed))
      return fmt::format("It depends on {} ({}), which is checked on the bounded trace.", guess.what,
                         file_and_line(guess.location));
  }
  for (const encode::Counter& counter : encoding.counters) {
    if (!std::ranges::binary_search(slice.variables, counter.variable)) continue;
    return fmt::format("It depends on a total that has no finite monitor ({}), which is checked on the bounded trace.",
                       file_and_line(counter.location));
  }
  return "";
}

std::string advice_text(const Model& model, const Plan& plan, int question, const engine::SearchResult& found) {
  const Slice slice = open_slice(plan, question, found);
  std::vector<std::string> sentences;
  const std::vector<Statistics::Share> shares = shares_of(model, plan.encoding(), slice.variables);
  if (!shares.empty() && shares.front().location.file) {
    const Statistics::Share& largest = shares.front();
    sentences.push_back(fmt::format("Of the state that it depends on, {} ({}) is the largest, with {}{}{}.",
                                    largest.what, file_and_line(largest.location), counted(largest.bits, "bit"),
                                    largest.advice.empty() ? "" : "; ", largest.advice));
  }
  if (multiplies_wide_values(slice.system.terms))
    sentences.emplace_back("It depends on a product of two wide values, which solvers find hard.");
  std::ranges::move(symmetry_advice(model, plan.encoding(), slice.variables, found.met_large_orbit),
                    std::back_inserter(sentences));
  if (!plan.encoding().questions[question].liveness)
    sentences.emplace_back(
        "If you know why it holds, say so in an `invariant`: the search assumes those that it proves.");
  return fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace orcheck::verify
