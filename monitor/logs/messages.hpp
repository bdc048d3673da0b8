#pragma once

#include <map>
#include <set>
#include <string>

#include "monitor/logs/parts.hpp"
#include "monitor/logs/records.hpp"
#include "monitor/logs/rpc.hpp"
#include "monitor/logs/runs.hpp"

namespace orcheck::monitor::logs {

/// Reads the formats that are made of messages into the current run. Throws `Malformed`.
class Messages {
 public:
  explicit Messages(Runs& runs) : runs_(runs), rpc_(runs) {}

  /// `line` is where it starts.
  void read(const Record& record, std::int64_t line);
  /// Whether the exchange goes on from the latest response of the current run. One that goes on from another is unread.
  bool continues_run(Json exchange, std::int64_t line);

 private:
  /// What is known only within one run.
  struct OfRun {
    std::int64_t number = 0;
    std::string latest_response;
    std::string latest_message;
    /// For calls without ids, by name: how many of the latest message were issued, and how many answered.
    std::map<std::string, std::pair<int, int>, std::less<>> without_id;
    bool has_answers = false;       ///< Since those calls.
    std::set<std::string> written;  ///< The messages and calls of a producer that writes a message again as it grows.
  };

  void read_list(Json list);
  void read_exchange(Json exchange);
  void read_message(const Record& message);
  void read_members(const Record& message);
  void read_tool_message(Json message);
  void read_tool_calls(Json calls);
  void read_finished_calls(Json message);
  /// Gives its text, if it is text.
  Json read_part(Json json);
  void read_call(const Part& part);
  void read_result(const Part& part);
  void call(std::string_view format, std::string_view id, Json name, Json arguments, std::string_view space = "");
  void answer(std::string_view id, const Result& result);

  Runs& runs_;
  Rpc rpc_;
  OfRun of_run_;
  std::map<std::string, std::int64_t> conversations_;  ///< The run of each.
  std::int64_t line_ = 1;
  std::vector<std::string> ids_in_parts_;  ///< Of the message in hand, whose `tool_calls` may repeat them.
  std::string said_;
  std::string id_room_;
  std::string text_room_;
};

}  // namespace orcheck::monitor::logs
