#pragma once

#include <map>
#include <string>
#include <string_view>

#include "monitor/logs/json.hpp"
#include "monitor/logs/runs.hpp"

namespace orcheck::monitor::logs {

enum class Shape {
  message,   ///< With a role, or an item of the Responses API.
  rpc,       ///< Of MCP.
  response,  ///< What an API gave back for a request, which may be the record before.
  exchange,  ///< A request, perhaps with its response: a run.
  aside,     ///< It says what it is, and that is no message: reasoning, a summary.
  unknown,
};

/// What a record wraps in `message` or `payload`, or else the record.
Json unwrapped(Json record);
Shape shape_of(Json record);

/// Reads the five formats that are made of messages into the current run. Throws `Malformed`.
class Messages {
 public:
  explicit Messages(Runs& runs) : runs_(runs) {}

  /// `unwrapped`, for a record that is about to be read: its calls and turns get its `timestamp`.
  Json open(Json record);
  /// One record of a list of messages. `line` is for the run that it may begin.
  void read(Json record, std::int64_t line);
  void read(Json record, Shape shape, std::int64_t line);

 private:
  void read_list(Json list, std::int64_t line);
  void read_exchange(Json exchange, std::int64_t line);
  void read_item(Json item, std::string_view type);
  void read_message(Json message, std::string_view role);
  void read_tool_message(Json message);
  void read_tool_calls(Json calls);
  void read_block(Json block);
  void read_rpc(Json message, std::int64_t line);
  void read_rpc_response(Json message, const std::string& id);

  void call(std::string_view format, Json id, Json name, Json arguments);
  void answer_by_convention(Json id, Json content, bool flagged);
  std::string_view text_of(Json content);

  Runs& runs_;
  std::string id_room_;
  std::string text_room_;
  /// MCP's unanswered requests other than calls, with how many entries there were before each.
  std::map<std::string, std::size_t> other_requests_;
  std::int64_t run_of_requests_ = 0;
};

}  // namespace orcheck::monitor::logs
