#pragma once

#include "monitor/beliefs.hpp"
#include "monitor/guard/live_history.hpp"
#include "monitor/guard/message.hpp"
#include "monitor/guard/races.hpp"
#include "monitor/handlers.hpp"
#include "monitor/mapping/mapping.hpp"
#include "monitor/safeguard_state.hpp"

namespace orcheck::monitor::guard {

/// What stays the same from run to run.
struct Policy {
  explicit Policy(const Model& enforced)
      : model(enforced), rules(enforced, true), cones(rules), uses(uses_in(enforced)), mapping(enforced) {}

  const Model& model;
  Rules rules;
  Cones cones;
  std::vector<std::vector<Use>> uses;
  Mapping mapping;
};

/// Whether it has such an event of the world or the user.
bool has_event(const Model& model, std::string_view name);

/// A call that is in flight, or waits for a person's answer.
struct OpenCall {
  Message message;
  std::int64_t issued = 0;  ///< The number of that message.
  std::int64_t number = 0;  ///< Among the run's calls.
  std::vector<std::string> pending_keys;
};

/// All that follows from the messages of one run, whatever their verdicts should have been.
class LiveRun {
 public:
  struct Counters {
    std::int64_t messages = 0;
    std::int64_t calls = 0;
    std::int64_t in_flight = 0;     ///< The calls that have pending steps.
    std::int64_t latest_issue = 0;  ///< The last message that had a step which is kept.
    std::int64_t time = 0;
  };

  /// Without rows, it is in memory.
  LiveRun(Policy& enforced, Rows* rows);
  LiveRun(const LiveRun&) = delete;
  LiveRun& operator=(const LiveRun&) = delete;

  /// Takes in a message as it is stored. Gives what did not fit, if anything.
  std::string apply(const Message& message);

  Counters counters() const { return counters_.find("").value_or(Counters{}); }

  std::optional<OpenCall> open_call(const std::string& id) const { return calls_.find(id); }
  std::vector<Pending> pending_of(const std::set<int>& events) const;
  /// Those of a call count as executed. Their ids get numbers.
  std::vector<LoggedStep> steps_of(const Message& message, const Message* result = nullptr);
  /// Records a step, and runs its handlers. The arguments are those of `LiveHistory::record`.
  Handling take(Position position, const LoggedStep& step, Position until = -1, Unknown doubt = {});

  /// As `take`, but only the handlers. Their `now` is the step's own time; except that for those that add to a list, it
  /// does not go back, since their order is that of the results.
  Handling handle(Position position, const LoggedStep& step, Truth happens, Races::View& view);
  /// Brings `beliefs` up to date.
  void recall();

  Policy& policy;
  Storage storage;
  LiveHistory history;
  std::vector<Int> id_counts;
  SafeguardState variables;
  Races races;
  Beliefs beliefs;
  PartialEvaluator evaluator;

 private:
  bool is_kept(const Message& call, bool as_rejection) const;
  void begin(const Message& call, Counters& counters);
  void finish(const Message& result, Counters& counters);
  std::string take_at_once(std::vector<LoggedStep> steps, const Message& message, Counters& counters);
  void close_questions(Counters& counters);
  Position close(const OpenCall& open, Counters& counters);
  std::optional<Partial> read_ahead(int event, int variable, const Partials& keys);
  void note_issue(Counters& counters);

  Table<Counters> counters_;
  Table<std::int64_t> times_;  ///< By list: the latest `now` of a handler that adds to it.
  Table<OpenCall> calls_;
  Table<std::string> questions_;  ///< The calls that a host was left to ask about.
  Table<Pending> pending_;        ///< By event, and then by position.
  Table<Beliefs::Memory> memories_;
};

}  // namespace orcheck::monitor::guard
