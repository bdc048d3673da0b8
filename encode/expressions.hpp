#pragma once

#include <array>
#include <functional>

#include "encode/cells.hpp"
#include "encode/context.hpp"

namespace orcheck::encode {

class McdcProbe;

/// For each `ReasonKind`, whether a reason of that kind is given or true.
struct ReasonKinds {
  std::array<Term, 7> kinds{false_term, false_term, false_term, false_term, false_term, false_term, false_term};

  Term& operator[](ReasonKind kind) { return kinds.at(static_cast<std::size_t>(kind)); }
  Term operator[](ReasonKind kind) const { return kinds.at(static_cast<std::size_t>(kind)); }
};

/// The state and trace in which an expression is read.
struct Moment {
  const Cells* cells = nullptr;
  const Cells* proposed = nullptr;
  const SymbolicEvent* appended = nullptr;   ///< An event that this step has already recorded.
  const SymbolicEvent* candidate = nullptr;  ///< The event of the attempt that is being judged.
  const Symbolics* context = nullptr;
  ReasonKinds rejected;
  bool trace_is_empty = false;
  bool only_judges = false;  ///< What is read matters to the obligations of this step, and not to the next state.
  McdcProbe* probe = nullptr;
};

/// Encodes expressions at one moment and in one frame of locals.
class ExpressionEncoder {
 public:
  ExpressionEncoder(EncodingContext& ctx, Moment moment, Symbolics frame = {})
      : ctx_(ctx), moment_(moment), frame_(std::move(frame)) {}

  EncodingContext& ctx() const { return ctx_; }
  const Moment& moment() const { return moment_; }
  Symbolic& local(int slot);
  /// The same moment, in the frame of a declaration with these arguments.
  ExpressionEncoder inside(Symbolics arguments) const { return {ctx_, moment_, std::move(arguments)}; }
  /// The same for constants, whose types are found out as they are read.
  ExpressionEncoder with_values(const std::vector<Value>& arguments) const;
  ExpressionEncoder without_probe() const;

  Symbolic value(const Expr& expr);
  Term term(const Expr& expr) { return value(expr).scalar; }
  Symbolics values(const std::vector<Expr>& exprs);
  Filter filter(const Pattern& pattern);
  Answer ask(const Query& query) const;

  /// Calls `visit` with each combination of values in the variables' slots. A generic id stands for those of an open
  /// type, and it is for the caller to bind it.
  void for_each(std::span<const Local> variables, const Location& where, const std::function<void()>& visit);
  /// The same for loops. It is told when that round is there, and its generic ids.
  using RoundVisit = std::function<void(Term is_there, const Indices& generics)>;
  void for_each_round(std::span<const Loop> loops, const Location& where, const RoundVisit& visit,
                      Term is_there = true_term, const Indices& generics = {});
  /// The value of `now`, in a timed model.
  Term now() const { return ctx_.model.is_timed() ? (*moment_.cells)[ctx_.model.clock_cell()].scalar : false_term; }
  Term for_some_value(const Type& type, const Location& where, const std::function<Term(const Symbolic&)>& holds);
  /// The cells that a place can denote, each with its condition.
  std::vector<std::pair<int, Term>> cells_of(const Variable& variable, const std::vector<Expr>& keys);

  /// Whether the action's guards pass for the arguments in this frame.
  Term guards(const Action& action);
  /// Whether they pass for some arguments, among which those in `fixed`, by slot, are given.
  Term enabled(const Action& action, const std::map<int, Symbolic>& fixed = {});

 private:
  Symbolic plain_value(const Expr& expr);
  Term probed(const Expr& atom);
  Term junction(const Expr& expr);
  Term binder(const Expr& expr);
  void for_rounds(const Local& variable, const Expr* collection, const Location& where, const RoundVisit& visit);
  Symbolic of_structures(const Expr& expr);
  Symbolic extreme(const Expr& expr);
  BoundTest pattern_test(Compare compare, const Expr& pattern) const;
  Term comparison(const Expr& expr);
  Symbolic counted_up_to(const Expr& expr, Int enough);
  Symbolic query(const Expr& expr, Int enough = Int::infinity());
  struct Row {
    int cell = 0;
    Term chosen = true_term;
    Unifier at_keys;  ///< Puts the keys in the place of its generic ids.
  };
  std::vector<Row> rows_for(const Type& type, const Symbolic* key, int level) const;
  std::vector<Row> cells_at(const Variable& variable, const Symbolics& keys) const;
  Symbolic variable(const Expr& expr, const Cells& cells);
  Term for_some(const std::vector<Term>& variables, Term body, const Location& where);

  EncodingContext& ctx_;
  Moment moment_;
  Symbolics frame_;
  const std::vector<Value>* given_ = nullptr;  ///< The first slots, if they are constants.
};

}  // namespace orcheck::encode
