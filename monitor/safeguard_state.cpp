#include "monitor/safeguard_state.hpp"

#include <algorithm>

namespace orcheck::monitor {

void SafeguardState::start() {
  for (int index = 0; index < std::ssize(model_.variables); ++index) {
    const Variable& variable = model_.variables[index];
    if (variable.owner == Owner::safeguard && variable.type.is_set() && variable.initial)
      write({.variable = index, .value = Partial(*variable.initial)});
  }
}

SafeguardState::Node SafeguardState::root(int variable) const {
  const Variable& declared = model_.variables[variable];
  return {variable, number_key(variable), declared.keys.size() + (declared.type.is_set() ? 1 : 0)};
}

/// A variable that was never written has no rows.
Partial SafeguardState::default_of(const Node& node) const {
  if (std::optional<Cell> cell = cells_.find(node.default_key())) return std::move(cell->value);
  const Variable& variable = model_.variables[node.variable];
  if (!variable.initial) return Partial(Unknown{Unknown::Cause::choice, node.variable});
  return Partial(variable.type.is_set() ? Value() : *variable.initial);
}

std::vector<SafeguardState::Node> SafeguardState::entries_of(const Node& node) const {
  std::vector<Node> entries;
  const std::string lowest = end_of(node.others().prefix);
  while (const auto row = cells_.last(lowest, entries.empty() ? end_of(node.prefix) : entries.back().prefix)) {
    const std::string rest = row->first.substr(node.prefix.size());
    entries.push_back(node.at(rest.substr(0, value_key_size(rest))));
  }
  return entries;
}

Partial SafeguardState::read(int variable, const Partials& keys) const {
  Node node = root(variable);
  for (const Partial& key : keys) {
    if (key.unknown && cells_.last(end_of(node.others().prefix), end_of(node.prefix))) return Partial(key.unknown);
    const Node entry = node.at(value_key(key.value));
    node = !key.unknown && cells_.find(entry.default_key()) ? entry : node.others();
  }
  return node.levels == 0 ? default_of(node) : read_set(node);
}

Partial SafeguardState::read_set(const Node& set) const {
  const Partial has_others = default_of(set);
  Unknown unknown = has_others.unknown;
  std::vector<Value> members;
  if (has_others.truth().is_true()) {
    const int id_type = model_.variables[set.variable].type.element().id_type;
    if (model_.id_types[id_type].was_open) unknown = {Unknown::Cause::other_ids, id_type};
    for (Int id = 0; id < id_counts_[id_type] && !unknown; id += 1) {
      if (!cells_.find(set.at(value_key({id})).prefix)) members.push_back({id});
    }
  }
  cells_.go_back(set.prefix, [&](const std::string& /*key*/, const Cell& cell) {
    if (!unknown) unknown = cell.value.unknown;
    if (cell.value.truth().is_true()) members.push_back(cell.member);
    return !unknown;
  });
  return unknown ? Partial(unknown) : Partial(set_value(std::move(members)));
}

/// The entry, with rows of its own.
SafeguardState::Node SafeguardState::own_entry(const Node& node, const Value& key) {
  Node entry = node.at(value_key(key));
  if (cells_.find(entry.default_key())) return entry;
  const std::string others = node.others().prefix;
  cells_.go_back(others, [&](const std::string& row, const Cell& cell) {
    cells_.set(entry.prefix + row.substr(others.size()), cell);
    return true;
  });
  cells_.set(entry.default_key(), Cell{default_of(node), entry.levels == 0 ? key : Value()});
  return entry;
}

void SafeguardState::drop_if_default(const Node& node, const Node& entry) {
  if (entry.levels == 0 && default_of(entry) == default_of(node)) cells_.set(entry.prefix, std::nullopt);
}

bool SafeguardState::write(const Write& change) {
  const Node node = root(change.variable);
  const Variable& variable = model_.variables[change.variable];
  const int id_type =
      change.keys.empty() ? -1 : (variable.keys.empty() ? variable.type.element() : variable.keys.front()).id_type;
  if (id_type < 0 || change.keys.front() != Partial(generic_id))
    return write(node, change.keys, change, change.happens);
  for (Int id = 0; id < id_counts_[id_type]; id += 1) own_entry(node, Value{id});
  return write(node.others(), std::span(change.keys).subspan(1), change, change.happens);
}

bool SafeguardState::write(const Node& node, std::span<const Partial> keys, const Write& change, Truth happens) {
  if (node.levels == 0)
    return write_cell(node.prefix, cells_.find(node.prefix).value_or(Cell{default_of(node)}), change, happens);
  const std::span<const Partial> rest = keys.subspan(keys.empty() ? 0 : 1);
  if (!keys.empty() && !keys.front().unknown) {
    const Node entry = own_entry(node, keys.front().value);
    const bool loses = write(entry, rest, change, happens);
    drop_if_default(node, entry);
    return loses;
  }
  if (!keys.empty()) {
    happens = happens & Truth(keys.front().unknown);
  } else if (happens.is_true() && change.path.empty()) {
    // Entries that are all overwritten need not be kept apart, or gone through again.
    cells_.go_back(node.prefix, [&](const std::string& key, const Cell& /*cell*/) {
      cells_.set(key, std::nullopt);
      return true;
    });
  }
  if (keys.empty() && node.levels == 1 && model_.variables[node.variable].type.is_set())
    return write_set(node, change, happens);
  bool loses = write(node.others(), rest, change, happens);
  for (const Node& entry : entries_of(node)) loses |= write(entry, rest, change, happens);
  return loses;
}

bool SafeguardState::write_set(const Node& set, const Write& change, Truth happens) {
  const std::vector<Value>& members = change.value.value.parts;
  for (const Value& member : members) own_entry(set, member);
  Write of_member{.variable = change.variable, .may_repeat = change.may_repeat};
  const auto write_member = [&](const std::string& key, Cell cell, bool is_in) {
    of_member.value = Partial(change.value.unknown ? Truth(change.value.unknown) : Truth(is_in));
    return write_cell(key, std::move(cell), of_member, happens);
  };
  bool loses = write_member(set.default_key(), {default_of(set)}, false);
  for (const Node& entry : entries_of(set)) {
    const Cell cell = cells_.find(entry.prefix).value();
    loses |= write_member(entry.prefix, cell, std::ranges::binary_search(members, cell.member));
  }
  return loses;
}

bool SafeguardState::write_cell(const std::string& key, Cell cell, const Write& change, Truth happens) {
  const Partial old = cell.value;
  Partial next = change.value;
  if (!change.path.empty()) {
    next = old;
    Value* const part = next.unknown ? nullptr : place_at(next.value, change.path);
    if (part != nullptr && !change.value.unknown) {
      *part = change.value.value;
    } else if (!next.unknown) {
      next = Partial(change.value.unknown ? change.value.unknown : happens.unknown);
    }
  }
  if (!happens.is_true()) {
    const Type& type = model_.variables[change.variable].type;
    next = either_of(type.is_set() ? Type() : type, old, next, old.unknown ? old.unknown : happens.unknown);
    if (next.unknown ? old.unknown && next.bounds == old.bounds : !old.unknown) return false;
    if (change.may_repeat) next = Partial(next.unknown);
  }
  cell.value = std::move(next);
  cells_.set(key, std::move(cell));
  return !happens.is_true();
}

}  // namespace orcheck::monitor
