#pragma once

#include <string>

#include "monitor/logs/json.hpp"
#include "monitor/logs/log.hpp"

namespace orcheck::monitor::logs {

/// What one span of OpenTelemetry, or one observation of Langfuse, says.
struct Span {
  enum class Kind { other, call, request, unread };

  Kind kind = Kind::other;
  std::string_view format;
  std::string_view trace;
  std::string_view id;
  std::string_view parent;
  LogEntry entry;  ///< Without its texts.
  std::string name;
  std::string arguments;  ///< Of a request to a model, its messages as JSON.
  std::string result;
  bool asks_for_call = false;  ///< It has a model's answer with a call, which should have a span of its own.
};

/// These throw `Malformed`.
Span read_span(Json json);
Span read_observation(Json json);

}  // namespace orcheck::monitor::logs
