// The first pass: every global name and every action gets its place in the model, before any expression is read.

#include <fmt/core.h>

#include <algorithm>

#include "frontend/check/build.hpp"
#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"

namespace orcheck::frontend {
namespace {

using Kind = Global::Kind;

Owner owner_named(std::string_view section) {
  static const std::map<std::string_view, Owner> owners{
      {"user", Owner::user},         {"service", Owner::service},           {"neural", Owner::neural},
      {"symbolic", Owner::symbolic}, {"orchestrator", Owner::orchestrator}, {"safeguard", Owner::safeguard}};
  return owners.contains(section) ? owners.at(section) : Owner::world;
}

Event::Kind event_kind(const Node& node) {
  if (node.kind == Syntax::event) return Event::Kind::event;
  return node.text == "read" ? Event::Kind::read : node.text == "write" ? Event::Kind::write : Event::Kind::infer;
}

/// Appends an entry that has only its name so far, and gives its index.
template <class Entry>
std::size_t append(std::vector<Entry>& entries, const Node& node) {
  entries.push_back({declaration_of(node)});
  return entries.size() - 1;
}

}  // namespace

Global& Resolver::declare(Kind kind, const Node& node, std::size_t index) {
  check_not_builtin(node);
  return names_.declare({kind, node.name().text, node.name().location, &node, static_cast<int>(index)});
}

void Resolver::check_not_builtin(const Node& declaration) {
  const Node* params = declaration.find(Syntax::params);
  const Node& name = declaration.name();
  if (params == nullptr || params->children.empty() || !is_builtin_function(name.text)) return;
  diagnostics_.report(name.location, fmt::format("'{}' is the name of a built-in function", name.text),
                      "nothing that takes arguments can be named after one");
}

void Resolver::declare(const Node& node) {
  switch (node.kind) {
    case Syntax::constant: declare(Kind::constant, node, append(model_.constants, node)); break;
    case Syntax::type: declare(Kind::type, node, declares_ids(node) ? number_id_type(node) : 0); break;
    case Syntax::enumeration: declare_enum(node); break;
    case Syntax::record: declare(Kind::type, node); break;
    case Syntax::definition: declare(Kind::definition, node); break;
    case Syntax::events: declare(Kind::events, node); break;
    case Syntax::ideal: model_.ideal_safeguard = true; break;
    case Syntax::section: declare_section(node); break;
    default: members_.push_back({&node});
  }
}

bool Resolver::declares_ids(const Node& type) const {
  const Node& value = type.last();
  return value.kind == Syntax::id_type || (value.kind == Syntax::name && value.text == "id" && !hides_id_);
}

/// An entry of that name may be there already, from `numbered_like`. The same goes for a symbol.
std::size_t Resolver::number_id_type(const Node& node) {
  if (options_.numbered_like == nullptr) return append(model_.id_types, node);
  const auto given = std::ranges::find(model_.id_types, node.name().text, &IdType::name);
  if (given == model_.id_types.end()) return append(model_.id_types, node);
  *given = {declaration_of(node)};
  return given - model_.id_types.begin();
}

int Resolver::number_symbol(std::string_view name) {
  if (options_.numbered_like != nullptr) {
    const std::vector<std::string>& given = options_.numbered_like->symbols;
    if (const auto same = std::ranges::find(given, name); same != given.end()) {
      return static_cast<int>(same - given.begin());
    }
  }
  model_.symbols.emplace_back(name);
  symbols_.emplace_back();
  return static_cast<int>(model_.symbols.size()) - 1;
}

void Resolver::declare_enum(const Node& node) {
  Global& enumeration = declare(Kind::type, node);
  Type type = symbol_type({});
  type.name = enumeration.name;
  std::set<std::string_view> listed;
  const bool is_ordered = node.find(Syntax::sign) != nullptr;
  for (const Node& name : node.from(1)) {
    if (name.kind == Syntax::sign) continue;
    if (!listed.insert(name.text).second) {
      diagnostics_.report(name.location, fmt::format("'{}' is listed twice in '{}'", name.text, type.name));
    } else if (name.text == "none") {
      type.symbols.emplace_back(none_value);
    } else {
      Global* symbol = names_.find(name.text);
      if (symbol == nullptr || symbol->kind != Kind::symbol) {
        symbol = &names_.declare({Kind::symbol, name.text, name.location, &node, number_symbol(name.text)});
        symbols_[symbol->index] = symbol;
      } else if (symbol->node == nullptr) {
        symbol->node = &node;
        symbol->location = name.location;
      }
      symbol->enums.push_back(&enumeration);
      if (is_ordered && symbol->ordered_by != nullptr) {
        diagnostics_.report(
            name.location,
            fmt::format("'{}' already has a place in the order of '{}'", name.text, symbol->ordered_by->name),
            "a symbol is in at most one ordered enum");
      } else if (is_ordered) {
        symbol->ordered_by = &enumeration;
      }
      type.symbols.emplace_back(symbol->index);
    }
  }
  if (listed.empty()) diagnostics_.report(enumeration.location, fmt::format("the enum '{}' is empty", type.name));
  enumeration.state = listed.empty() ? Global::State::failed : Global::State::done;
  enumeration.shape.cell = std::move(type);
}

void Resolver::declare_section(const Node& node) {
  sections_.insert(node.text);
  const Owner owner = owner_named(node.text);
  const Node* name = node.find(Syntax::name);
  if (name != nullptr) {
    const Global* earlier = names_.find(name->text);
    if (earlier == nullptr || earlier->kind != Kind::component || earlier->owner != owner) {
      declare(Kind::component, node).owner = owner;
    }
  }
  for (const Node& member : node.from(name != nullptr ? 1 : 0)) {
    declare_member(member, owner, name != nullptr ? name->text : "");
  }
}

void Resolver::declare_member(const Node& node, Owner owner, std::string_view component) {
  const auto owned = [&](Global& global) {
    global.owner = owner;
    global.component = component;
    return &global;
  };
  switch (node.kind) {
    case Syntax::claim: declare(Kind::claim, node, append(model_.claims, node)); return;
    case Syntax::authority: declare(Kind::authority, node, append(model_.authorities, node)); return;
    case Syntax::item: declare(Kind::item, node, append(model_.items, node)); return;
    case Syntax::context: return declare_context(node);
    case Syntax::variable:
      owned(declare(Kind::variable, node, append(model_.variables, node)));
      model_.variables.back().owner = owner;
      return;
    case Syntax::event:
    case Syntax::operation:
      events_.push_back(owned(declare(Kind::event, node, model_.events.size())));
      model_.events.push_back({declaration_of(node), event_kind(node), owner, std::string(component)});
      break;
    case Syntax::step:
      check_not_builtin(node);
      if (const auto [first, is_new] = steps_.emplace(node.name().text, node.name().location); !is_new) {
        diagnostics_.report(node.name().location, fmt::format("there is already a step named '{}'", first->first),
                            fmt::format("the first is at {}", line_reference(first->second)));
      }
      break;
    default: break;
  }
  members_.push_back({&node, owner});
}

void Resolver::declare_actions() {
  const bool whole_system = model_.scope == Scope::system;
  const auto add = [&](ActionSource source, Declaration declaration, Action::Kind kind, Owner owner) {
    if (whole_system || owner != Owner::orchestrator) {
      source.index = static_cast<int>(model_.actions.size());
      const int event = source.event != nullptr ? source.event->index : -1;
      model_.actions.push_back({std::move(declaration), kind, owner, event, {}, make_true()});
    }
    source.owner = owner;
    action_sources_.push_back(source);
  };

  auto next_event = events_.begin();
  for (const Member& member : members_) {
    const Node& node = *member.node;
    if (node.kind == Syntax::step) {
      add({&node}, declaration_of(node), Action::Kind::step, member.owner);
    } else if (node.kind == Syntax::event) {
      add({&node, nullptr, *next_event++}, declaration_of(node), Action::Kind::event, member.owner);
    } else if (node.kind == Syntax::operation) {
      Global* operation = *next_event++;
      if (whole_system && sections_.contains("orchestrator")) continue;
      add({&node, nullptr, operation}, declaration_of(node), Action::Kind::attempt, member.owner);
    } else if (node.kind == Syntax::call) {
      for (const Node* match : node.all(Syntax::match)) {
        attempt([&] {
          for (Global* operation : events_named(*match, "call"))
            add({&node, match, operation}, {std::string(operation->name), node.doc, match->name().location},
                Action::Kind::attempt, member.owner);
        });
      }
    }
  }
}

}  // namespace orcheck::frontend
