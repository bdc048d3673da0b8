#pragma once

#include <map>
#include <string>

#include "monitor/logs/json.hpp"
#include "monitor/logs/runs.hpp"

namespace orcheck::monitor::logs {

bool is_tool_result(Json result);

/// Reads the JSON-RPC messages of MCP into the current run. Throws `Malformed`.
class Rpc {
 public:
  explicit Rpc(Runs& runs) : runs_(runs) {}

  void read(Json message, std::int64_t line);

 private:
  struct Request {
    std::size_t entries_before = 0;
    std::string task;  ///< What it asks about, if anything.
  };

  void read_call(Json params, const std::string& id);
  void read_response(Json message, const std::string& id);
  void read_task(Json state, const std::string& task);
  void answer(Json message, const std::string& id);

  Runs& runs_;
  std::string room_;
  std::map<std::string, Request> other_requests_;  ///< Those that are unanswered, and no calls.
  std::int64_t run_of_requests_ = 0;
};

}  // namespace orcheck::monitor::logs
