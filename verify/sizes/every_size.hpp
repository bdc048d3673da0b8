#pragma once

#include <deque>
#include <optional>
#include <set>

#include "encode/encoding.hpp"
#include "engine/every_size/prover.hpp"
#include "verify/check.hpp"

namespace orcheck::verify {

/// The largest instance whose lemmas are worth a try.
constexpr int last_lemma_size = 4;

/// Attempts to rule out goals of a model with open types, at all sizes at once. Question `n` is the `n`th goal.
class EverySize {
 public:
  EverySize(const Model& model, std::vector<const Goal*> goals, const engine::SearchOptions& options)
      : model_(model), goals_(std::move(goals)), options_(options) {}

  /// With the lemmas of the instance that has this many ids of each type. It is called outside a task.
  void attempt(int size, const std::set<int>& questions, Cancellation& cancellation);

  bool is_ruled_out(int question) const { return !provers_.empty() && prover_of_[question]->is_proved(question); }
  /// These are for a question that has been attempted.
  engine::ParameterisedProver& prover(int question) const { return *prover_of_[question]; }
  const encode::Encoding& encoding() const { return encoding_.value(); }

  /// What stands in the way of a question that is not ruled out, in sentences.
  std::string obstacle_text(int question) const;
  std::vector<OpenCase> open_cases(int question) const;
  /// The classes of the strings of the rest in the runs that have stood in the way of a proof.
  std::set<Fits> take_classes_met() { return std::exchange(classes_met_, {}); }

 private:
  void prepare();
  void note_classes(const Grounding& instance, const Path& path);

  const Model& model_;
  std::vector<const Goal*> goals_;
  engine::SearchOptions options_;
  std::optional<encode::Encoding> encoding_;
  std::optional<Diagnostic> refusal_;  ///< Why there is no encoding.
  std::set<Fits> classes_met_;
  std::deque<engine::ParameterisedProver> provers_;
  std::vector<engine::ParameterisedProver*> prover_of_;  ///< By question.
};

}  // namespace orcheck::verify
