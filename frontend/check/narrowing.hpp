#pragma once

#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "model/model.hpp"

namespace orcheck::frontend {

/// The values that an expression can take where it stands. Absent if it can take none, since no run gets there.
using Narrowed = std::optional<Type>;

/// What the guards around a place say about names, and about paths that have only names as keys. It decides whether a
/// value fits or may be none, and nothing else: `Expr::type` is never narrowed, so it holds even for a reader that
/// evaluates both sides of a guard.
class Narrowing {
 public:
  /// `definitions` has the narrowed type of the body of each of the model's.
  Narrowing(const Model& model, const std::vector<Narrowed>& definitions)
      : model_(&model), definitions_(&definitions) {}

  /// Undoes what is learnt or forgotten while it lives.
  class Scope {
   public:
    explicit Scope(Narrowing& narrowing);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Narrowing& narrowing_;
    std::size_t changes_;
    int epoch_;
    bool unknown_;
  };

  /// Learns from each conjunct of a condition that holds from here on.
  void assume(const Expr& condition);
  /// Learns from a condition that is false from here on, but only what is not none.
  void assume_not(const Expr& condition);
  /// For a condition with a mistake in it: everything fits, rather than fail for lack of what it would have said.
  void assume_anything() { unknown_ = true; }
  void bind(std::string_view name, const Expr& value);
  void bind_element(std::string_view name, const Expr& collection);
  /// The name is assigned.
  void forget(std::string_view name);
  /// The state or the trace has changed, and a definition may read it.
  void forget_definitions() { ++epoch_; }

  Narrowed type_of(const Expr& expr);

 private:
  struct Fact {
    Narrowed type;
    std::optional<int> epoch;  ///< Of a fact about a definition, which holds only in that one.
  };

  void set(const std::string& path, std::optional<Fact> fact);
  void learn(const Expr& path, Narrowed type);
  void assume_present(const Expr& path);
  void assume(const Expr& name, Compare compare, const Expr& other);
  Narrowed type_of_conditional(const Expr& expr);
  Narrowed type_of_last(const Expr& expr);

  const Model* model_;
  const std::vector<Narrowed>* definitions_;
  std::map<std::string, std::optional<Fact>> facts_;
  std::map<std::string_view, std::set<std::string>> paths_with_;      ///< By each name in them.
  std::vector<std::pair<std::string, std::optional<Fact>>> changes_;  ///< With what each replaced.
  int epoch_ = 0;
  bool unknown_ = false;
};

}  // namespace orcheck::frontend
