#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "solver/terms.hpp"

// Work on terms that have ids of sorts without a size.

namespace orcheck::inline solver {

/// The generic ids in a term, ascending, without those that stand for the members of a set.
std::vector<Term> generics_in(const Terms& terms, Term root);

/// Whether it has such an id, or a binder over them.
bool is_first_order(const Terms& terms, Term root);

/// That it holds for some entry of a table: for some ids in the place of its indices.
Term for_some_entry(Terms& terms, Term condition);

/// The term with each of `from` replaced by its like in `to`, all at once.
Term replaced(Terms& terms, Term term, std::span<const Term> from, std::span<const Term> to);

/// Rebuilds terms from the leaves up. It puts a generic id in the place of each bound one, so that `image` is never
/// shown a part that refers to a binder around it.
class Rewriter {
 public:
  /// `image` is given each part and its rebuilt arguments, and may leave it to `Terms::rebuild` by giving nothing. The
  /// function of an `apply` is not rebuilt, and a binder comes with itself, rebuilt, as its one argument.
  using Image = std::function<std::optional<Term>(Term, std::span<const Term>)>;

  Rewriter(Terms& terms, Image image) : terms_(terms), image_(std::move(image)) {}

  Term operator()(Term term);

 private:
  Term rebuilt(Term part);

  Terms& terms_;
  Image image_;
  boost::unordered_flat_map<Term, Term> known_;
};

}  // namespace orcheck::inline solver
