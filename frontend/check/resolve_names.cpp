// Locals, and the names, keys and arguments within expressions.

#include <fmt/core.h>

#include <algorithm>

#include "frontend/check/build.hpp"
#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"
#include "frontend/syntax/slips.hpp"

namespace orcheck::frontend {
namespace {

using Kind = Global::Kind;

std::string counted(std::size_t count, std::string_view noun) {
  return count == 0 ? fmt::format("no {}s", noun) : fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string signature(const Global& callee) {
  std::string text;
  for (const Binding& param : callee.params) {
    text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", param.local.name, param.local.type.name);
  }
  return fmt::format("{}({})", callee.name, text);
}

std::string how_to_ask_about(const Global& global) {
  switch (global.kind) {
    case Kind::event:
    case Kind::events: return fmt::format("'seen({})' tells whether it has happened", global.name);
    case Kind::claim: return "ask about it with 'current', 'stale' or 'reliable'";
    case Kind::item: return "ask about it with 'source' or 'effective'";
    case Kind::authority: return "ask about it with 'granted'";
    case Kind::type:
    case Kind::constant:
    case Kind::definition:
    case Kind::variable:
    case Kind::component:
    case Kind::context:
    case Kind::symbol: break;
  }
  return "";
}

}  // namespace

Local Resolver::declare_local(const Node& name, std::optional<Type> type, Binding::Role role) {
  if (const Global* global = names_.find(name.text)) {
    diagnostics_.report(
        name.location, fmt::format("'{}' is already the name of {}", name.text, frontend::describe(*global)),
        global->node == nullptr
            ? "a local name cannot shadow it"
            : fmt::format("a local name cannot shadow the one at {}", line_reference(global->location)));
    type.reset();
  } else if (find_local(name.text) != nullptr || frame_.related.contains(name.text) ||
             (frame_.site.may_read_context && context_.contains(name.text))) {
    diagnostics_.report(name.location, fmt::format("'{}' is already a field, parameter or local name here", name.text),
                        "a local name cannot shadow another");
    type.reset();
  }
  const bool has_type = type.has_value();
  const int slot = static_cast<int>(frame_.locals.size());
  frame_.locals.push_back({{std::string(name.text), std::move(type).value_or(Type{}), slot}, role, has_type});
  return frame_.locals.back().local;
}

/// A set that no declaration orders goes by the first enum that lists all its symbols.
Type Resolver::in_declared_order(Type element) const {
  const Type present = without_none(element);
  if (!element.name.empty() || present.symbols.empty()) return element;
  for (const Global* enumeration : symbols_[present.symbols.front().small()]->enums) {
    const Type& listed = enumeration->shape.cell;
    if (!fits(present, listed)) continue;
    std::ranges::sort(element.symbols, {}, [&](Int symbol) { return listed.position_of(symbol); });
    break;
  }
  return element;
}

Loop Resolver::declare_bound(const Node& param) {
  std::optional<Type> type;
  std::optional<Expr> over;
  attempt([&] {
    if (param.kind == Syntax::param) {
      const Type named = key_type(param[1], fmt::format("the variable '{}'", param.text));
      if (named.holds(&Type::is_string))
        fail(param[1].location, "nothing can go through every string",
             fmt::format("go through a set or a list: '{} in s'", param.text));
      type = named;
      return;
    }
    const Expr& collection = over.emplace(expression(param[1]));
    if (!collection.type.is_collection())
      fail(param[1].location, fmt::format("'in' needs a set or a list, but {} is {}", quote(param[1].location),
                                          describe(collection.type)));
    check_present(collection);
    const Type& element = collection.type.element();
    if (collection.type.is_set() && !is_key(element))
      fail(param[1].location, "nothing can go through a set of integers that have no bounds", "use a list");
    type = collection.type.is_set() ? in_declared_order(element) : element;
  });
  Loop loop{declare_local(param[0], type, Binding::Role::bound), std::move(over)};
  if (type && loop.over) frame_.narrowing.bind_element(param[0].text, *loop.over);
  return loop;
}

std::vector<Local> Resolver::declare_params(const Node* params, Binding::Role role) {
  std::vector<Local> declared;
  if (params == nullptr) return declared;
  for (const Node& param : params->children) {
    std::optional<Type> type;
    attempt([&] { type = value_type(param[1]); });
    declared.push_back(declare_local(param[0], std::move(type), role));
  }
  return declared;
}

const Binding* Resolver::find_local(std::string_view name) const {
  const auto found = std::find_if(frame_.locals.rbegin(), frame_.locals.rend(),
                                  [&](const Binding& binding) { return binding.local.name == name; });
  return found == frame_.locals.rend() ? nullptr : &*found;
}

Expr Resolver::read_local(const Binding& binding, const Location& place) {
  const Local& local = binding.local;
  if (!binding.has_type) throw Abandoned{};
  if (static_cast<std::size_t>(local.slot) < frame_.first_visible) {
    fail(place, fmt::format("{} must be constant, but '{}' is not", frame_.site.name, local.name));
  }
  if (binding.role == Binding::Role::hidden_result) {
    fail(place, fmt::format("'{}' is a result of '{}', so it cannot be read here", local.name, frame_.declaration),
         frame_.site.is_else_of_call ? "a rejected call has no results" : "a guard comes before there are any results");
  }
  return make_local(local, place);
}

Global& Resolver::value_named(const Node& name) {
  const auto kinds = {Kind::constant, Kind::definition, Kind::variable, Kind::symbol};
  const Global* global = names_.find(name.text);
  if (global == nullptr && context_.contains(name.text)) {
    fail(name.location, fmt::format("'{}' is a part of the context, not a variable or a definition", name.text));
  }
  if (global == nullptr) {
    std::vector<std::string_view> known;
    for (const Binding& binding : frame_.locals) known.emplace_back(binding.local.name);
    for (const auto& [part, declared] : context_) known.push_back(part);
    std::ranges::copy(names_.of_kinds(kinds), std::back_inserter(known));
    known.insert(known.end(), {"true", "false", "none"});
    fail(name.location, fmt::format("'{}' is not declared", name.text), did_you_mean(name.text, known));
  }
  if (const std::string hint = how_to_ask_about(*global); !hint.empty() && !global->declared_twice) {
    fail(name.location, fmt::format("'{}' is {}, not a value", name.text, frontend::describe(*global)), hint);
  }
  return names_.lookup(name, "a value", kinds);
}

Expr Resolver::name(const Node& node) {
  if (frame_.related.contains(node.text)) {
    fail(node.location, fmt::format("'{}' is an event, not a value", node.text),
         fmt::format("read one of its fields, as in '{}.name'", node.text));
  }
  const auto part = context_.find(node.text);
  if (const Binding* binding = find_local(node.text)) {
    if (binding->has_type && part != context_.end() && frame_.site.may_read_context) {
      fail(node.location, fmt::format("'{}' is both a part of the context and a field or parameter here", node.text),
           "give one of them another name");
    }
    return read_local(*binding, node.location);
  }
  if (part != context_.end()) return read_context(part->second, node.location);
  if (node.text == "now" && names_.find(node.text) == nullptr) return clock(node.location);
  Global& global = value_named(node);
  if (global.kind == Kind::variable) return variable(node);
  if (global.kind == Kind::definition) return definition_call(global, node);
  if (global.kind == Kind::symbol) return make_constant(symbol_type({global.index}), global.index, node.location);

  require(global, node.location);
  frame_.mentions.push_back(&global);
  const Constant& constant = model_.constants[global.index];
  if (constant.type.is_string()) return string_constant(constant.value.text, node.location);
  return make_literal(constant.type, constant.value, node.location);
}

/// A variable, perhaps with a prime and keys.
Expr Resolver::variable(const Node& node) {
  const Node& base = node.kind == Syntax::index ? node[0] : node;
  const bool primed = base.kind == Syntax::prime;
  const Node& name = primed ? base[0] : base;
  const Binding* local = name.kind == Syntax::name ? find_local(name.text) : nullptr;
  if (local != nullptr && !local->has_type) throw Abandoned{};
  if (primed && local == nullptr && name.text == "now" && names_.find(name.text) == nullptr)
    fail(base.location, "there is no now': only 'wait' takes time");
  if (name.kind != Syntax::name || local != nullptr || value_named(name).kind != Kind::variable) {
    if (!primed && expression(base).type.is_list()) fail(node.location, no_indexing, instead_of_indexing);
    fail(base.location, primed ? fmt::format("'{}' is not a variable, so it has no proposed value", name.text)
                               : fmt::format("{} is not a map, so it takes no key", quote(name.location)));
  }

  Global& global = value_named(name);
  note_use({primed ? Use::Kind::proposed : Use::Kind::variable, std::string(name.text) + (primed ? "'" : ""),
            global.owner, global.component},
           base.location);
  require(global, name.location);
  const Variable& variable = model_.variables[global.index];
  Expr expr{primed ? Expr::Op::proposed : Expr::Op::variable, variable.type, node.location, keys(node, variable)};
  expr.index = global.index;
  if (expr.args.size() < variable.keys.size()) {
    fail(node.location,
         fmt::format("'{}' is a map, and needs {} here", name.text, counted(variable.keys.size(), "key")),
         "a map is never copied or compared whole: go through its entries with 'forall' or 'for'");
  }
  return expr;
}

std::vector<Expr> Resolver::keys(const Node& node, const Variable& variable) {
  if (node.kind != Syntax::index) return {};
  const std::size_t most = variable.keys.size();
  if (node.from(1).size() > most) {
    if (variable.type.is_list()) fail(node.location, no_indexing, instead_of_indexing);
    fail(node.location,
         most == 0 ? fmt::format("'{}' is not a map, so it takes no key", variable.name)
                   : fmt::format("'{}' takes only {}", variable.name, counted(most, "key")),
         variable.type.is_set() ? "use 'in' to ask about a set, and '+=' or '-=' to change it" : "");
  }
  std::vector<Expr> found = expressions(node.from(1));
  for (std::size_t i = 0; i < found.size(); ++i) {
    check_fit(found[i], variable.keys[i], fmt::format("a key of '{}'", variable.name));
  }
  return found;
}

Expr Resolver::definition_call(Global& definition, const Node& node) {
  require(definition, head(node).location);
  std::vector<Expr> args = arguments(definition, node);
  for (const Use& use : definition.uses) note_use(use, head(node).location, definition.name);
  const auto body = deeper(definition.depth, node.location);
  frame_.mentions.push_back(&definition);
  return {.op = Expr::Op::call,
          .type = model_.definitions[definition.index].body.type,
          .location = node.location,
          .args = std::move(args),
          .index = definition.index};
}

std::vector<Expr> Resolver::arguments(const Global& callee, const Node& node) {
  const std::span<const Node> given = node.kind == Syntax::application ? node.from(1) : std::span<const Node>();
  if (given.size() != callee.params.size()) {
    fail(node.location,
         fmt::format("'{}' takes {}, but is given {}", callee.name, counted(callee.params.size(), "argument"),
                     given.empty() ? "none" : std::to_string(given.size())),
         callee.params.empty() ? "" : "it is declared as " + signature(callee));
  }
  std::vector<Expr> args = expressions(given);
  for (std::size_t i = 0; i < args.size(); ++i) {
    const Binding& param = callee.params[i];
    if (!param.has_type) throw Abandoned{};
    check_fit(args[i], param.local.type, fmt::format("the argument '{}' of '{}'", param.local.name, callee.name));
  }
  return args;
}

void Resolver::check_fit(const Expr& value, const Type& target, const std::string& what) {
  const Narrowed type = frame_.narrowing.type_of(value);
  if (type ? fits(*type, target) : unite(value.type, target).has_value()) return;

  const std::string text = quote(value.location);
  const std::string wanted = fmt::format("{} must be {}", what, describe(target));
  if (type && !is_only_none(*type) && type->has_none() && fits(*type, with_none(target))) {
    fail(value.location, fmt::format("{} may be none, but {}", text, wanted),
         "put it under 'if x != none', where 'x' is a name, or a path whose keys are names, and none of them is "
         "assigned in between; "
         "an 'any when' is no such guard, since it may find no value");
  }
  const bool may_narrow = type && is_integer(*type) && is_integer(target) && !meet(type->range, target.range).empty();
  fail(value.location,
       fmt::format("{}, but {} {} {}", wanted, text, may_narrow ? "can be" : "is", describe(type.value_or(value.type))),
       may_narrow ? "guard it by comparing a plain name with a constant, though not in an 'any when', or bound it with "
                    "'min' and 'max'"
                  : "");
}

void Resolver::note_use(const Use& use, const Location& place, std::string_view through) {
  if (std::optional<Refusal> refusal = refuse_read(frame_.site, use, has_context_)) {
    if (!through.empty()) refusal->message += fmt::format(" (it is used through '{}')", through);
    fail(place, std::move(refusal->message), std::move(refusal->hint));
  }
  if (std::ranges::none_of(frame_.uses, [&](const Use& known) { return known.is_like(use); })) {
    frame_.uses.push_back(use);
  }
}

}  // namespace orcheck::frontend
