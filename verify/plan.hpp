#pragma once

#include <deque>

#include "encode/encoding.hpp"
#include "engine/lasso.hpp"
#include "engine/rounds.hpp"
#include "engine/search.hpp"

namespace orcheck {

/// Some goals of a model as problems for the engines. Question `n` is the `n`th of those goals.
class Plan {
 public:
  /// Throws `InputError` if the model has no initial state.
  Plan(const Model& model, const std::vector<const Goal*>& goals, const SearchOptions& options, Pace& pace);

  const std::vector<Problem>& problems() const { return problems_; }
  Encoding& encoding() { return monitored_; }
  Run run_of(int question, const Finding& finding) const;
  /// What the question depends on that has no finite monitor, as a sentence, or nothing.
  const std::string& obstacle(int question) const { return obstacles_[question]; }

 private:
  struct Source {
    const Encoding* encoding = nullptr;
    const Lasso* lasso = nullptr;
  };

  Encoding encoded(std::optional<int> horizon) const;
  void require_initial_state();
  void add_safety(int question);
  void add_liveness(int question);
  bool note_obstacle(int question, const Cone& cone, const System& system);
  std::vector<Term> choice_conditions() const;
  Encoding& with_history();
  void add_aim(Problem problem, Source source, const Aim& aim, int group = 0);

  const Model& model_;
  std::vector<const Goal*> goals_;
  const SearchOptions& options_;
  Pace& pace_;
  Encoding monitored_;
  std::optional<Encoding> history_;
  std::deque<Lasso> lassos_;
  std::deque<Rounds> rounds_;
  std::vector<Problem> problems_;
  std::vector<Source> sources_;  ///< By problem, like the next.
  std::vector<int> groups_;
  std::vector<std::string> obstacles_;
};

}  // namespace orcheck
