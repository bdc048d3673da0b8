#include "verify/sizes/every_size.hpp"

#include <fmt/format.h>

#include "engine/liveness/k_liveness.hpp"
#include "model/sizes.hpp"
#include "solver/slice.hpp"
#include "support/task.hpp"
#include "verify/undecided.hpp"

namespace orcheck::verify {

/// The goals about safety share a prover and its lemmas. Each `progress` has its own, with a count of fair rounds.
void EverySize::prepare() {
  const engine::Reductions& reductions = options_.reductions;
  try {
    encoding_ = encode::encode(
        model_, goals_,
        {std::nullopt, reductions.freezing, reductions.ranks, reductions.automata, model_.miter == nullptr});
  } catch (const InputError& error) {
    refusal_ = error.diagnostics.front();
    return;
  }
  engine::Problem safety;
  for (int number = 0; number < std::ssize(goals_); ++number) {
    const encode::Question& question = encoding_->questions[number];
    for (int part = 0; part < std::ssize(question.subgoals); ++part) {
      const encode::Subgoal& subgoal = question.subgoals[part];
      safety.properties.push_back({number, {subgoal.condition, question.target.on_step, subgoal.action}, part});
    }
  }
  std::deque<engine::ParameterisedProver> provers;
  prover_of_.assign(goals_.size(), &provers.emplace_back(encoding_->system, safety, options_));
  for (int number = 0; number < std::ssize(goals_); ++number) {
    const std::optional<Liveness>& liveness = encoding_->questions[number].liveness;
    if (!liveness) continue;
    engine::KLiveness rounds = engine::k_liveness_of(encoding_->system, *liveness);
    engine::Problem problem{.fidelity = engine::Fidelity::over_approximation};
    for (const Target& target : rounds.targets) problem.properties.push_back({number, target});
    prover_of_[number] = &provers.emplace_back(std::move(rounds.system), problem, options_);
  }
  if (!encoding_->rest_fits.empty()) provers.front().on_path = std::bind_front(&EverySize::note_classes, this);
  provers_ = std::move(provers);
}

void EverySize::note_classes(const Grounding& instance, const Path& path) {
  const std::vector<int>& variables = encoding().rest_fits;
  std::map<int, Fits> by_string;
  for (std::size_t entry = 0; entry < instance.origins.size(); ++entry) {
    const auto pattern = std::ranges::find(variables, instance.origins[entry].variable);
    if (pattern != variables.end())
      by_string[instance.origins[entry].ids.front()].push_back(
          {static_cast<int>(pattern - variables.begin()), path.initial[entry] != 0});
  }
  for (const auto& [number, fits] : by_string) classes_met_.insert(fits);
}

void EverySize::attempt(int size, const std::set<int>& questions, Cancellation& cancellation) {
  if (options_.engine == engine::EngineChoice::bmc || questions.empty()) return;
  cancellation.attempt([&] {
    const Task task(cancellation);
    this_task::begin("encoding");
    if (provers_.empty() && !refusal_) prepare();
  });
  for (engine::ParameterisedProver& each : provers_) each.attempt(size, questions, cancellation);
}

std::vector<OpenCase> EverySize::open_cases(int question) const {
  std::vector<OpenCase> open;
  if (provers_.empty() || !goals_[question]->is_about_steps()) return open;
  for (const int part : prover(question).open_parts(question))
    open.push_back(open_case(model_, encoding().questions[question].subgoals[part]));
  return open;
}

std::string EverySize::obstacle_text(int question) const {
  if (options_.engine == engine::EngineChoice::bmc) return "BMC alone proves nothing.";
  if (refusal_)
    return fmt::format("There is no proof for every size, since at {} {}.", file_and_line(refusal_->location),
                       refusal_->message);
  if (provers_.empty()) return "There was no time for a proof for every size.";

  const encode::Question& asked = encoding().questions[question];
  std::vector<Term> conditions;
  for (const int part : prover(question).open_parts(question))
    conditions.push_back(asked.liveness ? asked.liveness->response : asked.subgoals[part].condition);
  const Slicer slicer(encoding().system);
  const std::string cases = open_cases_text(open_cases(question), static_cast<int>(asked.subgoals.size()));
  const std::string rest = cases.empty() ? "" : " " + cases;
  for (const encode::Guess& guess : encoding().guesses) {
    const std::vector<bool> is_guessed = slicer.influenced_by(guess.inputs);
    if (std::ranges::none_of(conditions, [&](Term condition) { return is_guessed[condition.node()]; })) continue;
    return fmt::format("There is no proof for every size: it depends on {} ({}).{}", guess.what,
                       file_and_line(guess.location), rest);
  }
  if (goals_[question]->kind == Goal::Kind::reachable)
    return declared_open_types(model_).empty() ? "No proof was found that it is out of reach for all strings."
                                               : "It may take more ids, which --size can give it.";
  return (declared_open_types(model_).empty() ? "No invariant was found that holds for all strings."
                                              : "No invariant was found that holds at every size.") +
         rest + (asked.liveness ? "" : " If you know why it holds, say so in an `invariant`.");
}

}  // namespace orcheck::verify
