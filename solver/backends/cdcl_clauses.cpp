// How `Cdcl` keeps its clauses: for good, for one query, or while they earn their place by their glue (Audemard and
// Simon, 2009).
#include <algorithm>
#include <utility>

#include "solver/backends/cdcl.hpp"

namespace orcheck::inline solver {

Cdcl::Clause Cdcl::store(std::span<const Term> literals, std::uint32_t glue) {
  const auto clause = static_cast<Clause>(arena_.size());
  arena_.push_back({static_cast<std::uint32_t>(literals.size())});
  arena_.push_back({glue});
  arena_.insert(arena_.end(), literals.begin(), literals.end());
  watch(clause);
  return clause;
}

void Cdcl::watch(Clause clause) {
  const std::span<Term> own = literals(clause);
  const Clause is_binary = own.size() == 2 ? 1 : 0;
  watches_[own[0].code].push_back({own[1], clause, is_binary});
  watches_[own[1].code].push_back({own[0], clause, is_binary});
}

void Cdcl::add_clause(std::span<const Term> literals) {
  drop_constraint();
  learnt_.clear();
  for (const Term literal : literals) {
    if (is_true(literal)) return;
    if (!is_true(!literal)) learnt_.push_back(literal);
  }
  std::ranges::sort(learnt_);
  learnt_.erase(std::unique(learnt_.begin(), learnt_.end()), learnt_.end());
  ticks_ += 10;
  if (learnt_.size() > 1) {
    store(learnt_, 0);
    ++clauses_;
    return;
  }
  if (!learnt_.empty()) assign(learnt_[0], no_clause);
  is_inconsistent_ = is_inconsistent_ || learnt_.empty() || propagate() != no_clause;
}

/// At level 0. Drops what is satisfied for good and, if there are too many, the worse half of the learnt clauses.
void Cdcl::collect_garbage() {
  std::vector<std::pair<std::uint32_t, Clause>> ranked;
  for (Clause clause = 0; clause < arena_.size(); clause += 2 + arena_[clause].code) {
    if (glue(clause) > 2 && glue(clause) != no_clause) ranked.emplace_back(glue(clause), ~clause);
  }
  if (learnt_count_ > learnt_limit_) {
    std::ranges::sort(ranked);
    for (std::size_t index = ranked.size() / 2; index < ranked.size(); ++index) glue(~ranked[index].second) = no_clause;
    learnt_limit_ += 300;
  }
  for (std::vector<Watch>& list : watches_) list.clear();
  std::vector<Term> old = std::exchange(arena_, {});
  ticks_ += std::ssize(old) + std::ssize(watches_);
  temporary_.clear();
  clauses_ = garbage_ = learnt_count_ = 0;
  for (std::size_t clause = 0; clause < old.size(); clause += 2 + old[clause].code) {
    const std::uint32_t own_glue = old[clause + 1].code;
    const std::span<Term> own(&old[clause + 2], old[clause].code);
    if (own_glue == no_clause || std::ranges::any_of(own, [this](Term literal) { return is_true(literal); })) continue;
    const auto end = std::remove_if(own.begin(), own.end(), [this](Term literal) { return is_true(!literal); });
    const Clause moved = store({own.begin(), end}, own_glue);
    if (std::find(own.begin(), end, !constrained) != end) temporary_.push_back(moved);
    ++(own_glue > 2 ? learnt_count_ : clauses_);
  }
}

/// Says whether it can still hold.
bool Cdcl::add_constraint(std::span<const Term> constraint) {
  learnt_.clear();
  for (const Term literal : constraint) {
    if (is_true(literal)) return true;
    if (!is_true(!literal)) learnt_.push_back(literal);
  }
  if (learnt_.empty()) return constraint.empty();
  std::ranges::sort(learnt_);
  learnt_.erase(std::unique(learnt_.begin(), learnt_.end()), learnt_.end());
  learnt_.push_back(!constrained);
  temporary_.push_back(store(learnt_, 0));
  return true;
}

void Cdcl::drop_constraint() {
  ++query_;
  for (const std::uint32_t variable : heap_) variables_[variable].heap_position = -1;
  heap_.clear();
  backtrack(0);
  seen_.clear();
  for (const Clause clause : temporary_) {
    glue(clause) = no_clause;
    seen_.insert(seen_.end(), {literals(clause)[0].code, literals(clause)[1].code});
  }
  std::ranges::sort(seen_);
  seen_.erase(std::unique(seen_.begin(), seen_.end()), seen_.end());
  for (const std::uint32_t watched : seen_)
    std::erase_if(watches_[watched], [this](const Watch& entry) { return glue(entry.clause) == no_clause; });
  garbage_ += temporary_.size();
  temporary_.clear();
  // It occurs only negated, so nothing followed from its being false.
  if (is_true(!constrained)) {
    values_[constrained.code] = values_[(!constrained).code] = 0;
    const auto place = std::ranges::find(trail_, !constrained);
    propagated_ -= static_cast<std::size_t>(place - trail_.begin()) < propagated_ ? 1 : 0;
    trail_.erase(place);
  }
}

}  // namespace orcheck::inline solver
