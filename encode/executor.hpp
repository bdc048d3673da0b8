#pragma once

#include <map>

#include "encode/order_dependence.hpp"
#include "encode/statements.hpp"

namespace orcheck::encode {

/// Symbolic execution of blocks, on all their paths at once.
class Executor {
 public:
  Executor(ExpressionEncoder& encoder, const std::vector<Local>& fields, Effects& effects)
      : encoder_(encoder), ctx_(encoder.ctx()), terms_(ctx_.terms), fields_(fields), effects_(effects) {}

  void run(const Block& block, Term reached);

 private:
  /// A cell of a variable, or a result.
  struct Entry {
    LoopTarget target;
    int cell = 0;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  /// What one round of a loop over an open type does to an entry.
  struct Round {
    Term id;
    Term faulty;
    Term writes;
    Symbolic before;
    Symbolic after;
  };

  // statements.cpp
  void run(const Statement& statement, Term reached);
  Term decide(Term reached);
  Symbolic choice(const Type& type, Term reached, const Indices& indices = {});
  const Type& type_of(LoopTarget target) const;
  const Symbolic& value_of(const Entry& entry);
  void set(const Entry& entry, Symbolic value);
  void store(const Entry& entry, Term condition, const Symbolic& value, const FieldPath& path = {});
  void run_loop(const Statement& loop, Term reached);
  std::vector<std::pair<Entry, Term>> entries_of(const Place& place);
  Indices indices_of(const Entry& entry);
  void assign(const Statement& statement, Term reached);
  void choose_among(const Statement& statement, Term reached);
  void choose_freely(const Place& place, Term reached);

  // open_loops.cpp
  void run_open_loop(const Statement& loop, const std::vector<Element>& rounds, Term reached);
  void find_verdict(const Statement& loop, const std::vector<Element>& rounds, Term reached);
  void run_all_rounds(const Statement& loop, Term id, Term reached, const std::map<LoopTarget, Sharing>& sharing);
  Symbolic after_all_rounds(const Entry& entry, Sharing sharing, const Round& round);
  Symbolic in_best_round(const Entry& entry, const Round& round, Term merit);
  bool may_fault(const Block& block) const;
  void guess_effects(const Statement& loop, Term reached);
  Indices with_rounds(const Indices& indices) const;

  ExpressionEncoder& encoder_;
  EncodingContext& ctx_;
  Terms& terms_;
  const std::vector<Local>& fields_;
  Effects& effects_;
  Indices rounds_;                ///< The ids of the loops over open types that the statement is in.
  std::map<Entry, Term> writes_;  ///< When the round of the innermost has stored into each entry.
  bool only_asks_if_decided_ = false;
};

}  // namespace orcheck::encode
