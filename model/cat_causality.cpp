#include "model/cat_causality.hpp"

#include <algorithm>
#include <utility>

namespace orcheck::inline model {
namespace {

Causality of_node(const CatNode& node, const std::vector<Causality>& known) {
  using Op = CatNode::Op;
  const auto blocked = [&](const char* why) { return Causality{true, true, why, node.location}; };
  if (node.op == Op::recursive) return blocked("it uses `let rec`");
  for (const int arg : node.args) {
    if (!known[arg].obstacle.empty()) return known[arg];
  }
  const Causality first = node.args.empty() ? Causality{} : known[node.args.front()];
  const Causality last = node.args.empty() ? Causality{} : known[node.args.back()];
  Causality either{first.may_go_forward || last.may_go_forward, first.may_go_back || last.may_go_back};
  const bool goes_both_ways = either.may_go_forward && either.may_go_back;
  const auto stays = [](const Causality& relation) { return !relation.may_go_forward && !relation.may_go_back; };
  switch (node.op) {
    case Op::nothing:
    case Op::all_events:
    case Op::matching:
    case Op::identity:
    case Op::recursive: break;
    case Op::earlier: return {true, false};
    case Op::pairs:
    case Op::product:
    case Op::complement: return {node.is_relation, node.is_relation};
    case Op::unite: return either;
    case Op::intersect: return {first.may_go_forward && last.may_go_forward, first.may_go_back && last.may_go_back};
    case Op::subtract: return {first.may_go_forward, first.may_go_back};
    case Op::inverse: return {first.may_go_back, first.may_go_forward};
    case Op::sequence:
      return goes_both_ways && !stays(first) && !stays(last) ? blocked("a `;` may pass through a later event") : either;
    case Op::closure: return goes_both_ways ? blocked("a `+` or `*` may pass through a later event") : either;
    case Op::domain: return first.may_go_forward ? blocked("a `domain` looks ahead to later events") : Causality{};
    case Op::range: return first.may_go_back ? blocked("a `range` looks ahead to later events") : Causality{};
  }
  return {};
}

}  // namespace

std::vector<Causality> causality_of(const Cat& cat) {
  std::vector<Causality> known;
  known.reserve(cat.nodes.size());
  for (const CatNode& node : cat.nodes) known.push_back(of_node(node, known));
  return known;
}

Causality causality_of(const CatCheck& check, const std::vector<Causality>& nodes) {
  const Causality& relation = nodes[check.node];
  if (relation.obstacle.empty() && check.test == CatCheck::Test::acyclic && relation.may_go_forward &&
      relation.may_go_back)
    return {true, true, "a cycle of `acyclic` may pass through a later event", check.location};
  return relation;
}

bool are_causal(const Cat& cat) {
  const std::vector<Causality> nodes = causality_of(cat);
  return std::ranges::all_of(cat.checks,
                             [&](const CatCheck& check) { return causality_of(check, nodes).obstacle.empty(); });
}

std::vector<bool> may_gain_earlier_members(const Cat& cat) {
  using Op = CatNode::Op;
  std::vector<bool> gains(cat.nodes.size());
  std::vector<bool> loses(cat.nodes.size());
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (std::size_t index = 0; index < cat.nodes.size(); ++index) {
      const CatNode& node = cat.nodes[index];
      // These may pass through the later event.
      bool may_gain =
          node.op == Op::sequence || node.op == Op::closure || node.op == Op::domain || node.op == Op::range;
      bool may_lose = false;
      for (std::size_t position = 0; position < node.args.size(); ++position) {
        const bool is_negated = node.op == Op::complement || (node.op == Op::subtract && position == 1);
        may_gain = may_gain || (is_negated ? loses : gains)[node.args[position]];
        may_lose = may_lose || (is_negated ? gains : loses)[node.args[position]];
      }
      has_changed = has_changed || may_gain != gains[index] || may_lose != loses[index];
      gains[index] = may_gain;
      loses[index] = may_lose;
    }
  }
  return gains;
}

}  // namespace orcheck::inline model
