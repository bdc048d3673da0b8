// The search follows MiniSat (Eén and Sörensson, 2003). The header says why a model of a part of the clauses is enough.

#include "solver/backends/cdcl.hpp"

#include <algorithm>
#include <bit>

namespace orcheck::inline solver {
namespace {

constexpr int restart_unit = 100;
constexpr int deepest_minimisation = 30;

/// Luby's sequence, from 1: 1 1 2 1 1 2 4 ...
std::uint32_t luby(std::uint32_t index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return (index + 1) / 2;
}

}  // namespace

Cdcl::Cdcl() {
  reserve(1);
  stamps_[constrained.node()] = kept_for_good;
}

void Cdcl::reserve(std::size_t variables) {
  if (variables <= variables_.size()) return;
  watches_.resize(2 * variables);
  values_.resize(2 * variables);
  variables_.resize(variables);
  dependencies_.resize(variables);
  stamps_.resize(variables);
  bumped_in_.resize(variables);
}

void Cdcl::depend(Term variable, Term other) {
  dependencies_[variable.node()].push_back(other.node());
  if (stamps_[variable.node()] == kept_for_good) keep(other);
  domain_is_stale_ = domain_is_stale_ || (in_domain(variable) && !in_domain(other));
}

void Cdcl::keep(Term variable) {
  if (stamps_[variable.node()] == kept_for_good) return;
  extend_domain(variable, kept_for_good, kept_free_);
  domain_is_stale_ = true;
}

void Cdcl::extend_domain(Term root, std::uint32_t stamp, std::vector<std::uint32_t>& free_variables) {
  if (stamps_[root.node()] >= stamp) return;
  stamps_[root.node()] = stamp;
  seen_.assign(1, root.node());
  for (std::size_t next = 0; next < seen_.size(); ++next) {
    if (!variables_[seen_[next]].is_defined) free_variables.push_back(seen_[next]);
    for (const std::uint32_t other : dependencies_[seen_[next]]) {
      if (stamps_[other] >= stamp) continue;
      stamps_[other] = stamp;
      seen_.push_back(other);
    }
  }
  ticks_ += 2 * std::ssize(seen_);
}

/// Generalisation asks about ever fewer literals, for which the last domain will do.
void Cdcl::choose_domain(std::span<const Term> assumptions, std::span<const Term> constraint) {
  const auto is_inside = [this](Term literal) { return in_domain(literal); };
  if (!domain_is_stale_ && std::ranges::all_of(assumptions, is_inside) && std::ranges::all_of(constraint, is_inside))
    return;
  domain_is_stale_ = false;
  ++stamp_;
  free_.clear();
  for (const Term literal : constraint) extend_domain(literal, stamp_, free_);
  for (auto literal = assumptions.rbegin(); literal != assumptions.rend(); ++literal)
    extend_domain(*literal, stamp_, free_);
  free_.insert(free_.end(), kept_free_.begin(), kept_free_.end());
}

void Cdcl::assign(Term literal, Clause reason) {
  values_[literal.code] = 1;
  values_[(!literal).code] = -1;
  Variable& variable = variables_[literal.node()];
  variable.reason = reason;
  variable.level = level();
  trail_.push_back(literal);
}

void Cdcl::backtrack(int to_level) {
  if (level() <= to_level) return;
  for (std::size_t index = decisions_[to_level]; index < trail_.size(); ++index) {
    const Term literal = trail_[index];
    values_[literal.code] = values_[(!literal).code] = 0;
    Variable& variable = variables_[literal.node()];
    variable.phase = !literal.negated() && !variable.is_activation;
    if (bumped_in_[literal.node()] == query_) raise(literal.node());
  }
  trail_.resize(propagated_ = decisions_[to_level]);
  decisions_.resize(to_level);
  next_free_ = 0;
}

Cdcl::Clause Cdcl::propagate() {
  // What holds for good is propagated everywhere. Otherwise a literal outside the domain counts as true.
  const std::uint32_t stamp = level() == 0 ? 0 : stamp_;
  const auto is_satisfied = [&](Term literal) { return is_true(literal) || stamps_[literal.node()] < stamp; };
  Clause conflict = no_clause;
  while (propagated_ < trail_.size() && conflict == no_clause) {
    const Term falsified = !trail_[propagated_++];
    std::vector<Watch>& list = watches_[falsified.code];
    ticks_ += 4 + std::ssize(list);
    auto kept = list.begin();
    for (Watch current : list) {
      *kept++ = current;
      if (conflict != no_clause || is_satisfied(current.blocker)) continue;
      if (!current.is_binary) {
        ticks_ += 2;
        const std::span<Term> own = literals(current.clause);
        if (own[0] == falsified) std::swap(own[0], own[1]);
        kept[-1].blocker = current.blocker = own[0];
        if (is_satisfied(own[0])) continue;
        const auto other = std::find_if(own.begin() + 2, own.end(), [this](Term rest) { return !is_true(!rest); });
        if (other != own.end()) {
          std::swap(own[1], *other);
          watches_[own[1].code].push_back(current);
          --kept;
          continue;
        }
      }
      if (is_true(!current.blocker)) {
        conflict = current.clause;
      } else {
        assign(current.blocker, current.clause);
      }
    }
    list.erase(kept, list.end());
  }
  return conflict;
}

void Cdcl::raise(std::uint32_t variable) {
  int position = variables_[variable].heap_position;
  if (position < 0) {
    position = static_cast<int>(heap_.size());
    heap_.push_back(variable);
  }
  while (position > 0 && variables_[heap_[(position - 1) / 2]].activity < variables_[variable].activity) {
    heap_[position] = heap_[(position - 1) / 2];
    variables_[heap_[position]].heap_position = position;
    position = (position - 1) / 2;
  }
  heap_[position] = variable;
  variables_[variable].heap_position = position;
}

std::uint32_t Cdcl::pop_most_active() {
  const std::uint32_t top = heap_.front();
  const std::uint32_t last = heap_.back();
  heap_.pop_back();
  std::size_t position = 0;
  for (std::size_t child = 1; child < heap_.size(); position = child, child = 2 * child + 1) {
    if (child + 1 < heap_.size() && variables_[heap_[child + 1]].activity > variables_[heap_[child]].activity) ++child;
    if (variables_[heap_[child]].activity <= variables_[last].activity) break;
    heap_[position] = heap_[child];
    variables_[heap_[position]].heap_position = static_cast<int>(position);
  }
  if (!heap_.empty()) {
    heap_[position] = last;
    variables_[last].heap_position = static_cast<int>(position);
  }
  variables_[top].heap_position = -1;
  return top;
}

void Cdcl::bump(std::uint32_t variable) {
  if ((variables_[variable].activity += increment_) > 1e100) {
    for (Variable& each : variables_) each.activity *= 1e-100;
    increment_ *= 1e-100;
  }
  bumped_in_[variable] = query_;
  if (variables_[variable].heap_position >= 0) raise(variable);
}

std::optional<Term> Cdcl::next_decision() {
  const auto is_open = [this](std::uint32_t variable) { return values_[2 * variable] == 0; };
  const auto saved = [this](std::uint32_t variable) {
    return Term{2 * variable}.negated_if(!variables_[variable].phase);
  };
  while (!heap_.empty()) {
    if (const std::uint32_t variable = pop_most_active(); is_open(variable)) return saved(variable);
  }
  for (; next_free_ < free_.size(); ++next_free_) {
    if (is_open(free_[next_free_])) return saved(free_[next_free_]);
  }
  return std::nullopt;
}

bool Cdcl::is_redundant(Term literal, int depth) {
  const Clause reason = variables_[literal.node()].reason;
  if (reason == no_clause || depth > deepest_minimisation) return false;
  ticks_ += 4;
  for (const Term other : literals(reason)) {
    Variable& variable = variables_[other.node()];
    if (other.node() == literal.node() || variable.is_seen || variable.level == 0) continue;
    if (!is_redundant(other, depth + 1)) return false;
    variable.is_seen = true;
    seen_.push_back(other.node());
  }
  return true;
}

/// Learns the clause of the first unique implication point, and jumps back to where it propagates.
void Cdcl::learn(Clause conflict) {
  learnt_.assign(1, false_term);
  seen_.clear();
  std::size_t position = trail_.size();
  for (int open = 0;;) {
    for (const Term literal : literals(conflict)) {
      Variable& variable = variables_[literal.node()];
      if (variable.is_seen || variable.level == 0) continue;
      variable.is_seen = true;
      seen_.push_back(literal.node());
      bump(literal.node());
      if (variable.level == level()) {
        ++open;
      } else {
        learnt_.push_back(literal);
      }
    }
    while (!variables_[trail_[--position].node()].is_seen) {
    }
    if (--open == 0) break;
    conflict = variables_[trail_[position].node()].reason;
  }
  learnt_[0] = !trail_[position];
  learnt_.erase(std::remove_if(learnt_.begin() + 1, learnt_.end(), [this](Term part) { return is_redundant(part, 0); }),
                learnt_.end());
  for (const std::uint32_t variable : seen_) variables_[variable].is_seen = false;
  ticks_ += 8 * std::ssize(seen_);
  increment_ *= 1.05;

  const auto level_of = [this](Term literal) { return variables_[literal.node()].level; };
  std::ranges::sort(learnt_.begin() + 1, learnt_.end(), std::greater(), level_of);
  std::uint32_t levels = 1;
  for (std::size_t index = 1; index < learnt_.size(); ++index)
    levels += level_of(learnt_[index]) != level_of(learnt_[index - 1]) ? 1 : 0;
  backtrack(learnt_.size() == 1 ? 0 : level_of(learnt_[1]));
  const Clause clause = learnt_.size() == 1 ? no_clause : store(learnt_, levels);
  if (clause != no_clause && std::ranges::count(learnt_, !constrained) > 0) temporary_.push_back(clause);
  ++learnt_count_;
  assign(learnt_[0], clause);
}

void Cdcl::find_core(Term failed) {
  core_.assign(1, failed);
  if (variables_[failed.node()].level == 0) return;
  variables_[failed.node()].is_seen = true;
  for (std::size_t position = trail_.size(); position-- > decisions_[0];) {
    Variable& variable = variables_[trail_[position].node()];
    if (!variable.is_seen) continue;
    if (variable.reason == no_clause) {
      core_.push_back(trail_[position]);
    } else {
      for (const Term other : literals(variable.reason))
        variables_[other.node()].is_seen = variables_[other.node()].level > 0;
    }
    variable.is_seen = false;
  }
  std::ranges::sort(core_);
}

bool Cdcl::is_in_core(Term assumption) const { return std::ranges::binary_search(core_, assumption); }

std::optional<bool> Cdcl::search(std::span<const Term> assumptions, const std::function<bool()>& should_stop) {
  std::uint32_t restarts = 1;
  for (std::uint32_t conflicts = 0;;) {
    if (const Clause conflict = propagate(); conflict != no_clause) {
      is_inconsistent_ = level() == 0;
      if (is_inconsistent_) return false;
      learn(conflict);
      if (++conflicts % 16 == 0 && level() > 0 && should_stop()) return std::nullopt;
      if (conflicts < restart_unit * luby(restarts)) continue;
      conflicts = 0;
      ++restarts;
      backtrack(0);
      continue;
    }
    if (level() == 0 && (learnt_count_ > learnt_limit_ || garbage_ > 1000 + clauses_ / 2)) collect_garbage();
    std::optional<Term> decision;
    if (level() > std::ssize(assumptions)) {
      decision = next_decision();
      if (!decision) return true;
    } else {
      decision = level() == 0 ? constrained : assumptions[level() - 1];
    }
    if (is_true(!*decision)) {
      find_core(*decision);
      return false;
    }
    decisions_.push_back(trail_.size());
    if (!is_true(*decision)) assign(*decision, no_clause);
  }
}

std::optional<bool> Cdcl::solve(std::span<const Term> assumptions, std::span<const Term> constraint,
                                const std::function<bool()>& should_stop) {
  drop_constraint();
  core_.clear();
  if (is_inconsistent_ || !add_constraint(constraint)) return false;
  choose_domain(assumptions, constraint);
  next_free_ = 0;
  return search(assumptions, should_stop);
}

}  // namespace orcheck::inline solver
