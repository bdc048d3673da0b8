#pragma once

#include <functional>
#include <map>

#include "monitor/partial.hpp"

namespace orcheck::monitor {

/// The variables of a safeguard, for any number of ids and strings, as far as a log shows them. A change that only
/// perhaps `happens` leaves unknown what it would have changed.
class SafeguardState {
 public:
  explicit SafeguardState(const Model& model);

  Partial read(int variable, const Partials& keys) const;
  /// Of a variable whose entries are sets.
  Truth has(int variable, const Partials& keys, const Partial& member) const;

  /// With too few keys, it is about every entry that they leave open.
  void assign(const Place& place, const Partials& keys, const Partial& value, Truth happens);
  void set_member(int variable, const Partials& keys, const Partial& member, bool is_in, Truth happens);

  /// Whether something has become unknown since this was last asked.
  bool take_loss() { return std::exchange(has_lost_, false); }
  void note_loss() { has_lost_ = true; }

 private:
  /// A map, a set or another value.
  struct Node {
    std::map<Value, Node> entries;
    std::vector<Node> others;  ///< Of a map, the one entry that stands for those that are not listed.
    std::map<Value, Truth> members;
    Truth has_others = false;
    Partial value;
  };
  using Change = std::function<void(Node&, Truth happens)>;

  const Node* entry(int variable, const Partials& keys) const;
  void change(Node& node, std::span<const Partial> keys, Truth happens, const Change& apply);
  void overwrite(Truth& truth, Truth with, Truth happens);
  void assign_set(Node& set, const Partial& value, Truth happens);

  const Model& model_;
  std::map<int, Node> variables_;
  bool has_lost_ = false;
};

}  // namespace orcheck::monitor
