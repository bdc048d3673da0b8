#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>

#include "encode/monitors/history.hpp"
#include "encode/options.hpp"
#include "support/task.hpp"

namespace orcheck::encode {

/// Inputs that stand for something that the state does not keep, and so may say anything about it.
struct Guess {
  std::vector<Term> inputs;
  Location location;
  std::string what;
  Term is_unused_if = false_term;  ///< That the operands of its query are the frozen ones.
  bool is_of_window = false;
};

/// An exact count or sum, which has no bound.
struct Counter {
  int variable = 0;
  Location location;
};

/// Answers queries on the trace from state variables. A monitor keeps the answer for constant operands; where these
/// vary there is a table of monitors. A query that would need too large a table is answered from the history if there
/// is one, and otherwise for frozen operands or by a guess.
class Monitors {
 public:
  Monitors(const Model& model, Terms& terms, Storage& storage, History* history, const EncodingOptions& options)
      : model_(model), terms_(terms), storage_(storage), history_(history), options_(options) {}

  /// Over the trace of the current state, with one more event if it is given. `only_judges` is as in `Moment`.
  Answer ask(const Query& query, const SymbolicEvent* appended, bool only_judges);
  Symbolic guess(const Type& type, const Location& location, const std::string& what, const Indices& indices = {});
  /// A value that a run chooses at its start. As an operand it costs no more than a constant.
  Symbolic add_frozen(const Type& type, const Location& location);
  /// The condition of a counterexample's last step or state, in a run that has frozen the operands of its queries.
  Term foreseen(Term condition);
  /// What holds between monitors in every reachable state: a count is above 0, and a `last` found, once its pattern was
  /// seen.
  Term agreement();
  /// Once every query has been asked.
  void update(Transition& transition, const Recording& recording, const Recording& rejection);
  /// For the transition of `wait`.
  void pass_time(Transition& transition);

  template <class Visit>
  void for_each_monitor(const Visit& visit) const {
    for (const Monitor& each : monitors_) visit(each.query, each.found, each.value);
  }
  const std::vector<Stored>& frozen_values() const { return frozen_values_; }
  const std::vector<Guess>& guesses() const { return guesses_; }
  const std::vector<Counter>& counters() const { return counters_; }

 private:
  struct Monitor {
    Query query;
    Type type;
    std::optional<Stored> found;
    std::optional<Stored> value;
    Answer answer;
    Answer rank_before;
    Term after_wait = false_term;  ///< Of a total over a window: a guess at what is left of it.
  };
  /// An operand that varies, and the values that it can take.
  struct Key {
    Term term;
    std::vector<Int> values;
  };

  /// The operands that vary, and the size of a table for them.
  struct Table {
    std::vector<Key> keys;
    Int integer_keys = 1;
    Int monitors = 1;
  };

  Answer read(const Query& query);
  Answer answer_anew(Query query);
  Answer guess_answer(const Query& query);
  bool varies(Term term) const;
  bool varies(const Symbolic& operand) const;
  Int spread_of(const BoundMatch& match, const BoundTest& test) const;
  Term extreme_passes(const Query& query, BoundMatch match, const BoundTest& bound, int rank);
  std::optional<Answer> by_indices(Query query);
  std::optional<Answer> by_latest_value(const Query& query);
  std::optional<Answer> by_stamps(const Query& query);
  std::optional<Answer> by_values(Query query);
  std::optional<Answer> by_extremes(const Query& query);
  std::optional<Answer> by_ranks(const Query& query);
  std::optional<Answer> by_members(const Query& query);
  std::optional<Answer> by_freezing(Query query);
  Answer by_latest_fields(const Query& query);
  std::optional<Table> table_for(Query& query);
  Answer table(const Query& query, std::span<const Key> keys);
  Answer monitor(const Query& query);
  Answer advanced(const Monitor& monitor, const SymbolicEvent& occurrence);
  Answer stamped(const Monitor& monitor, const SymbolicEvent& occurrence);
  Indices generics_in_operands(Query query) const;
  Tag tag_of(const Query& query);
  const SymbolicEvent& any_occurrence(int event);

  const Model& model_;
  Terms& terms_;
  Storage& storage_;
  History* history_;
  EncodingOptions options_;
  Evaluator constants_{terms_};
  bool only_judges_ = false;
  std::deque<Monitor> monitors_;
  std::map<std::vector<std::int64_t>, const Monitor*> by_meaning_;
  std::map<int, std::vector<const Monitor*>> by_event_;  ///< Under -1 are those that every event changes.
  struct Known {
    Answer answer;
    bool may_be_tabled =
        false;  ///< It was frozen by preference, which an encoder that needs it in every step will not do.
  };
  std::map<std::vector<std::int64_t>, Known> answers_;  ///< By query, as it is written.
  std::vector<Stored> frozen_values_;
  std::set<Term> frozen_;  ///< Their variables.
  std::set<std::pair<const SourceFile*, std::size_t>> frozen_places_;
  std::map<int, SymbolicEvent> any_occurrences_;
  std::vector<Guess> guesses_;
  std::vector<Counter> counters_;
};

}  // namespace orcheck::encode
