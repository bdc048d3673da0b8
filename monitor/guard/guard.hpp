#pragma once

#include <memory>
#include <set>

#include "model/model.hpp"
#include "monitor/guard/message.hpp"

namespace orcheck::monitor::guard {

struct Policy;
class LiveRun;
class StateFile;

struct Options {
  std::string state;  ///< Without a file, runs are in memory.
  /// Differs whenever the model or orcheck does, so that stored messages are read anew.
  std::string reader;
  bool observes = false;
  bool accepts_unnamed = false;
};

/// What a model enforces, each by name.
struct Coverage {
  std::vector<std::string> checked;
  std::vector<std::string> unchecked;  ///< The operations that are accepted unseen.
  /// The events that verdicts look back at, and that no `call` or `ask` line gives: with and without a `user` line.
  std::vector<std::string> from_turns;
  std::vector<std::string> reported;
};

/// Runs a model's safeguard on the messages of any number of runs. It fails closed.
class Guard {
 public:
  /// Throws `InputError` if the model cannot be enforced.
  Guard(const Model& model, Options options);
  ~Guard();

  Answer receive(Message message, const Host& host = {});
  /// For a host that reports the result together with its call, which the guard may not have been asked about.
  Answer receive_ended(const Message& call, const Message& result);
  /// For a call that cannot be read.
  Answer refuse(const std::string& reason, const std::string& cause) const;
  /// Notes that an event may have been lost: that one, or else any. Without a run, in each that this guard has served.
  void lose(const std::optional<std::string>& run, const std::string& event);

  Coverage coverage() const;
  bool observes() const { return options_.observes; }
  /// The first failure to keep a message, if there was one.
  const std::string& failure() const { return failure_; }

 private:
  using Job = std::function<Answer(LiveRun&, std::vector<Message>& kept)>;

  Answer in_transaction(const Message& message, const Job& job);
  Answer in_run(const Message& message, const Job& job);
  Answer enforced(Answer answer) const;

  Options options_;
  std::unique_ptr<Policy> policy_;
  std::unique_ptr<StateFile> file_;
  /// Those that this guard has served, and that have not ended. With a file, only their names.
  std::map<std::string, std::unique_ptr<LiveRun>> runs_;
  std::map<std::string, std::set<std::string>> unkept_;  ///< By run: the events that could not be stored.
  std::string failure_;
};

}  // namespace orcheck::monitor::guard
