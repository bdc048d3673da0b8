#pragma once

#include <map>

#include "monitor/partial_evaluator.hpp"

namespace orcheck::monitor {

/// The knowledge layer along one run, in three values. It is spelled out for the ids that the model declares, so in a
/// run with more of them it knows nothing.
class Beliefs {
 public:
  /// What is kept from step to step.
  struct Memory {
    std::vector<Truth> said;          ///< By item.
    std::vector<Truth> once_sourced;  ///< By claim.
    bool has_begun = false;
  };

  explicit Beliefs(const Model& model);

  /// Once the step is in the trace.
  void record(const PartialEvaluator& evaluator, const LoggedStep& step);
  /// The attempt that `diagnosed` and the rest are about. It is not in the trace.
  void attend(const PartialEvaluator& evaluator, const LoggedStep& step);

  Partial answer(const PartialEvaluator& evaluator, const Expr& query, const Partials& arguments);
  Truth reliable(const PartialEvaluator& evaluator, int declared_claim, const Partials& arguments);
  Truth has_reliance_failure(const PartialEvaluator& evaluator);
  Truth is_valid(const PartialEvaluator& evaluator);

  Memory memory;

 private:
  using Literals = std::vector<Truth>;  ///< Each atom, then its negation.
  struct Message {
    Truth defined = true;
    std::map<int, Truth> items;
  };

  Message message_of(const PartialEvaluator& evaluator, const LoggedStep& step) const;
  void remember(const PartialEvaluator& evaluator);
  Literals facts(const PartialEvaluator& evaluator, Base base) const;
  Literals closed(const PartialEvaluator& evaluator, Base base, Literals literals) const;
  Truth has_status(const PartialEvaluator& evaluator, Base base, int atom, Status status);
  Truth is_used(const PartialEvaluator& evaluator, int claim);
  Truth is_supported(const PartialEvaluator& evaluator, int claim);
  Truth is_diagnosed(const PartialEvaluator& evaluator, int claim, Diagnosis diagnosis);
  Truth adds_hypothesis(const PartialEvaluator& evaluator, int claim);
  Truth is_used_unsupported_after(const PartialEvaluator& evaluator, int claim);

  const Model& model_;
  const Knowledge& knowledge_;
  bool has_messages_;
  Message message_;
  /// For the trace as it is, by base and context.
  std::map<std::pair<Base, std::vector<Value>>, Literals> bases_;
};

}  // namespace orcheck::monitor
