#pragma once

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "frontend/cat/expand.hpp"
#include "frontend/cat/graph.hpp"
#include "frontend/cat/parser.hpp"

namespace orcheck::frontend {

/// The names in scope, as the index of the latest; each knows the one before it.
enum class CatScope : int { outermost = -1 };

struct CatValue {
  enum class Sort {
    node,
    empty_set,  ///< This and the next also stand for each other, as in herd.
    empty_relation,
    tuple,
    function,
    builtin,
    procedure,
    mistake,  ///< Of a name whose definition has one.
  };

  Sort sort = Sort::mistake;
  int index = 0;                  ///< Of a node or a tuple.
  const CatTree* tree = nullptr;  ///< The definition of a function or a procedure, or the name of a built-in one.
  CatScope scope = CatScope::outermost;  ///< Where it was defined.
};

/// Turns the expressions of `cat` into nodes of a graph. A mistake is reported, and throws `Abandoned`.
class CatEvaluator {
 public:
  using Kind = CatGraph::Kind;

  CatEvaluator(CatGraph& graph, const CatGivens& givens, Diagnostics& diagnostics)
      : graph_(graph), givens_(givens), diagnostics_(diagnostics) {}

  CatValue evaluate(const CatTree& tree, CatScope scope);
  /// The node of a value that must be a set or a relation, and of the `wanted` kind if there is one.
  int node_of(const CatValue& value, const CatTree& written, std::optional<Kind> wanted, std::string_view user);

  CatScope bind(std::string_view name, const CatValue& value, CatScope scope);
  CatScope bind_all(const CatTree& bindings, CatScope scope);
  /// The scope of the body of a function or a procedure.
  CatScope bind_params(const CatValue& callee, const CatValue& argument, const Location& call);

  /// One step of the expansion, and one level of nesting for as long as it lives.
  class Step {
   public:
    Step(CatEvaluator& evaluator, const Location& place);
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { --evaluator_.depth_; }

   private:
    CatEvaluator& evaluator_;
  };

 private:
  struct Bound {
    std::string_view name;
    CatValue value;
    CatScope outer;
  };

  // names.cpp
  CatScope bind_recursive(std::span<const CatTree> bindings, CatScope scope);
  CatValue look_up(const CatTree& name, CatScope scope);
  CatValue predefined(const CatTree& name);
  [[noreturn]] void fail_undefined(const CatTree& name, CatScope scope);
  int all_events(const Location& place);
  int earlier(const Location& place);
  int identity(const Location& place);

  // operators.cpp
  CatValue application(const CatTree& tree, CatScope scope);
  CatValue builtin(std::string_view name, const CatValue& argument, const CatTree& written, const Location& call);
  CatValue postfix(const CatTree& tree, CatScope scope);
  CatValue sequence(const CatTree& tree, CatScope scope);
  CatValue set_operation(const CatTree& tree, CatScope scope);
  int operand(const CatTree& tree, CatScope scope, std::optional<Kind> wanted, std::string_view user);

  CatGraph& graph_;
  const CatGivens& givens_;
  Diagnostics& diagnostics_;
  std::vector<Bound> bound_;
  std::vector<std::vector<CatValue>> tuples_;
  std::map<std::string_view, int> given_nodes_;
  int steps_ = 0;
  int depth_ = 0;
};

inline CatValue node_value(int node) { return {CatValue::Sort::node, node}; }

}  // namespace orcheck::frontend
