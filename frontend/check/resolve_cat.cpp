// Relations, and all else that a `cat` file is given.

#include <fmt/core.h>

#include "frontend/check/build.hpp"
#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"

namespace orcheck::frontend {
namespace {

using CatOp = CatNode::Op;

CatNode event_set(Pattern pattern, const Location& place) {
  return {.op = pattern.empty() ? CatOp::nothing : CatOp::matching, .pattern = std::move(pattern), .location = place};
}

template <class Predicate>
CatNode events_where(const Model& model, const Predicate& belongs, const Location& place = {}) {
  Pattern pattern;
  for (int index = 0; index < std::ssize(model.events); ++index) {
    if (belongs(model.events[index])) pattern.push_back({index});
  }
  return event_set(std::move(pattern), place);
}

/// The events that have a field, each with that field.
using FieldOwners = std::vector<std::pair<int, const Local*>>;

CatNode same_field(const Model& model, const FieldOwners& owners) {
  CatNode node{.op = CatOp::pairs, .is_relation = true};
  for (const auto& [first, left] : owners) {
    for (const auto& [second, right] : owners) {
      if (!comparable(left->type, right->type)) continue;
      Local shifted = *right;
      shifted.slot += static_cast<int>(model.events[first].fields.size());
      node.pairs.push_back(
          {first, second,
           make_boolean(Expr::Op::compare, operands(make_local(*left, {}), make_local(shifted, {})), {})});
    }
  }
  return node;
}

}  // namespace

void Resolver::resolve_relation(const Node& node) {
  const Node& name = node[0];
  const Node& params = node[1];
  const auto [entry, is_new] =
      relations_.emplace(name.text, CatNode{.op = CatOp::pairs, .is_relation = true, .location = name.location});
  if (!is_new) {
    fail(name.location, fmt::format("there is already a relation named '{}'", name.text),
         fmt::format("the first is at {}", line_reference(entry->second.location)));
  }
  if (params.children.size() != 2) {
    fail(params.location, "a relation is between two events",
         fmt::format("write '{}(a: First, b: Second)'", name.text));
  }
  const auto frame =
      enter({Site::Kind::constant, "apart from the fields of its events, what a 'relation' reads"}, name.text);
  const int first = declare_related(params[0]);
  const int second = declare_related(params[1]);
  entry->second.pairs.push_back({first, second, condition(node[2])});
}

/// Each field of the event becomes a local, named as it is written: `a.field`.
int Resolver::declare_related(const Node& param) {
  if (param[1].kind != Syntax::name) {
    fail(param[1].location, fmt::format("expected the name of an event, but found {}", quote(param[1].location)));
  }
  const Global& event = names_.lookup(param[1], "an event or an operation", {Global::Kind::event});
  declare_local(param[0], Type{}, Binding::Role::parameter);
  if (!frame_.locals.back().has_type) throw Abandoned{};
  frame_.locals.pop_back();

  frame_.related.emplace(param.text, event.index);
  for (Binding binding : event.params) {
    binding.local.name = fmt::format("{}.{}", param.text, binding.local.name);
    binding.local.slot = static_cast<int>(frame_.locals.size());
    frame_.locals.push_back(std::move(binding));
  }
  return event.index;
}

Expr Resolver::related_field(const Node& node) {
  const auto related = frame_.related.find(node.text);

  if (node[0].kind != Syntax::name || related == frame_.related.end()) {
    fail(node[0].location, fmt::format("{} is not an event of this relation", quote(node[0].location)),
         "write " + one_of({frame_.related.begin()->first, frame_.related.rbegin()->first}));
  }
  const Event& event = model_.events[related->second];
  const Binding* binding = find_local(fmt::format("{}.{}", node.text, node[1].text));
  if (binding == nullptr) {
    std::vector<std::string_view> known;
    for (const Local& each : event.fields) known.emplace_back(each.name);
    fail(node[1].location, fmt::format("'{}' has no field '{}'", event.name, node[1].text),
         did_you_mean(node[1].text, known));
  }
  return read_local(*binding, spanning(node.location, node[1].location));
}

CatGivens Resolver::given_to_cat() {
  CatGivens givens;
  const auto give = [&](std::string_view name, std::string_view what, std::function<CatNode()> make) {
    givens.emplace(name, CatGiven{what, std::move(make)});
  };
  const auto give_events = [&](std::string_view name, auto belongs) {
    give(name, "a predefined set", [this, belongs] { return events_where(model_, belongs); });
  };
  give_events("user", [](const Event& event) { return event.owner == Owner::user; });
  give_events("world", [](const Event& event) { return event.owner == Owner::world; });
  give_events("system", [](const Event& event) { return event.is_operation(); });
  give_events("read", [](const Event& event) { return event.kind == Event::Kind::read; });
  give_events("write", [](const Event& event) { return event.kind == Event::Kind::write; });
  give_events("infer", [](const Event& event) { return event.kind == Event::Kind::infer; });

  for (const Global& global : names_.all()) {
    const std::string_view what = frontend::describe(global);
    if (global.kind == Global::Kind::event) {
      give(global.name, what, [&global] { return event_set({{global.index}}, global.location); });
    } else if (global.kind == Global::Kind::events) {
      give(global.name, what, [this, &global] {
        Pattern seen = global.pattern;
        std::erase_if(seen, [this](const Match& match) { return model_.events[match.event].is_rejection(); });
        return event_set(seen, global.location);
      });
    } else if (global.kind == Global::Kind::component) {
      give(global.name, what, [this, &global] {
        return events_where(
            model_, [&](const Event& event) { return event.component == global.name; }, global.location);
      });
    }
  }

  std::map<std::string_view, FieldOwners> fields;
  for (int index = 0; index < std::ssize(model_.events); ++index) {
    if (model_.events[index].is_rejection()) continue;
    for (const Local& each : model_.events[index].fields) fields[each.name].emplace_back(index, &each);
  }
  for (const auto& each : fields) {
    give(fmt::format("same_{}", each.first), "the predefined relation of a field",
         [this, owners = each.second] { return same_field(model_, owners); });
  }
  for (const auto& each : relations_) give(each.first, "a 'relation'", [&each] { return each.second; });
  return givens;
}

}  // namespace orcheck::frontend
