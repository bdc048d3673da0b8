#pragma once

#include <deque>

#include "monitor/guard/guard.hpp"
#include "monitor/logs/json.hpp"

namespace orcheck::monitor::hosts {

/// Stands between an MCP client and its server, in the revisions 2025-11-25 and 2026-07-28. It takes a line from one
/// side, and adds lines for either.
class McpSession {
 public:
  /// Without a name, the run is a new one.
  McpSession(guard::Guard& guard, const std::string& run);

  void from_client(const std::string& line, bool is_whole);
  void from_server(const std::string& line);
  /// For a line of the server that cannot be read.
  void lose_answer(const std::string& line);
  /// Rejects what waits for calls that only the client can take further: by a retry, or by asking about a task.
  void stop_waiting_for_client();
  bool awaits_server() const { return !awaited_.empty(); }
  bool holds_calls() const { return !held_.empty(); }

  std::string to_client;
  std::string to_server;

 private:
  /// A `tools/call` that has not ended.
  struct Call {
    guard::Message message;
    std::string request_id;  ///< As JSON.
    std::string line;
    bool is_stateless = false;  ///< Of 2026-07-28.
    bool can_ask = false;
    bool is_cancelled = false;
  };
  using Calls = std::map<std::string, Call>;

  bool is_id_taken(logs::Json request);
  /// Of any message but a call, once it is passed on.
  void note_other(logs::Json request);
  void read_request(logs::Json request, const std::string& line);
  void read_call(logs::Json request, const std::string& line);
  /// By the call itself, or by a person's answer about it.
  void decide(Call call, const std::optional<guard::Message>& answer_given = std::nullopt);
  void ask(Call call, const std::string& question);
  void take_answer(Call call, logs::Json answer);
  void cancel(const std::string& request_id);
  void read_response(logs::Json response);
  void read_task(logs::Json state, const std::string& task);
  void finish(const Call& call, logs::Json response);
  void release_held();
  void refuse_line(const std::string& line, const std::string& cause);
  void reject(const Call& call, const std::string& message);

  guard::Guard& guard_;
  std::string nonce_;  ///< Sets its calls and questions apart from those of other guards.
  std::string run_;
  logs::JsonParser parser_;
  std::int64_t calls_ = 0;
  bool client_can_ask_ = false;

  Calls running_;  ///< By request id.
  Calls tasks_;    ///< By task id.
  std::multimap<std::string, Call>
      paused_;       ///< By what the client sends again, once it has the input that the server asked for.
  Calls questions_;  ///< By the secret that comes back with the answer.
  std::deque<Call> held_;
  std::set<std::string> awaited_;                      ///< The guard's ids of the calls that are going to end.
  std::map<std::string, std::string> other_requests_;  ///< By request id: the task that it asks about, if any.
};

}  // namespace orcheck::monitor::hosts
