// Blocks and their statements.

#include <fmt/core.h>

#include "frontend/check/build.hpp"
#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"
#include "support/errors.hpp"

namespace orcheck::frontend {

namespace {

const Node* first_prime(const Node& node) {
  if (node.kind == Syntax::prime) return &node;
  for (const Node& child : node.children) {
    if (const Node* prime = first_prime(child)) return prime;
  }
  return nullptr;
}

}  // namespace

Block Resolver::block(const Node* node) {
  Block statements;
  if (node == nullptr) return statements;
  const Nested nested(frame_);
  for (const Node& child : node->children) {
    attempt([&] { assume_passed(statements.emplace_back(statement(child))); });
    forget_assigned(child);
  }
  return statements;
}

/// What comes after an `if` that ends in a verdict runs only where its condition is false.
void Resolver::assume_passed(const Statement& statement) {
  if (statement.kind != Statement::Kind::branch || statement.blocks[0].empty() ||
      statement.blocks[0].back().kind < Statement::Kind::accept)
    return;
  frame_.narrowing.assume_not(statement.value);
  if (statement.blocks[1].size() == 1) assume_passed(statement.blocks[1].front());
}

/// Ends the narrowing of every name that is assigned anywhere in a statement or block.
void Resolver::forget_assigned(const Node& node) {
  if (node.kind == Syntax::assignment) return frame_.narrowing.forget(node.text);
  const bool holds_statements = node.kind == Syntax::block || node.kind == Syntax::branch ||
                                node.kind == Syntax::loop || node.kind == Syntax::either;
  if (!holds_statements) return;
  for (const Node& child : node.children) forget_assigned(child);
}

Statement Resolver::statement(const Node& node) {
  const auto level = deeper(1, node.location);
  switch (node.kind) {
    case Syntax::assignment: return assignment(node);
    case Syntax::let: return let(node);
    case Syntax::branch: return branch(node);
    case Syntax::loop: return loop(node);
    case Syntax::either: return either(node);
    case Syntax::accept:
    case Syntax::reject: return verdict(node);
    default: throw InternalFault("the parser gave a statement of an unknown kind");
  }
}

Place Resolver::assigned_place(const Node& node) {
  if (node.kind != Syntax::field) return assigned_whole(node);
  Place place = assigned_whole(node[0]);
  const Expr field = expression(node);
  for (const Expr* part = &field; part->op == Expr::Op::field; part = &part->args.front()) {
    check_present(part->args.front());
    place.path.insert(place.path.begin(), part->index);
  }
  place.location = node.location;
  return place;
}

Place Resolver::assigned_whole(const Node& node) {
  const Node& name = head(node);
  if (frame_.checked != nullptr) {
    fail(node.location, fmt::format("a 'check' assigns nothing, so it cannot change '{}'", name.text),
         "keep the safeguard's variables up to date in an 'on' handler");
  }
  if (const Binding* binding = find_local(name.text)) {
    if (!binding->has_type) throw Abandoned{};
    if (binding->role == Binding::Role::let || binding->role == Binding::Role::bound) {
      fail(name.location, fmt::format("'{}' is not a variable, so it cannot be assigned", name.text),
           "the name in a 'let' or a 'for' keeps its value");
    }
    if (binding->role == Binding::Role::parameter) {
      fail(name.location, fmt::format("'{}' is a parameter, so it cannot be assigned", name.text));
    }
    if (!frame_.writes_results) {
      fail(name.location, fmt::format("'{}' is a result, which only the block of its operation can assign", name.text));
    }
    if (node.kind == Syntax::index)
      fail(node.location, fmt::format("'{}' is not a map, so it takes no key", name.text));
    return {true, binding->local.slot, {}, node.location};
  }

  if (name.text == "now" && names_.find(name.text) == nullptr)
    fail(name.location, "'now' cannot be assigned: only 'wait' takes time");
  Global& global = value_named(name);
  if (global.kind != Global::Kind::variable) {
    fail(name.location, fmt::format("'{}' is {}, so it cannot be assigned", name.text, frontend::describe(global)));
  }
  const Use variable{Use::Kind::variable, std::string(name.text), global.owner, global.component};
  if (const auto refusal = refuse_write(frame_.site, variable)) fail(name.location, refusal->message, refusal->hint);
  require(global, name.location);
  return {false, global.index, keys(node, model_.variables[global.index]), node.location};
}

Statement Resolver::assignment(const Node& node) {
  const bool chooses = node[2].kind == Syntax::any;
  Statement statement{chooses ? Statement::Kind::choose : Statement::Kind::assign, node.location};
  const bool has_place = attempt([&] { statement.place = assigned_place(node[0]); });
  if (!chooses) statement.value = expression(node[2]);
  if (!has_place) throw Abandoned{};
  const Place& place = statement.place;
  const Type type = type_of(model_, place, locals_of(frame_.locals));
  model_.string_uses.are_chosen |= chooses && type.holds(&Type::is_string);
  if (!place.is_result) {
    // Filling a map also changes the entries of strings that no run has had, which `writes` must see.
    const Variable& variable = model_.variables[place.index];
    const auto open_keys = std::span(variable.keys).subspan(place.keys.size());
    if (variable.owner == Owner::world &&
        std::ranges::any_of(open_keys, [](const Type& key) { return key.holds(&Type::is_string); }))
      model_.string_uses.fresh = std::max(model_.string_uses.fresh, 1);
  }
  if (const Node* guard = node.find(Syntax::guard)) {
    need_fresh_strings(std::vector{Local{"", type}}, guard->location);
    if (!place.is_result && place.keys.size() < model_.variables[place.index].keys.size()) {
      fail(place.location, "'any when' chooses one value, so it needs every key of the map",
           "put it in a 'for' to choose each entry");
    }
    if (const Node* prime = first_prime(*guard); prime != nullptr && prime->text == node.text) {
      fail(prime->location,
           fmt::format("in 'any when', '{}' is already the new value, so it takes no prime", node.text),
           fmt::format("keep the old one first: 'let old = {0}', and then '{0} = any when {0} >= old'",
                       node[0].location.text()));
    }
    forget_assigned(node);
    const Nested nested(frame_);
    statement.value = assumed((*guard)[0]);
    statement.has_condition = true;
  }
  if (chooses) return statement;

  const auto check_stored = [&](const Type& room, std::string_view how) {
    const Expr& value = statement.value;
    if (!comparable(value.type, room))
      fail(node[2].location, fmt::format("cannot {} {} to {}, which holds {}", how, describe(value.type),
                                         quote(place.location), describe(type)));
    // For a symbol or an id, a stray none is a fault of the step.
    if (!(room.is_set() ? room.element() : room).is_nominal() || type.is_list())
      check_none_fits(value, room, fmt::format("{} holds {}", quote(place.location), describe(type)));
  };
  if (node[1].text == "=") {
    check_stored(type, "assign");
    return statement;
  }
  if (type.is_list() && node[1].text == "+=") {
    check_stored(type.element(), "add");
    statement.value = make_operation(Expr::Op::list_literal, operands(std::move(statement.value)), node[2].location);
  }
  statement.value = add_or_subtract(expression(node[0]), node[1].text == "+=", {&statement.value, 1}, node.location);
  if (type.is_set()) check_stored(type, "add");
  return statement;
}

Statement Resolver::let(const Node& node) {
  Statement statement{Statement::Kind::let, node.location};
  const bool sound = attempt([&] { statement.value = expression(node[1]); });
  statement.local = declare_local(node[0], sound ? statement.value.type : std::optional<Type>(), Binding::Role::let);
  if (sound) frame_.narrowing.bind(node[0].text, statement.value);
  return statement;
}

Statement Resolver::branch(const Node& node) {
  const auto chain =
      deeper(static_cast<int>(std::min(node.children.size() / 2, longest_plain_chain)) - 1, node.location);
  std::vector<Arm<Block>> arms;
  const Nested after_arms(frame_);
  for (std::size_t i = 0; i + 1 < node.children.size(); i += 2) {
    Arm<Block>& arm = arms.emplace_back();
    arm.location = i == 0 ? node.location : spanning(node[i].location, node.location);
    {
      const Nested nested(frame_);
      arm.condition = assumed(node[i]);
      arm.body = block(&node[i + 1]);
    }
    frame_.narrowing.assume_not(arm.condition);
  }
  const bool has_else = node.children.size() % 2 == 1;
  return std::move(make_branch(arms, block(has_else ? &node.last() : nullptr))[0]);
}

Statement Resolver::loop(const Node& node) {
  const Nested nested(frame_);
  Loop bound = declare_bound(node[0]);
  // A later round runs after the assignments of an earlier one.
  forget_assigned(node);
  Statement statement{.kind = Statement::Kind::loop,
                      .location = node.location,
                      .local = bound.variable,
                      .has_collection = bound.over.has_value()};
  if (bound.over) statement.value = std::move(*bound.over);
  statement.blocks.push_back(block(&node[1]));
  return statement;
}

Statement Resolver::either(const Node& node) {
  if (frame_.checked != nullptr) {
    diagnostics_.report(node.location, "a 'check' cannot choose with 'either'",
                        "its verdict follows from what it reads");
  }
  Statement statement{Statement::Kind::either, node.location};
  for (const Node& choice : node.children) statement.blocks.push_back(block(&choice));
  return statement;
}

Statement Resolver::verdict(const Node& node) {
  if (frame_.checked == nullptr) {
    fail(node.location, fmt::format("'{}' can only be used in a 'check' block of the safeguard", node.text));
  }
  if (node.kind == Syntax::accept) return {Statement::Kind::accept, node.location};
  return {.kind = Statement::Kind::reject, .location = node.location, .reason = reason(node[0])};
}

}  // namespace orcheck::frontend
