#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "model/model.hpp"

namespace orcheck::frontend {

/// The values that an expression can take where it stands. Absent if it can take none, since no run gets there.
using Narrowed = std::optional<Type>;

/// What the guards around a place say about plain names. It decides whether a key or an argument fits, and nothing
/// else: `Expr::type` is never narrowed, so it holds even for a reader that evaluates both sides of a guard.
class Narrowing {
 public:
  /// `definitions` has the narrowed type of the body of each of the model's.
  Narrowing(const Model& model, const std::vector<Narrowed>& definitions)
      : model_(&model), definitions_(&definitions) {}

  /// Learns from each conjunct of a condition that holds from here on.
  void assume(const Expr& condition);
  /// For a condition with a mistake in it: everything fits, rather than fail for lack of what it would have said.
  void assume_anything() { unknown_ = true; }
  void bind(std::string_view name, const Expr& value);
  /// The name is assigned.
  void forget(std::string_view name);
  /// The state or the trace has changed, and a definition may read it.
  void forget_definitions();

  Narrowed type_of(const Expr& expr) const;

 private:
  struct Fact {
    Narrowed type;
    bool about_definition = false;
  };

  void assume(const Expr& name, Compare compare, const Expr& other);
  Narrowed type_of_conditional(const Expr& expr) const;
  Narrowed type_of_last(const Expr& expr) const;

  const Model* model_;
  const std::vector<Narrowed>* definitions_;
  std::map<std::string_view, Fact> facts_;
  bool unknown_ = false;
};

}  // namespace orcheck::frontend
