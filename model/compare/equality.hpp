#pragma once

#include <algorithm>

#include "model/compare/behaviour.hpp"

// Whether two parts of one model are built alike. Places and the names of locals make no difference.

namespace orcheck::inline model {

/// Whether each value of `part` is one of `whole`.
bool includes(const Type& whole, const Type& part);
inline bool same(const Type& a, const Type& b) { return includes(a, b) && includes(b, a); }

bool same(const Local& a, const Local& b);
bool same(const Loop& a, const Loop& b);
bool same(const Expr& a, const Expr& b);
bool same(const Test& a, const Test& b);
bool same(const Match& a, const Match& b);
bool same(const Ref& a, const Ref& b);
bool same(const Place& a, const Place& b);
/// Of the reason for a `reject`, only the kind counts.
bool same(const Statement& a, const Statement& b);
bool same(const Handler& a, const Handler& b);
bool same(const Behaviour& a, const Behaviour& b);
bool same(const Clause& a, const Clause& b);
bool same(const Saying& a, const Saying& b);
bool same(const Definition& a, const Definition& b);
bool same(const Claim& a, const Claim& b);
bool same(const Authority& a, const Authority& b);
/// As they are declared, in whichever model.
bool same(const Variable& a, const Variable& b);

template <class Part>
bool same(const std::vector<Part>& a, const std::vector<Part>& b) {
  return std::ranges::equal(a, b, [](const Part& left, const Part& right) { return same(left, right); });
}

template <class Part>
bool same(const std::optional<Part>& a, const std::optional<Part>& b) {
  return a && b ? same(*a, *b) : !a && !b;
}

/// -1 if there is none.
template <class Named>
int position_of(const std::vector<Named>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  return found == all.end() ? -1 : static_cast<int>(found - all.begin());
}

}  // namespace orcheck::inline model
