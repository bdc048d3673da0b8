#include "solver/grounding.hpp"

#include <algorithm>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

#include "solver/walk.hpp"
#include "support/task.hpp"

namespace orcheck::inline solver {
namespace {

class Grounder {
 public:
  Grounder(const System& first_order, int size, Grounding& out)
      : from_(first_order), size_(size), out_(out), to_(out.system), terms_(out.system.terms) {
    for (Term term; term.node() < from_.terms.size(); term.code += 2) {
      const Node& node = from_.terms[term];
      has_generic_.push_back(node.op == Node::Op::generic ||
                             std::ranges::any_of(node.args, [this](Term arg) { return has_generic_[arg.node()]; }));
    }
  }

  void run(std::span<const Term> conditions) {
    to_.sorts = from_.sorts;
    to_.labels_are_complete = from_.labels_are_complete;
    add_inputs();
    for (int variable = 0; variable < std::ssize(from_.state); ++variable) add_entries(variable);
    for (const auto& [label, variable] : from_.labels) {
      for (int entry = first_entries_[variable];
           entry < std::ssize(to_.state) && out_.origins[entry].variable == variable; ++entry)
        to_.labels.emplace(with_ids(label, out_.origins[entry]), entry);
    }
    for (Sort& sort : to_.sorts) {
      if (sort.size == 0) std::tie(sort.size, sort.permutes_runs) = std::pair(size_, true);
    }

    Scope outermost;
    to_.initially = ground(from_.initially, outermost);
    for (const Transition& transition : from_.transitions) {
      to_.transitions.push_back({ground(transition.possible, outermost)});
      for (const Update& update : transition.updates) add_updates(update);
    }
    for (const Term condition : conditions) out_.conditions.push_back(ground(condition, outermost));
  }

 private:
  /// Ids for the generic and the bound ones, and the images of the terms that depend on them.
  struct Scope {
    std::map<Term, int> generics;
    std::vector<int> bound;
    boost::unordered_flat_map<Term, Term> images;
  };

  /// Each way to give ids to the arguments of a function. The last varies fastest.
  std::vector<std::vector<int>> arguments_of(Term function) const {
    std::vector<std::vector<int>> all{{}};
    for (std::size_t position = 0; position < from_.terms[function].numbers.size(); ++position) {
      for (const std::vector<int>& shorter : std::exchange(all, {})) {
        this_task::checkpoint();
        for (int id = 0; id < size_; ++id) all.emplace_back(shorter).push_back(id);
      }
    }
    return all;
  }

  Term add_entry(Term variable) {
    const Node& node = from_.terms[variable];
    const Interval range{node.range.lo, node.sort >= 0 ? size_ - 1 : node.range.hi};
    return entries_[variable].emplace_back(node.is_bool ? terms_.fresh_bool() : terms_.fresh_int(range));
  }

  /// The first entry of each input keeps its number.
  void add_inputs() {
    for (const Term input : from_.inputs) to_.inputs.push_back(add_entry(input));
    for (const Term input : from_.inputs) {
      for (std::size_t left = arguments_of(input).size(); left > 1; --left) to_.inputs.push_back(add_entry(input));
    }
    for (const Term input : from_.ordered_inputs)
      std::ranges::copy(entries_[input], std::back_inserter(to_.ordered_inputs));
  }

  Label with_ids(Label label, const Grounding::Origin& origin) const {
    const std::vector<Int>& sorts = from_.terms[from_.state[origin.variable].term].numbers;
    for (std::size_t position = 0; position < sorts.size(); ++position)
      label.names.push_back({static_cast<int>(sorts[position].small()), origin.ids[position]});
    return label;
  }

  void add_entries(int variable) {
    first_entries_.push_back(static_cast<int>(to_.state.size()));
    const StateVariable& whole = from_.state[variable];
    for (const std::vector<int>& ids : arguments_of(whole.term)) {
      const Grounding::Origin& origin = out_.origins.emplace_back(Grounding::Origin{variable, ids});
      to_.state.push_back(
          {add_entry(whole.term), whole.initial, whole.ordered, whole.sort, with_ids(whole.label, origin)});
    }
  }

  void add_updates(const Update& update) {
    const StateVariable& whole = from_.state[update.variable];
    int entry = first_entries_[update.variable];
    for (const std::vector<int>& ids : arguments_of(whole.term)) {
      Scope scope;
      for (std::size_t position = 0; position < ids.size(); ++position)
        scope.generics[whole.indices[position]] = ids[position];
      const Term value = ground(update.value, scope);
      if (value != to_.state[entry].term) to_.transitions.back().updates.push_back({entry, value});
      ++entry;
    }
  }

  Term entry_at(std::span<const Term> entries, std::span<const Term> ids) {
    if (ids.empty()) return entries.front();
    const std::size_t row = entries.size() / size_;
    std::optional<Term> value;
    for (int id = 0; id < size_; ++id) {
      const Term is_it = terms_.is(ids.front(), id);
      if (is_it == false_term && (value || id + 1 < size_)) continue;
      const Term in_row = entry_at(entries.subspan(id * row, row), ids.subspan(1));
      value = value ? terms_.ite(is_it, in_row, *value) : in_row;
    }
    return value.value();
  }

  Term spelled_out(const Node& binder, const Scope& outer) {
    std::vector<Term> parts;
    for (int id = 0; id < size_; ++id) {
      this_task::checkpoint();
      Scope scope{outer.generics, outer.bound};
      scope.bound.push_back(id);
      parts.push_back(ground(binder.args[0], scope));
    }
    return binder.op == Node::Op::total ? terms_.sum(parts) : terms_.all(parts);
  }

  Term ground(Term root, Scope& scope) {
    using Op = Node::Op;
    const auto images = [&](Term part) -> auto& {
      return from_.terms[part].free_depth > 0 || has_generic_[part.node()] ? scope.images : images_;
    };
    const auto image = [&](Term part) { return images(part).at(part.positive()).negated_if(part.negated()); };
    const auto is_done = [&](Term part) {
      const Node& node = from_.terms[part];
      if (!images(part).contains(part) && (node.op == Op::forall || node.op == Op::total)) {
        const Term whole = spelled_out(node, scope);
        images(part).emplace(part, whole);
      }
      return images(part).contains(part);
    };
    const auto compute = [&](Term part) {
      const Node& node = from_.terms[part];
      if (node.op == Op::variable) return entries_.at(part).front();
      if (node.op == Op::generic) return terms_.number(scope.generics.at(part));
      if (node.op == Op::bound) return terms_.number(scope.bound.at(scope.bound.size() - 1 - node.value.small()));
      std::vector<Term> args;
      for (const Term arg : node.args) args.push_back(image(arg));
      return node.op == Op::apply ? entry_at(entries_.at(node.args[0]), std::span(args).subspan(1))
                                  : terms_.rebuild(node, args);
    };
    walk(from_.terms, root, is_done, [&](Term part) { images(part).emplace(part, compute(part)); });
    return image(root);
  }

  const System& from_;
  int size_;
  Grounding& out_;
  System& to_;
  Terms& terms_;
  std::vector<bool> has_generic_;              ///< By node.
  std::map<Term, std::vector<Term>> entries_;  ///< By variable, in the order of `arguments_of`.
  std::vector<int> first_entries_;             ///< By state variable.
  boost::unordered_flat_map<Term, Term> images_;
};

}  // namespace

Grounding grounded(const System& first_order, int size, std::span<const Term> conditions) {
  Grounding grounding;
  Grounder(first_order, size, grounding).run(conditions);
  return grounding;
}

}  // namespace orcheck::inline solver
