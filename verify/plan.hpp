#pragma once

#include <deque>

#include "encode/encoding.hpp"
#include "engine/liveness/k_liveness.hpp"
#include "engine/liveness/liveness_to_safety.hpp"
#include "engine/portfolio/search.hpp"
#include "solver/slice.hpp"

namespace orcheck::verify {

struct NoInitialState : InputError {
  using InputError::InputError;
};

/// Throws `InputError` if the model has no initial state. One with open types needs one only at some size up to 4.
void require_start(const Model& model, const engine::SearchOptions& options);

/// Some goals of a model as problems for the engines. Question `n` is the `n`th of those goals.
class Plan {
 public:
  /// Throws `NoInitialState`.
  Plan(const Model& model, const std::vector<const Goal*>& goals, const engine::SearchOptions& options,
       bool names_state = false);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  const std::vector<engine::Problem>& problems() const { return problems_; }
  const encode::Encoding& encoding() const { return monitored_; }
  const Slicer& slicer() const { return *slicer_; }
  /// By `Property::part`. The condition of a `progress` says only what it depends on.
  const std::vector<encode::Subgoal>& parts(int question) const { return parts_[question]; }
  /// Whether a term of the encoding has a guess in its cone.
  bool is_guessed(Term term) const { return is_guessed_[term.node()]; }
  /// Of a problem that the search has come to. Only the model's own variables have words, and they come first.
  const System& system_of(int problem) const { return *sources_[problem].system; }
  std::vector<encode::Wording> vocabulary_of(int problem) const;

  Run run_of(int question, const engine::SearchResult& found) const;

 private:
  struct Source {
    const System* system = nullptr;
    const encode::Encoding* encoding = nullptr;
    const engine::LivenessToSafety* lasso = nullptr;
    std::optional<std::vector<int>> slice;  ///< The variables of the encoding that it has, if not all.
  };

  encode::Encoding encoded(std::optional<int> horizon) const;
  void require_initial_state();
  void find_guesses();
  bool needs_history(Term term) const { return term != false_term && (choices_are_guessed_ || is_guessed(term)); }
  void add_safety(int number);
  void add_liveness(int question);
  void add_local_k_liveness(int question);
  void add_liveness_to_safety(int question, engine::Problem problem, const encode::Encoding& encoding,
                              bool compare_counters);
  encode::Encoding& with_history();
  void add_property(engine::Problem problem, const encode::Encoding& encoding, const engine::Property& property);

  const Model& model_;
  std::vector<const Goal*> goals_;
  const engine::SearchOptions& options_;
  bool names_state_;
  encode::Encoding monitored_;
  std::optional<Slicer> slicer_;
  std::vector<bool> is_guessed_;  ///< By node.
  bool choices_are_guessed_ = false;
  std::optional<encode::Encoding> history_;
  std::deque<engine::LivenessToSafety> lassos_;
  std::deque<engine::KLiveness> k_liveness_;
  std::vector<engine::Problem> problems_;
  std::vector<Source> sources_;  ///< By problem.
  std::vector<std::vector<encode::Subgoal>> parts_;
};

}  // namespace orcheck::verify
