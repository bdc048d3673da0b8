#pragma once

#include <deque>

#include "encode/encoding.hpp"
#include "engine/lasso.hpp"
#include "engine/rounds.hpp"
#include "engine/search.hpp"
#include "solver/slice.hpp"

namespace orcheck {

/// Some goals of a model as problems for the engines. Question `n` is the `n`th of those goals.
class Plan {
 public:
  /// Throws `InputError` if the model has no initial state.
  Plan(const Model& model, const std::vector<const Goal*>& goals, const SearchOptions& options, Pace& pace);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  const std::vector<Problem>& problems() const { return problems_; }
  const Encoding& encoding() const { return monitored_; }
  const Slicer& slicer() const { return *slicer_; }
  /// By `Aim::part`. The condition of a `progress` says only what it depends on.
  const std::vector<Subgoal>& parts(int question) const { return parts_[question]; }
  /// Whether a term of the encoding has a guess in its cone.
  bool is_guessed(Term term) const { return is_guessed_[term.node()]; }
  Run run_of(int question, const Finding& finding) const;

 private:
  struct Source {
    const Encoding* encoding = nullptr;
    const Lasso* lasso = nullptr;
  };

  Encoding encoded(std::optional<int> horizon) const;
  void require_initial_state();
  void find_guesses();
  bool needs_history(Term term) const { return term != never && (choices_are_guessed_ || is_guessed(term)); }
  void add_safety(int number);
  void add_liveness(int question);
  void add_local_rounds(int question);
  void add_lasso(int question, Problem problem, const Encoding& encoding, bool compare_counters);
  Encoding& with_history();
  void add_aim(Problem problem, const Encoding& encoding, const Aim& aim);

  const Model& model_;
  std::vector<const Goal*> goals_;
  const SearchOptions& options_;
  Pace& pace_;
  Encoding monitored_;
  std::optional<Slicer> slicer_;
  std::vector<bool> is_guessed_;  ///< By node.
  bool choices_are_guessed_ = false;
  std::optional<Encoding> history_;
  std::deque<Lasso> lassos_;
  std::deque<Rounds> rounds_;
  std::vector<Problem> problems_;
  std::vector<Source> sources_;  ///< By problem.
  std::vector<std::vector<Subgoal>> parts_;
};

}  // namespace orcheck
