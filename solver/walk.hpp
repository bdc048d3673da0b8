#pragma once

#include <optional>
#include <vector>

#include "solver/terms.hpp"

// Traversals of terms. They keep their own stack, since an unrolled term can be very deep.

namespace orcheck::inline solver {

/// Calls `finish(term)` on each node below `root` that is not yet `done(term)`, arguments first.
/// An argument is skipped where `known(earlier argument)`, an optional Boolean, makes it irrelevant.
template <class Done, class Known, class Finish>
void walk_lazily(const Terms& terms, Term root, Done done, Known known, Finish finish) {
  struct Pending {
    Term term;
    std::uint32_t next;
    const Node* node;
  };
  if (done(root.positive())) return;
  boost::container::small_vector<Pending, 64> stack{{root.positive(), 0, &terms[root]}};
  while (!stack.empty()) {
    Pending& top = stack.back();
    const Node& node = *top.node;
    if (top.next > 0 && node.op == Node::Op::all) {
      if (known(node.args[top.next - 1]) == false) top.next = node.args.size();
    } else if (top.next > 0 && node.op == Node::Op::ite) {
      if (known(node.args[0]) == (top.next == 2)) ++top.next;
    }
    if (top.next >= node.args.size()) {
      finish(top.term);
      stack.pop_back();
      continue;
    }
    const Term arg = node.args[top.next++].positive();
    if (!done(arg)) stack.push_back({arg, 0, &terms[arg]});
  }
}

template <class Done, class Finish>
void walk(const Terms& terms, Term root, Done done, Finish finish) {
  walk_lazily(
      terms, root, done, [](Term) { return std::optional<bool>(); }, finish);
}

/// Visits each node once, however many roots it is given.
class Sweep {
 public:
  explicit Sweep(const Terms& terms) : terms_(terms) {}

  template <class Visit>
  void from(Term root, Visit visit) {
    seen_.resize(terms_.size());
    walk(
        terms_, root, [this](Term term) { return reached(term); },
        [&](Term term) {
          seen_[term.node()] = true;
          visit(term);
        });
  }

  void from(Term root) {
    from(root, [](Term) {});
  }

  bool reached(Term term) const { return term.node() < seen_.size() && seen_[term.node()]; }

 private:
  const Terms& terms_;
  std::vector<bool> seen_;
};

/// The variables below a term, ascending. Its cost follows the term, however large the store is.
std::vector<Term> variables_in(const Terms& terms, Term root);
/// The parts of a conjunction, through any nesting.
std::vector<Term> conjuncts_of(const Terms& terms, Term root);
/// By how much a sum is changed when one of its parts grows by 1.
Int factor_in(const Terms& terms, Term sum, Term part);

}  // namespace orcheck::inline solver
