// The statements of `cat`, and its files.

#include "frontend/cat/expand.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "frontend/cat/evaluator.hpp"
#include "support/errors.hpp"

namespace orcheck::frontend {
namespace {

using Kind = CatGraph::Kind;
using Sort = CatValue::Sort;

class Expander {
 public:
  Expander(const CatGivens& givens, const Sources& sources, Diagnostics& diagnostics)
      : sources_(sources), diagnostics_(diagnostics), graph_(diagnostics), evaluator_(graph_, givens, diagnostics) {}

  Cat expand(const std::vector<Location>& paths) {
    std::set<std::string> roots;
    for (const Location& path : paths) {
      if (!roots.insert(sources_.identity(sources_.path_named_at(path))).second) continue;
      including_.clear();
      attempt([&] { include(path, CatScope::outermost, ""); });
      for (const auto& [name, node] : std::exchange(shown_, {})) {
        if (std::ranges::count(cat_.shown, node) == 0) cat_.shown.push_back(node);
      }
    }
    std::ranges::sort(cat_.shown);
    // Only relations can be drawn.
    std::erase_if(cat_.shown, [&](int node) { return graph_.kind_of(node) == Kind::set; });
    graph_.finish(cat_);
    return std::move(cat_);
  }

 private:
  CatScope include(const Location& quoted, CatScope scope, std::string_view call_name) {
    const std::string path = sources_.path_named_at(quoted);
    const std::string identity = sources_.identity(path);
    // herd runs a file at each `include`. Only one that includes itself is passed over.
    if (std::ranges::count(including_, identity) > 0) return scope;
    if (!files_.contains(identity))
      files_.emplace(identity, parse_cat(sources_.read(path, quoted, diagnostics_), diagnostics_));
    including_.push_back(identity);
    scope = run(files_.at(identity), scope, call_name);
    including_.pop_back();
    return scope;
  }

  /// A procedure may be called while the file that it would include is running, which would pass over its checks.
  void refuse_includes(const CatTree& tree) {
    if (tree.kind == CatSyntax::include) {
      diagnostics_.fail(tree.location, "'include' cannot stand inside a procedure", "move it before the procedure");
    }
    for (const CatTree& part : tree.children) refuse_includes(part);
  }

  /// `call_name` is that of the innermost `call` that has one.
  CatScope run(const CatTree& statements, CatScope scope, std::string_view call_name) {
    for (const CatTree& statement : statements.children) {
      const CatEvaluator::Step step(evaluator_, statement.location);
      if (statement.kind == CatSyntax::include) {
        // Without the names that it defines, what follows would only give false reports.
        scope = include(statement[0].location, scope, call_name);
      } else if (!attempt([&] { scope = run_one(statement, scope, call_name); })) {
        for (const CatTree& part : statement.children) {
          if (part.kind == CatSyntax::binding) scope = evaluator_.bind(part.text, {Sort::mistake}, scope);
        }
      }
    }
    return scope;
  }

  CatScope run_one(const CatTree& statement, CatScope scope, std::string_view call_name) {
    switch (statement.kind) {
      case CatSyntax::bindings: return evaluator_.bind_all(statement, scope);
      case CatSyntax::procedure:
        refuse_includes(statement);
        return evaluator_.bind(statement[0].text, {Sort::procedure, 0, &statement, scope}, scope);
      case CatSyntax::check: add_check(statement, scope, call_name); break;
      case CatSyntax::call: call(statement, scope, call_name); break;
      case CatSyntax::show_as: show(statement[0], statement[1], scope); break;
      case CatSyntax::show:
        for (const CatTree& name : statement.children) show(name, name, scope);
        break;
      case CatSyntax::unshow:
        for (const CatTree& name : statement.children) unshow(name, scope);
        break;
      default: throw InternalFault("the parser gave a statement of an unknown kind");
    }
    return scope;
  }

  void add_check(const CatTree& statement, CatScope scope, std::string_view call_name) {
    const bool is_flag = statement.text == "flag";
    const bool is_named = statement.last().kind == CatSyntax::label;
    const std::size_t subject = statement.children.size() - (is_named ? 2 : 1);
    const std::string_view test = statement[subject - 1].text;
    if (is_flag && !is_named)
      diagnostics_.fail(statement.location, "a flag must be named", "end it with 'as some-name'");

    const std::optional<Kind> wanted = test == "empty" ? std::nullopt : std::optional(Kind::relation);
    const CatCheck check{
        test == "empty"     ? CatCheck::Test::empty
        : test == "acyclic" ? CatCheck::Test::acyclic
                            : CatCheck::Test::irreflexive,
        statement[is_flag ? 1 : 0].text == "~",
        evaluator_.node_of(evaluator_.evaluate(statement[subject], scope), statement[subject], wanted, one_of({test})),
        std::string(is_named ? statement.last().text : call_name), statement.location};
    // Several files may include one, and a procedure may be called twice alike.
    if (made_.emplace(&statement, check.node, check.name).second) (is_flag ? cat_.flags : cat_.checks).push_back(check);
  }

  void call(const CatTree& statement, CatScope scope, std::string_view call_name) {
    const CatValue callee = evaluator_.evaluate(statement[0], scope);
    if (callee.sort != Sort::procedure) {
      diagnostics_.fail(statement[0].location,
                        fmt::format("'{}' is not a procedure, so it cannot be called", statement[0].text));
    }
    const CatValue argument = evaluator_.evaluate(statement[1], scope);
    run(callee.tree->last(), evaluator_.bind_params(callee, argument, statement.location),
        statement.last().kind == CatSyntax::label ? statement.last().text : call_name);
  }

  void show(const CatTree& expression, const CatTree& name, CatScope scope) {
    const int node = evaluator_.node_of(evaluator_.evaluate(expression, scope), expression, std::nullopt, "'show'");
    shown_[name.text] = graph_.named(node, name.text, name.location);
  }

  void unshow(const CatTree& name, CatScope scope) {
    // What is not shown must at least be defined.
    if (shown_.erase(name.text) == 0) evaluator_.evaluate(name, scope);
  }

  const Sources& sources_;
  Diagnostics& diagnostics_;
  CatGraph graph_;
  CatEvaluator evaluator_;
  Cat cat_;
  std::map<std::string, CatTree> files_;  ///< By identity, like the next.
  std::vector<std::string> including_;
  std::map<std::string_view, int> shown_;  ///< For the `cat` line at hand.
  std::set<std::tuple<const CatTree*, int, std::string>> made_;
};

}  // namespace

Cat expand_cat(const std::vector<Location>& paths, const CatGivens& givens, const Sources& sources,
               Diagnostics& diagnostics) {
  return Expander(givens, sources, diagnostics).expand(paths);
}

}  // namespace orcheck::frontend
