#include "model/compare/cat_likeness.hpp"

#include <set>

namespace orcheck::inline model {
namespace {

/// A second name for a node is a union of it with itself.
int without_names(const Cat& cat, int number) {
  const CatNode& node = cat.nodes[number];
  return node.op == CatNode::Op::unite && node.args[0] == node.args[1] ? without_names(cat, node.args[0]) : number;
}

bool has_like_pairs(Translation& translation, const CatNode& before, const CatNode& now) {
  std::map<std::pair<int, int>, const Expr*> conditions;
  for (const auto& [first, second, holds] : now.pairs) conditions[{first, second}] = &holds;
  return before.pairs.size() == now.pairs.size() && std::ranges::all_of(before.pairs, [&](const EventPairs& pairs) {
           const auto twin = conditions.find({translation.event(pairs.first), translation.event(pairs.second)});
           if (twin == conditions.end()) return false;
           std::vector<int> slots = translation.slots_of_event(pairs.first);
           const int offset = static_cast<int>(slots.size());
           for (const int slot : translation.slots_of_event(pairs.second)) slots.push_back(offset + slot);
           return translation.is_like(pairs.holds, *twin->second, slots);
         });
}

}  // namespace

bool is_like(Translation& translation, const CatCheck& before, const CatCheck& now) {
  const Cat& old_cat = translation.old_model().cat;
  const Cat& new_cat = translation.new_model().cat;
  std::set<std::pair<int, int>> met;
  for (std::vector<std::pair<int, int>> waiting{{before.node, now.node}}; !waiting.empty();) {
    const std::pair numbers(without_names(old_cat, waiting.back().first),
                            without_names(new_cat, waiting.back().second));
    waiting.pop_back();
    if (!met.insert(numbers).second) continue;
    const CatNode& a = old_cat.nodes[numbers.first];
    const CatNode& b = new_cat.nodes[numbers.second];
    if (a.op != b.op || a.is_relation != b.is_relation || !translation.is_like(a.pattern, b.pattern) ||
        !has_like_pairs(translation, a, b))
      return false;
    for (std::size_t index = 0; index < a.args.size(); ++index) waiting.emplace_back(a.args[index], b.args[index]);
  }
  return before.test == now.test && before.negated == now.negated;
}

}  // namespace orcheck::inline model
