// The names of a `cat` file: those that it binds, and those that it is given.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frontend/cat/evaluator.hpp"

namespace orcheck::frontend {
namespace {

using Op = CatNode::Op;
using Sort = CatValue::Sort;

const std::vector<std::string_view> builtin_names{"po",    "id",   "emptyset", "domain",
                                                  "range", "toid", "fencerel", "singlestep"};

const std::set<std::string_view> memory_model_names{"rf",  "rfe", "rfi",    "co",  "coe", "coi", "co0",  "fr",   "fre",
                                                    "fri", "loc", "po-loc", "int", "ext", "rmw", "addr", "data", "ctrl",
                                                    "amo", "R",   "W",      "M",   "F",   "B",   "IW",   "FW",   "RMW"};

bool is_function(const CatTree& binding) { return binding[1].kind == CatSyntax::params; }

}  // namespace

CatScope CatEvaluator::bind(std::string_view name, const CatValue& value, CatScope scope) {
  bound_.push_back({name, value, scope});
  return static_cast<CatScope>(bound_.size() - 1);
}

CatScope CatEvaluator::bind_all(const CatTree& bindings, CatScope scope) {
  const bool recursive = bindings[0].kind == CatSyntax::sign;
  const std::span<const CatTree> each = std::span(bindings.children).subspan(recursive ? 1 : 0);
  std::set<std::string_view> names;
  for (const CatTree& binding : each) {
    if (names.insert(binding.text).second) continue;
    diagnostics_.fail(binding[0].location, fmt::format("'{}' is defined twice in one 'let'", binding.text));
  }
  if (recursive) return bind_recursive(each, scope);

  CatScope inner = scope;
  for (const CatTree& binding : each) {
    CatValue value =
        is_function(binding) ? CatValue{Sort::function, 0, &binding, scope} : evaluate(binding.last(), scope);
    if (value.sort == Sort::node) value.index = graph_.named(value.index, binding.text, binding[0].location);
    inner = bind(binding.text, value, inner);
  }
  return inner;
}

CatScope CatEvaluator::bind_recursive(std::span<const CatTree> bindings, CatScope scope) {
  std::vector<int> unknowns;
  for (const CatTree& binding : bindings) {
    if (is_function(binding)) {
      diagnostics_.fail(
          binding[0].location,
          fmt::format("a recursive function such as '{}' is not part of orcheck's cat", binding.text),
          "'let rec' defines sets and relations; a function can hold one, as in 'let f(x) = let rec r = ... in r'");
    }
    unknowns.push_back(graph_.add_unknown(binding.text, binding[0].location));
    scope = bind(binding.text, node_value(unknowns.back()), scope);
  }
  for (std::size_t i = 0; i < bindings.size(); ++i) {
    const CatTree& body = bindings[i].last();
    const CatValue value = evaluate(body, scope);
    graph_.define(unknowns[i], node_of(value, body, graph_.kind_of(unknowns[i]),
                                       fmt::format("'{}', as it is used,", bindings[i].text)));
  }
  for (std::size_t i = 0; i < bindings.size(); ++i) {
    if (const std::optional<int> negated = graph_.negated_unknown(unknowns[i], unknowns.front(), unknowns.back())) {
      diagnostics_.fail(
          bindings[i][0].location,
          fmt::format("the recursion in '{}' is not monotone: it has '{}' under '~' or on the right of '\\'",
                      bindings[i].text, graph_[*negated].name),
          "define what is taken away first, in a 'let' of its own");
    }
  }
  return scope;
}

CatScope CatEvaluator::bind_params(const CatValue& callee, const CatValue& argument, const Location& call) {
  const CatTree& definition = *callee.tree;
  const std::vector<CatTree>& params = definition[1].children;
  const bool spreads = params.size() != 1 && argument.sort == Sort::tuple;
  const std::vector<CatValue> args = spreads ? tuples_[argument.index] : std::vector{argument};
  if (args.size() != params.size()) {
    diagnostics_.fail(
        call, fmt::format("'{}' takes {} arguments, but is given {}", definition[0].text, params.size(), args.size()));
  }
  CatScope scope = callee.scope;
  for (std::size_t i = 0; i < args.size(); ++i) scope = bind(params[i].text, args[i], scope);
  return scope;
}

CatValue CatEvaluator::look_up(const CatTree& name, CatScope scope) {
  for (CatScope at = scope; at != CatScope::outermost;) {
    const Bound& bound = bound_[static_cast<std::size_t>(at)];
    if (bound.name == name.text) return bound.value.sort != Sort::mistake ? bound.value : throw Abandoned{};
    at = bound.outer;
  }

  std::vector<std::string_view> meanings;
  if (std::ranges::count(builtin_names, name.text) > 0) meanings.emplace_back("built into cat");
  for (auto [given, end] = givens_.equal_range(name.text); given != end; ++given)
    meanings.push_back(given->second.what);
  if (meanings.empty()) fail_undefined(name, scope);
  if (meanings.size() > 1) {
    diagnostics_.fail(name.location, fmt::format("'{}' is both {} and {}", name.text, meanings[0], meanings[1]),
                      "give what the model declares another name");
  }
  return predefined(name);
}

CatValue CatEvaluator::predefined(const CatTree& name) {
  if (name.text == "po") return node_value(earlier(name.location));
  if (name.text == "id") return node_value(identity(name.location));
  if (name.text == "emptyset") return {Sort::empty_set};
  const auto given = givens_.find(name.text);
  if (given == givens_.end()) return {Sort::builtin, 0, &name};

  if (!given_nodes_.contains(given->first)) {
    CatNode node = given->second.make();
    node.name = name.text;
    if (!node.location.file) node.location = name.location;
    given_nodes_.emplace(given->first, graph_.add_given(std::move(node)));
  }
  return node_value(given_nodes_.at(given->first));
}

void CatEvaluator::fail_undefined(const CatTree& name, CatScope scope) {
  if (memory_model_names.contains(name.text)) {
    diagnostics_.fail(name.location, fmt::format("'{}' belongs to memory models, and is not defined here", name.text),
                      "define it with 'let', or with a 'relation' in the model");
  }
  std::vector<std::string_view> known = builtin_names;
  for (const auto& given : givens_) known.emplace_back(given.first);
  for (; scope != CatScope::outermost; scope = bound_[static_cast<std::size_t>(scope)].outer) {
    known.push_back(bound_[static_cast<std::size_t>(scope)].name);
  }
  std::string hint = did_you_mean(name.text, known);
  if (hint.empty()) hint = did_you_mean(name.text, cat_statement_words());
  if (hint.empty() && name.text.find_first_of("-.") != std::string_view::npos)
    hint = "'-' and '.' are part of a name in cat";
  diagnostics_.fail(name.location, fmt::format("'{}' is not defined", name.text), hint);
}

int CatEvaluator::all_events(const Location& place) {
  return graph_.named(graph_.apply(Op::all_events, Kind::set, {}, place), "_", place);
}

int CatEvaluator::earlier(const Location& place) {
  return graph_.named(graph_.apply(Op::earlier, Kind::relation, {}, place), "po", place);
}

int CatEvaluator::identity(const Location& place) {
  return graph_.named(graph_.apply(Op::identity, Kind::relation, {all_events(place)}, place), "id", place);
}

}  // namespace orcheck::frontend
