#pragma once

#include "monitor/guard/guard.hpp"
#include "monitor/guard/live_run.hpp"

namespace orcheck::monitor::guard {

/// Answers messages for one run. What is to be stored is taken into the run, and added to `kept`.
struct Exchange {
  LiveRun& run;
  const Options& options;
  const Host& host;
  std::vector<Message>& kept;

  Answer receive(Message message);
  /// The call has run, whether or not it was accepted.
  Answer receive_ended(Message call, Message result);

 private:
  /// Gives what did not fit, if anything.
  std::string keep(Message message);
  Answer receive_call(Message call);
  Answer verdict_on(Message& call, const Host& asker);
  Answer settle(Message call, const Host& asker);
  Answer receive_answer(const Message& answer);
};

}  // namespace orcheck::monitor::guard
