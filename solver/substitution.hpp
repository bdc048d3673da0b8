#pragma once

#include <array>
#include <memory>
#include <vector>

#include "solver/terms.hpp"

namespace orcheck::inline solver {

/// Rebuilds terms with some of their parts replaced, and remembers its work.
class Substitution {
 public:
  /// It saves time to name the `oldest` term that will be bound: what is older cannot hold it.
  explicit Substitution(Terms& terms, Term oldest = true_term) : from_(&terms), to_(&terms), oldest_(oldest.node()) {}
  /// Carries terms to another store. A variable that is not bound gets a fresh one there.
  Substitution(const Terms& from, Terms& to) : from_(&from), to_(&to) {}

  /// `term` is not negated, and no term that holds it has been rebuilt yet.
  void bind(Term term, Term image) { slot(term) = image; }
  Term operator()(Term term);

 private:
  static constexpr Term unknown{UINT32_MAX};

  /// Most substitutions touch a small part of a large store, so images are kept in pages that are made on demand.
  static constexpr std::size_t page_size = 128;
  using Page = std::array<Term, page_size>;

  Term& slot(Term term) {
    const std::size_t page = term.node() / page_size;
    if (page >= pages_.size() || !pages_[page]) add_page(page);
    return (*pages_[page])[term.node() % page_size];
  }
  void add_page(std::size_t page);

  const Terms* from_;
  Terms* to_;
  std::uint32_t oldest_ = 0;
  std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace orcheck::inline solver
