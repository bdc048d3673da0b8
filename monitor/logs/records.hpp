// What a record of a log is, whoever produced it.
#pragma once

#include <string_view>

#include "monitor/logs/json.hpp"

namespace orcheck::monitor::logs {

enum class Shape {
  message,   ///< With a speaker.
  item,      ///< A call or a result on its own, as in the Responses API.
  rpc,       ///< Of MCP.
  response,  ///< What an API gave back for a request, which may be the record before.
  exchange,  ///< A request, perhaps with its response: a run.
  aside,     ///< It is known to hold nothing that counts: reasoning, a summary.
  unread,    ///< It says what it is, in a word that is not known.
  unknown,
};

enum class Speaker { user, agent, tool, system, unknown };

struct Record {
  Json json;  ///< Without what wraps it.
  Shape shape = Shape::unknown;
  std::string_view kind;  ///< Its role or type.
  Speaker speaker = Speaker::unknown;
  bool is_own = true;  ///< It is by the person or by their agent: no host or sub-agent wrote it in their role.
  Json time;
};

Record record_of(Json json);

/// The key of the list of messages in a request or a session.
std::string_view history_key_of(Json exchange);
inline Json history_of(Json exchange) { return exchange[history_key_of(exchange)]; }

}  // namespace orcheck::monitor::logs
