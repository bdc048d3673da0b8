// `events` names and `rejected`, where events are listed.
#include <fmt/format.h>
#include <algorithm>

#include "frontend/check/resolver.hpp"
#include "model/implicit.hpp"

namespace orcheck::frontend {
namespace {

bool mentions_rejections(const Node& node) {
  return (node.kind == Syntax::match && node.is_of_rejections()) ||
         std::ranges::any_of(node.children, mentions_rejections);
}

}  // namespace

void Resolver::declare_rejections(const std::vector<Node>& declarations) {
  if (std::ranges::none_of(declarations, mentions_rejections)) return;
  add_rejections(model_);
  for (auto index = static_cast<int>(events_.size()); index < std::ssize(model_.events); ++index) {
    const Event& event = model_.events[index];
    events_.push_back(&rejections_.emplace_back(Global{.kind = Global::Kind::event,
                                                       .name = event.name,
                                                       .location = event.location,
                                                       .index = index,
                                                       .state = Global::State::done}));
  }
}

Global& Resolver::rejection_of(Global& operation, const Location& place) {
  const Global* hiding = names_.find("rejected");
  if (hiding != nullptr && (hiding->kind == Global::Kind::event || hiding->kind == Global::Kind::events)) {
    fail(place,
         fmt::format("'rejected' is {} here, so it cannot stand before another name", frontend::describe(*hiding)),
         "join events with '|'");
  }
  const Event& event = model_.events[operation.index];
  if (!event.is_operation()) fail(place, fmt::format("'{}' is no operation, so it is never rejected", event.name));
  return *events_[event.rejection];
}

/// It goes by the syntax, since the calls are needed before any `events` name is resolved.
void Resolver::expand_events(const Node& name, std::vector<const Global*>& open, std::vector<Global*>& found) {
  Global& global = names_.lookup(head(name), "an event or an operation", {Global::Kind::event, Global::Kind::events});
  std::vector<Global*> own;
  if (global.kind == Global::Kind::event) {
    own.push_back(&global);
  } else {
    // A name that holds itself is reported where it is declared.
    if (std::ranges::count(open, &global) > 0) throw Abandoned{};
    const auto level = deeper(1, name.location);
    open.push_back(&global);
    for (const Node& match : global.node->last().children) {
      if (match.children.size() > 1)
        fail(name.location, fmt::format("'{}' has a test in {}, so it stands for no list of events", global.name,
                                        quote(match.location)));
      expand_events(match, open, own);
    }
    open.pop_back();
  }
  for (Global* event : own) {
    if (name.kind == Syntax::match && name.is_of_rejections()) event = &rejection_of(*event, name.location);
    if (std::ranges::count(found, event) == 0) found.push_back(event);
  }
}

std::vector<Global*> Resolver::events_named(const Node& name, std::string_view keyword, bool takes_rejections) {
  const bool needs_operations = keyword != "on";
  if (needs_operations) names_.lookup(head(name), "an operation", {Global::Kind::event, Global::Kind::events});
  std::vector<const Global*> open;
  std::vector<Global*> found;
  expand_events(name, open, found);
  for (const Global* global : found) {
    const Event& event = model_.events[global->index];
    if (event.is_rejection() && !takes_rejections) {
      fail(name.location, fmt::format("'{}' cannot follow this '{}'", event.name, keyword),
           "only the safeguard has 'on rejected'; the orchestrator has the 'else' of its call");
    }
    if (needs_operations && !event.is_operation()) {
      fail(head(name).location,
           fmt::format("'{}' is {}, but '{}' needs an operation", event.name, frontend::describe(*global), keyword),
           "operations are declared with 'read', 'write' or 'infer'; an event just happens, and 'on' reacts to it");
    }
  }
  return found;
}

}  // namespace orcheck::frontend
