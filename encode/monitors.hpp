#pragma once

#include <deque>
#include <map>
#include <optional>

#include "base/turns.hpp"
#include "encode/history.hpp"

namespace orcheck {

/// Inputs that stand for something that the state does not keep, and so may say anything about it.
struct Guess {
  std::vector<Term> inputs;
  Location location;
  std::string what;
};

/// An exact count or sum, which has no bound.
struct Counter {
  int variable = 0;
  Location location;
};

/// Answers queries on the trace from state variables. A monitor keeps the answer for constant operands; where these
/// vary there is a table of monitors. A query that would need too large a table is answered from the history if there
/// is one, and is guessed otherwise.
class Monitors {
 public:
  Monitors(const Model& model, Terms& terms, Storage& storage, History* history, Pace& pace)
      : model_(model), terms_(terms), storage_(storage), history_(history), pace_(pace) {}

  /// Over the trace of the current state, with one more event if it is given.
  Answer ask(const Query& query, const Happening* appended);
  Symbolic guess(const Type& type, const Location& location, const std::string& what);
  /// Once every query has been asked.
  void update(Transition& transition, const Recording& recording);

  const std::vector<Guess>& guesses() const { return guesses_; }
  const std::vector<Counter>& counters() const { return counters_; }

 private:
  struct Monitor {
    Query query;
    Type type;
    std::optional<Stored> found;
    std::optional<Stored> value;
    Answer answer;
  };
  /// An operand that varies, and the values that it can take.
  struct Key {
    Term term;
    std::vector<Int> values;
  };

  Answer read(Query query);
  std::optional<Answer> by_extremes(const Query& query);
  std::optional<Answer> by_members(const Query& query);
  Answer by_latest_fields(const Query& query);
  std::optional<std::vector<Key>> keys_of(Query& query);
  Answer table(const Query& query, std::span<const Key> keys);
  Answer monitor(const Query& query);
  Tag tag_of(const Query& query);
  const Happening& any_happening(int event);

  const Model& model_;
  Terms& terms_;
  Storage& storage_;
  History* history_;
  Pace& pace_;
  std::deque<Monitor> monitors_;
  std::map<std::vector<std::int64_t>, const Monitor*> by_meaning_;
  std::map<int, Happening> any_happenings_;
  std::vector<Guess> guesses_;
  std::vector<Counter> counters_;
};

}  // namespace orcheck
