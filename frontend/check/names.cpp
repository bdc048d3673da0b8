#include "frontend/check/names.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace orcheck::frontend {

std::string_view describe(const Global& global) {
  using Kind = Global::Kind;
  switch (global.kind) {
    case Kind::type: return "a type";
    case Kind::constant: return "a constant";
    case Kind::definition: return "a definition";
    case Kind::variable: return "a variable";
    case Kind::component: return global.owner == Owner::service ? "a service" : "a component";
    case Kind::event:
      if (global.node->kind == Syntax::operation) return "an operation";
      return global.owner == Owner::user ? "an event of the user" : "an event of the world";
    case Kind::events: return "an 'events' name";
    case Kind::claim: return "a claim";
    case Kind::authority: return "an authority";
    case Kind::item: return "an item";
    case Kind::context: return "a part of the context";
    case Kind::symbol: break;
  }
  return global.node == nullptr ? "a built-in symbol" : "a symbol";
}

const std::vector<std::string_view>& builtin_functions() {
  static const std::vector<std::string_view> names{
      "min",   "max",     "size",     "total",   "seen",     "count",     "sum",    "last",      "just",     "current",
      "stale", "granted", "reliable", "enabled", "rejected", "universal", "source", "effective", "diagnosed"};
  return names;
}

bool is_builtin_function(std::string_view name) { return std::ranges::count(builtin_functions(), name) > 0; }

Global& Names::declare(Global global) {
  Global& added = globals_.emplace_back(std::move(global));
  Global*& entry = by_name_[added.name];
  // Only locals are barred from the names of the built-in symbols.
  if (entry == nullptr || entry->node == nullptr) {
    entry = &added;
  } else {
    entry->declared_twice = true;
    diagnostics_.report(added.location, fmt::format("'{}' is already declared, as {}", added.name, describe(*entry)),
                        fmt::format("the first is at {}", line_reference(entry->location)));
  }
  return added;
}

Global* Names::find(std::string_view name) const {
  const auto entry = by_name_.find(name);
  return entry == by_name_.end() ? nullptr : entry->second;
}

Global& Names::lookup(const Node& name, std::string_view what, std::initializer_list<Global::Kind> kinds) const {
  Global* global = find(name.text);
  if (global != nullptr && global->declared_twice) throw Abandoned{};
  if (global != nullptr && std::ranges::count(kinds, global->kind) > 0) return *global;
  diagnostics_.fail(name.location,
                    global != nullptr ? fmt::format("'{}' is {}, not {}", name.text, describe(*global), what)
                                      : fmt::format("'{}' is not the name of {}", name.text, what),
                    did_you_mean(name.text, of_kinds(kinds)));
}

std::vector<std::string_view> Names::of_kinds(std::initializer_list<Global::Kind> kinds) const {
  std::vector<std::string_view> names;
  for (const auto& [name, global] : by_name_) {
    if (std::ranges::count(kinds, global->kind) > 0) names.push_back(name);
  }
  return names;
}

}  // namespace orcheck::frontend
