// The store, and its Boolean constructors.
#include "solver/terms.hpp"

#include <algorithm>
#include <bit>

namespace orcheck::inline solver {
namespace {

using Op = Node::Op;

std::size_t hash_of(const Node& node) {
  auto hash = static_cast<std::uint64_t>(node.op);
  const auto mix = [&hash](std::uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 29U;
  };
  mix(node.value.hash());
  for (const Term arg : node.args) mix(arg.code);
  for (const Int number : node.numbers) mix(number.hash());
  return hash;
}

bool same_operation(const Node& a, const Node& b) {
  return a.op == b.op && a.sort == b.sort && a.value == b.value && a.args == b.args && a.numbers == b.numbers;
}

}  // namespace

Terms::Terms() : table_(256) { append({.op = Op::constant, .is_bool = true, .value = 1}); }

Term Terms::append(Node node) {
  if (size_ % page_size == 0) pages_.emplace_back(page_size);
  pages_.back()[size_ % page_size] = std::move(node);
  return {size_++ * 2};
}

Term Terms::intern(Node node) {
  const auto place_of = [this](const Node& wanted) -> std::uint32_t& {
    const std::size_t mask = table_.size() - 1;
    std::size_t slot = hash_of(wanted) & mask;
    while (table_[slot] != 0 && !same_operation((*this)[{table_[slot] * 2}], wanted)) slot = (slot + 1) & mask;
    return table_[slot];
  };
  if (size() * 2 > table_.size()) {
    table_.assign(std::bit_ceil(size() * 6), 0);
    for (std::uint32_t index = 1; index < size(); ++index) {
      if (const Node& old = (*this)[{index * 2}]; old.op != Op::variable) place_of(old) = index;
    }
  }
  std::uint32_t& place = place_of(node);
  if (place == 0) {
    for (const Term arg : node.args) node.free_depth = std::max(node.free_depth, (*this)[arg].free_depth);
    if ((node.op == Op::forall || node.op == Op::total) && node.free_depth > 0) --node.free_depth;
    place = append(std::move(node)).node();
  }
  return {place * 2};
}

Term Terms::number(Int value) { return intern({.op = Op::constant, .range = {value, value}, .value = value}); }

Term Terms::fresh_bool() { return append({.op = Op::variable, .is_bool = true}); }

Term Terms::fresh_int(Interval range) { return append({.op = Op::variable, .range = range}); }

Term Terms::fresh_like(Term term, std::vector<Int> argument_sorts) {
  const Node& node = (*this)[term];
  return append({.op = Op::variable,
                 .is_bool = node.is_bool,
                 .sort = node.sort,
                 .range = node.range,
                 .numbers = std::move(argument_sorts)});
}

Term Terms::and_of(Term a, Term b) {
  if (b < a) std::swap(a, b);
  if (a == true_term || a == b) return b;
  if (a == false_term || a == !b) return false_term;
  const Node& newer = (*this)[b];
  if (newer.op == Op::all) {
    if (std::ranges::binary_search(newer.args, !a)) return b.negated() ? a : false_term;
    if (!b.negated() && std::ranges::binary_search(newer.args, a)) return b;
  }
  return intern({.op = Op::all, .is_bool = true, .args = {a, b}});
}

Term Terms::all(std::span<const Term> parts) {
  Node node{.op = Op::all, .is_bool = true};
  for (const Term part : parts) {
    if (part == false_term) return false_term;
    if (part != true_term) node.args.push_back(part);
  }
  std::sort(node.args.begin(), node.args.end());
  node.args.erase(std::unique(node.args.begin(), node.args.end()), node.args.end());
  if (node.args.empty()) return true_term;
  if (node.args.size() <= 2) return and_of(node.args.front(), node.args.back());
  const auto opposite = [](Term a, Term b) { return a == !b; };
  if (std::adjacent_find(node.args.begin(), node.args.end(), opposite) != node.args.end()) return false_term;
  return intern(std::move(node));
}

Term Terms::any(std::span<const Term> parts) {
  boost::container::small_vector<Term, 8> negated;
  for (const Term part : parts) negated.push_back(!part);
  return !all(std::span<const Term>(negated.data(), negated.size()));
}

Term Terms::iff(Term a, Term b) {
  if (b < a) std::swap(a, b);
  if (a.node() == b.node()) return truth(a == b);
  if (a.positive() == true_term) return b.negated_if(a == false_term);
  const Term result = intern({.op = Op::iff, .is_bool = true, .args = {a.positive(), b.positive()}});
  return result.negated_if(a.negated() != b.negated());
}

Term Terms::boolean_ite(Term condition, Term then, Term otherwise) {
  if (then == true_term || then == condition) return or_of(condition, otherwise);
  if (then == false_term || then == !condition) return and_of(!condition, otherwise);
  if (otherwise == false_term || otherwise == condition) return and_of(condition, then);
  if (otherwise == true_term || otherwise == !condition) return implies(condition, then);
  if (then == !otherwise) return iff(condition, then);
  const bool flip = then.negated();
  return intern({.op = Op::ite, .is_bool = true, .args = {condition, then.positive(), otherwise.negated_if(flip)}})
      .negated_if(flip);
}

Term Terms::ite(Term condition, Term then, Term otherwise) {
  if (condition.negated()) return ite(!condition, otherwise, then);
  if (condition == true_term) return then;
  const auto under = [&](Term branch, int side) {
    const Node& node = (*this)[branch];
    return node.op == Op::ite && node.args[0] == condition ? node.args[side].negated_if(branch.negated()) : branch;
  };
  then = under(then, 1);
  otherwise = under(otherwise, 2);
  if (then == otherwise) return then;
  if (is_bool(then)) return boolean_ite(condition, then, otherwise);
  return intern({.op = Op::ite,
                 .sort = std::max((*this)[then].sort, (*this)[otherwise].sort),
                 .range = hull(range(then), range(otherwise)),
                 .args = {condition, then, otherwise}});
}

Term Terms::equal(Term a, Term b) { return is_bool(a) ? iff(a, b) : compare(Op::equal, a, b); }

Term Terms::rebuild(const Node& node, std::span<const Term> args) {
  switch (node.op) {
    case Op::constant: return node.is_bool ? true_term : number(node.value);
    case Op::variable: return append(node);
    case Op::apply: return apply(args[0], args.subspan(1));
    case Op::generic: return index(node.sort, static_cast<int>(node.value.small()));
    case Op::bound: return bound(node.sort, static_cast<int>(node.value.small()));
    case Op::forall:
    case Op::total: return binder(node.op, static_cast<int>(node.value.small()), args[0]);
    case Op::all: return all(args);
    case Op::iff:
    case Op::equal: return equal(args[0], args[1]);
    case Op::ite: return ite(args[0], args[1], args[2]);
    case Op::at_most: return at_most(args[0], args[1]);
    case Op::product: return multiply(args[0], args[1]);
    case Op::quotient: return quotient(args[0], node.value);
    case Op::remainder: return remainder(args[0], node.value);
    case Op::clamp: return clamp(args[0], {node.numbers[0], node.numbers[1]});
    case Op::sum: break;
  }
  Linear linear{.constant = node.value};
  for (std::size_t index = 0; index < args.size(); ++index) accumulate(linear, args[index], node.numbers[index]);
  return from_linear(std::move(linear));
}

}  // namespace orcheck::inline solver
