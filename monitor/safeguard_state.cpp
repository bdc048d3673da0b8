#include "monitor/safeguard_state.hpp"

#include <algorithm>

namespace orcheck::monitor {
namespace {

/// A run may have more ids than the model declares.
bool fits(const Type& type, const Value& value) {
  if (value.is_none()) return type.has_none();
  if (type.kind == Type::Kind::id || type.is_string()) return true;
  if (type.is_scalar()) return type.has_scalar(value.scalar);
  for (std::size_t index = 0; index < value.parts.size(); ++index) {
    if (!fits(type.parts[type.is_record() ? index : 0], value.parts[index])) return false;
  }
  return !type.is_list() || std::ssize(value.parts) <= type.range.hi;
}

}  // namespace

SafeguardState::SafeguardState(const Model& model) : model_(model) {
  for (int index = 0; index < std::ssize(model.variables); ++index) {
    const Variable& variable = model.variables[index];
    if (variable.owner != Owner::safeguard) continue;
    Node* node = &variables_[index];
    for (std::size_t level = 0; level < variable.keys.size(); ++level) node = &node->others.emplace_back();
    assign({.index = index}, {},
           variable.initial ? Partial(*variable.initial) : Partial(Unknown{Unknown::Cause::choice, index}), true);
  }
}

const SafeguardState::Node* SafeguardState::entry(int variable, const Partials& keys) const {
  const Node* node = &variables_.at(variable);
  for (const Partial& key : keys) {
    if (key.unknown && !node->entries.empty()) return nullptr;
    const auto found = node->entries.find(key.value);
    node = found == node->entries.end() ? node->others.data() : &found->second;
  }
  return node;
}

Partial SafeguardState::read(int variable, const Partials& keys) const {
  const Node* node = entry(variable, keys);
  if (node == nullptr) return Partial(first_unknown(keys));
  if (!model_.variables[variable].type.is_set()) return node->value;
  if (node->has_others.unknown) return Partial(node->has_others.unknown);
  Value set;
  for (const auto& [member, is_in] : node->members) {
    if (is_in.unknown) return Partial(is_in.unknown);
    if (is_in.value) set.parts.push_back(member);
  }
  return Partial(std::move(set));
}

Truth SafeguardState::has(int variable, const Partials& keys, const Partial& member) const {
  const Node* node = entry(variable, keys);
  if (node == nullptr) return Truth(first_unknown(keys));
  if (member.unknown) return node->members.empty() ? node->has_others : Truth(member.unknown);
  const auto found = node->members.find(member.value);
  return found == node->members.end() ? node->has_others : found->second;
}

void SafeguardState::change(Node& node, std::span<const Partial> keys, Truth happens, const Change& apply) {
  if (node.others.empty()) return apply(node, happens);
  const std::span<const Partial> rest = keys.subspan(keys.empty() ? 0 : 1);
  if (!keys.empty() && !keys.front().unknown)
    return change(node.entries.try_emplace(keys.front().value, node.others.front()).first->second, rest, happens,
                  apply);
  if (!keys.empty()) happens = happens & Truth(keys.front().unknown);
  for (auto& [key, inner] : node.entries) change(inner, rest, happens, apply);
  change(node.others.front(), rest, happens, apply);
}

void SafeguardState::overwrite(Truth& truth, Truth with, Truth happens) {
  if (happens.is_true()) {
    truth = with;
  } else if (!truth.unknown && (with.unknown || with.value != truth.value)) {
    truth = happens;
    has_lost_ = true;
  }
}

void SafeguardState::assign_set(Node& set, const Partial& value, Truth happens) {
  if (happens.is_true()) set.members.clear();
  for (const Value& member : value.value.parts) set.members.try_emplace(member, set.has_others);
  for (auto& [member, is_in] : set.members)
    overwrite(is_in,
              value.unknown ? Truth(value.unknown) : Truth(std::ranges::binary_search(value.value.parts, member)),
              happens);
  overwrite(set.has_others, value.unknown ? Truth(value.unknown) : Truth(false), happens);
}

void SafeguardState::assign(const Place& place, const Partials& keys, const Partial& value, Truth happens) {
  const Type& whole = model_.variables[place.index].type;
  const Unknown fault{Unknown::Cause::fault, place.index};
  const Partial stored = value.unknown || fits(part_type(whole, place.path), value.value) ? value : Partial(fault);
  // Entries that are all overwritten need not be kept apart, or gone through again.
  if (keys.empty() && place.path.empty() && happens.is_true()) {
    for (Node* node = &variables_.at(place.index); !node->others.empty(); node = node->others.data())
      node->entries.clear();
  }
  change(variables_.at(place.index), keys, happens, [&](Node& node, Truth does) {
    if (whole.is_set()) return assign_set(node, stored, does);
    Partial next = stored;
    if (!place.path.empty()) {
      next = node.value;
      Value* const part = next.unknown ? nullptr : place_at(next.value, place.path);
      if (part != nullptr && !stored.unknown) {
        *part = stored.value;
      } else if (!next.unknown) {
        next = Partial(stored.unknown ? stored.unknown : does.unknown);
      }
    }
    if (does.is_true()) {
      node.value = std::move(next);
    } else if (node.value.unknown ? node.value.bounds != Interval::everything()
                                  : next.unknown || next.value != node.value.value) {
      node.value = Partial(does.unknown);
      has_lost_ = true;
    }
  });
}

void SafeguardState::set_member(int variable, const Partials& keys, const Partial& member, bool is_in, Truth happens) {
  if (is_in && !member.unknown && !fits(model_.variables[variable].type.element(), member.value))
    return assign({.index = variable}, keys, Partial(Unknown{Unknown::Cause::fault, variable}), happens);
  change(variables_.at(variable), keys, happens, [&](Node& set, Truth does) {
    if (!member.unknown) {
      const auto found = set.members.try_emplace(member.value, set.has_others).first;
      overwrite(found->second, is_in, does);
      if (found->second.is_false() && set.has_others.is_false()) set.members.erase(found);
      return;
    }
    for (auto& entry : set.members) overwrite(entry.second, is_in, does & Truth(member.unknown));
    overwrite(set.has_others, is_in, does & Truth(member.unknown));
  });
}

}  // namespace orcheck::monitor
