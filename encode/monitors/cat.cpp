// `cat` over the bounded trace, for the checks that have no monitor. A set has a term for each slot, and a relation one
// for each pair of slots. Folding leaves `false_term` for a pair that may not be in a relation, and such pairs cost
// nothing further on.
#include "encode/monitors/cat.hpp"

#include "solver/elimination.hpp"
#include "support/graph.hpp"

namespace orcheck::encode {
namespace {

using CatOp = CatNode::Op;
using Members = std::vector<Term>;

class Relations {
 public:
  /// The last slot holds the candidate, or nothing.
  Relations(EncodingContext& ctx, const SymbolicEvent* candidate)
      : ctx_(ctx), terms_(ctx.terms), nodes_(ctx.model.cat.nodes), values_(nodes_.size()), group_of_(nodes_.size()) {
    for (int slot = 0; slot < ctx.history->length(); ++slot) {
      std::vector<Recording>& events = slots_.emplace_back();
      for (int event = 0; event < std::ssize(ctx.model.events); ++event)
        events.push_back(ctx.model.events[event].is_rejection() ? Recording{} : ctx.history->at(slot, event));
    }
    slots_.emplace_back(ctx.model.events.size());
    if (candidate != nullptr) slots_.back()[candidate->event] = {true_term, *candidate};
    for (const std::vector<Recording>& events : slots_) {
      Members happens;
      for (const Recording& event : events) happens.push_back(event.happens);
      present_.push_back(terms_.any(happens));
    }
    std::vector<std::vector<int>> uses;
    for (const CatNode& node : nodes_) uses.push_back(node.args);
    groups_ = connected_groups(uses);
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      for (const int node : groups_[group]) group_of_[node] = group;
    }
  }

  Members violations(const CatCheck& check) {
    require(check.node);
    const Members& value = values_[check.node];
    if (check.test == CatCheck::Test::empty) return value;
    const Members cyclic = check.test == CatCheck::Test::acyclic ? closure(value) : value;
    return set([&](int slot) { return pair(cyclic, slot, slot); });
  }

  /// That the candidate is one of the members, or in one of the pairs.
  Term any_of_candidate(const Members& members) {
    const int last = size() - 1;
    if (std::ssize(members) == size()) return members[last];
    return some([&](int other) { return terms_.or_of(pair(members, last, other), pair(members, other, last)); });
  }

  Term passes(const CatCheck& check) { return terms_.any(violations(check)).negated_if(!check.negated); }

 private:
  int size() const { return static_cast<int>(slots_.size()); }
  Term pair(const Members& relation, int from, int to) const { return relation[from * size() + to]; }

  template <class Member>
  Members set(Member member) {
    Members result;
    for (int slot = 0; slot < size(); ++slot) result.push_back(member(slot));
    return result;
  }

  template <class Member>
  Members relation(Member member) {
    Members result;
    for (int from = 0; from < size(); ++from) {
      this_task::checkpoint();
      for (int to = 0; to < size(); ++to) result.push_back(member(from, to));
    }
    return result;
  }

  template <class Member>
  Term some(Member member) {
    return terms_.any(set(member));
  }

  /// Warshall's algorithm, oldest slot first, so that a longer trace shares the work on a shorter one.
  Members closure(Members paths) {
    for (int via = 0; via < size(); ++via) {
      paths = relation([&](int from, int to) {
        if (from == via || to == via) return pair(paths, from, to);
        return terms_.or_of(pair(paths, from, to), terms_.and_of(pair(paths, from, via), pair(paths, via, to)));
      });
    }
    return paths;
  }

  Term related(const CatNode& node, int from, int to) {
    Members ways;
    for (const EventPairs& pairs : node.pairs) {
      const Recording& first = slots_[from][pairs.first];
      const Recording& second = slots_[to][pairs.second];
      if (first.happens == false_term || second.happens == false_term || (from == to && pairs.first != pairs.second))
        continue;
      Symbolics fields = first.occurrence.fields;
      fields.insert(fields.end(), second.occurrence.fields.begin(), second.occurrence.fields.end());
      ways.push_back(
          terms_.all({first.happens, second.happens, ExpressionEncoder(ctx_, {}, fields).term(pairs.holds)}));
    }
    return terms_.any(ways);
  }

  Members matching(const Pattern& pattern) {
    const Filter filter = ExpressionEncoder(ctx_, {}).filter(pattern);
    return set([&](int slot) {
      Members ways;
      for (const Recording& event : slots_[slot]) {
        if (event.happens != false_term)
          ways.push_back(terms_.and_of(event.happens, matches(terms_, filter, event.occurrence)));
      }
      return terms_.any(ways);
    });
  }

  Members pointwise(const CatNode& node) {
    Members result = values_[node.args[0]];
    const Members everything =
        node.is_relation ? relation([&](int from, int to) { return terms_.and_of(present_[from], present_[to]); })
                         : present_;
    const Members& other = node.op == CatOp::complement ? everything : values_[node.args[1]];
    for (std::size_t index = 0; index < result.size(); ++index) {
      const Term left = result[index].negated_if(node.op == CatOp::complement);
      const Term right = other[index].negated_if(node.op == CatOp::subtract);
      result[index] = node.op == CatOp::unite ? terms_.or_of(left, right) : terms_.and_of(left, right);
    }
    return result;
  }

  Members compute(const CatNode& node) {
    const auto arg = [&](int index) -> const Members& { return values_[node.args[index]]; };
    switch (node.op) {
      case CatOp::nothing: return Members(node.is_relation ? size() * size() : size(), false_term);
      case CatOp::all_events: return present_;
      case CatOp::matching: return matching(node.pattern);
      case CatOp::earlier:
        return relation(
            [&](int from, int to) { return from < to ? terms_.and_of(present_[from], present_[to]) : false_term; });
      case CatOp::pairs: return relation([&](int from, int to) { return related(node, from, to); });
      case CatOp::sequence:
        return relation([&](int from, int to) {
          return some([&](int via) { return terms_.and_of(pair(arg(0), from, via), pair(arg(1), via, to)); });
        });
      case CatOp::product: return relation([&](int from, int to) { return terms_.and_of(arg(0)[from], arg(1)[to]); });
      case CatOp::inverse: return relation([&](int from, int to) { return pair(arg(0), to, from); });
      case CatOp::closure: return closure(arg(0));
      case CatOp::identity: return relation([&](int from, int to) { return from == to ? arg(0)[from] : false_term; });
      case CatOp::domain: return set([&](int from) { return some([&](int to) { return pair(arg(0), from, to); }); });
      case CatOp::range: return set([&](int to) { return some([&](int from) { return pair(arg(0), from, to); }); });
      case CatOp::unite:
      case CatOp::intersect:
      case CatOp::subtract:
      case CatOp::complement:
      case CatOp::recursive: break;
    }
    return pointwise(node);
  }

  void require(int wanted) {
    std::vector<bool> needed(groups_.size());
    needed[group_of_[wanted]] = true;
    for (std::size_t group = groups_.size(); group-- > 0;) {
      if (!needed[group]) continue;
      for (const int node : groups_[group]) {
        for (const int arg : nodes_[node].args) needed[group_of_[arg]] = true;
      }
    }
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      if (needed[group] && values_[groups_[group].front()].empty()) solve(groups_[group]);
    }
  }

  void solve(const std::vector<int>& group) {
    std::vector<int> recursive;
    std::vector<int> plain;
    for (const int node : group) (nodes_[node].op == CatOp::recursive ? recursive : plain).push_back(node);
    const auto compute_plain = [&] {
      for (const int node : plain) values_[node] = compute(nodes_[node]);
    };
    Members unknowns;
    for (const int node : recursive) {
      values_[node].resize(nodes_[node].is_relation ? size() * size() : size());
      for (Term& member : values_[node]) member = unknowns.emplace_back(terms_.fresh_bool());
    }
    compute_plain();
    if (recursive.empty()) return;
    Members definitions;
    for (const int node : recursive) std::ranges::copy(values_[nodes_[node].args[0]], std::back_inserter(definitions));
    const Members solution = least_fixed_point(terms_, unknowns, definitions);
    auto next = solution.begin();
    for (const int node : recursive) {
      for (Term& member : values_[node]) member = *next++;
    }
    compute_plain();
  }

  EncodingContext& ctx_;
  Terms& terms_;
  const std::vector<CatNode>& nodes_;
  std::vector<std::vector<Recording>> slots_;  ///< By slot, and then by event.
  Members present_;
  std::vector<Members> values_;  ///< By node; empty until it is needed.
  std::vector<std::vector<int>> groups_;
  std::vector<std::size_t> group_of_;
};

bool has_monitor(EncodingContext& ctx, const CatCheck& check) {
  return ctx.options.automata && ctx.cat_monitors.prepare(check).obstacle.empty();
}

Term guessed(EncodingContext& ctx, const CatCheck& check, std::string what) {
  Location where = check.location;
  if (ctx.options.automata) {
    const Causality& cause = ctx.cat_monitors.prepare(check);
    what += " that has no monitor, as " + cause.obstacle;
    if (cause.location.file) where = cause.location;
  }
  return ctx.monitors.guess(Type{}, where, what).scalar;
}

}  // namespace

std::vector<Term> broken_cat_checks(EncodingContext& ctx, const SymbolicEvent& candidate) {
  std::optional<Relations> before;
  std::optional<Relations> after;
  const auto is_broken = [&](const CatCheck& check) {
    if (has_monitor(ctx, check)) {
      const Term violates = ctx.cat_monitors.violates(check, candidate);
      return check.negated ? ctx.terms.and_of(!violates, !ctx.cat_monitors.was_violated(check)) : violates;
    }
    if (!ctx.history) return guessed(ctx, check, "a `cat` check");
    if (!before || !after) {
      before.emplace(ctx, nullptr);
      after.emplace(ctx, &candidate);
    }
    if (check.negated) return !after->passes(check);
    Members added = after->violations(check);
    // That the others were there before is hard for a solver to see, where it takes a fixed point.
    if (check.test != CatCheck::Test::acyclic && !may_gain_earlier_members(ctx.model.cat)[check.node])
      return after->any_of_candidate(added);
    const Members old = before->violations(check);
    for (std::size_t index = 0; index < old.size(); ++index) added[index] = ctx.terms.and_of(added[index], !old[index]);
    return ctx.terms.any(added);
  };
  Members broken;
  std::ranges::transform(ctx.model.cat.checks, std::back_inserter(broken), is_broken);
  return broken;
}

Term fires(EncodingContext& ctx, const CatCheck& flag) {
  if (has_monitor(ctx, flag)) return ctx.cat_monitors.was_violated(flag).negated_if(!flag.negated);
  return ctx.history ? Relations(ctx, nullptr).passes(flag) : guessed(ctx, flag, "a `cat` flag");
}

}  // namespace orcheck::encode
