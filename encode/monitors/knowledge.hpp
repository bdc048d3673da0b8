#pragma once

#include <map>

#include "encode/monitors/history.hpp"

namespace orcheck::encode {

class ExpressionEncoder;

/// What the knowledge layer keeps in the state.
class KnowledgeMonitors {
 public:
  KnowledgeMonitors(const Model& model, Storage& storage) : model_(model), storage_(storage) {}

  /// Whether a recorded event has said the item.
  Term said(int item);
  /// Whether, in an earlier state, the claim was positive while its item was a source fact.
  Term was_sourced(int claim);

  /// Once nothing more will be asked of this, and before the monitors are updated. The encoder is at the current state.
  void prepare(const ExpressionEncoder& encoder);
  void update(const ExpressionEncoder& encoder, Transition& transition, const Recording& recording);

 private:
  Stored flag(const std::string& what, const Declaration& about, const std::vector<Local>& params,
              const std::vector<Value>& args);

  const Model& model_;
  Storage& storage_;
  std::map<int, Stored> said_;
  std::map<int, Stored> sourced_;
  std::map<int, Term> next_sourced_;
};

}  // namespace orcheck::encode
