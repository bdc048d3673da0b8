#pragma once

#include <span>

#include "monitor/table.hpp"
#include "monitor/variables.hpp"

namespace orcheck::monitor {

/// A row for each entry of a variable, and for each member of a set. At every level of a map, the entry under a blank
/// key stands for those that have no rows.
class SafeguardState final : public Variables {
 public:
  SafeguardState(const Model& model, Storage& storage, const std::vector<Int>& id_counts)
      : model_(model), id_counts_(id_counts), cells_(storage) {}

  /// Once for a run, before its first step.
  void start();
  Partial read(int variable, const Partials& keys) const override;
  bool write(const Write& change) override;

 private:
  struct Cell {
    Partial value;
    Value member;  ///< Of a set.
  };
  /// The entries whose keys start with `prefix`, and have so many `levels` more.
  struct Node {
    int variable = 0;
    std::string prefix;
    std::size_t levels = 0;

    Node at(const std::string& key) const { return {variable, prefix + key, levels - 1}; }
    Node others() const { return at(blank_key()); }
    std::string default_key() const { return levels == 0 ? prefix : others().default_key(); }
  };

  Node root(int variable) const;
  Partial default_of(const Node& node) const;
  std::vector<Node> entries_of(const Node& node) const;
  Partial read_set(const Node& set) const;
  Node own_entry(const Node& node, const Value& key);
  bool write(const Node& node, std::span<const Partial> keys, const Write& change, Truth happens);
  bool write_set(const Node& set, const Write& change, Truth happens);
  bool write_cell(const std::string& key, Cell cell, const Write& change, Truth happens);
  void drop_if_default(const Node& node, const Node& entry);

  const Model& model_;
  const std::vector<Int>& id_counts_;
  Table<Cell> cells_;
};

}  // namespace orcheck::monitor
