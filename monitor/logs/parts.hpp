// The parts of a message, in the words of each producer.
#pragma once

#include <array>
#include <string_view>

#include "monitor/logs/json.hpp"

namespace orcheck::monitor::logs {

/// Members that may hold a value; the first that is there does.
using Keys = std::array<std::string_view, 3>;

/// A part is told by its `type` or `part_kind`, which `*` may start. One that has neither is told by its member
/// `.name`.
struct CallForm {
  std::string_view kind;
  std::string_view format;
  Keys id;
  Keys name;
  Keys arguments;
};

struct Result {
  Json content;
  bool has_failed = false;
  bool goes_by_text = false;  ///< Its format may show a failure only there.
};

struct ResultForm {
  std::string_view kind;
  Keys id;
  Result (*read)(Json part);
};

/// One element of a message's content, or an item on its own. At most one of the last four is set.
struct Part {
  Json body;
  std::string_view kind;
  const CallForm* call = nullptr;
  const ResultForm* result = nullptr;
  Json text;
  bool is_aside = false;
};

Part part_of(Json json);
bool is_call_or_result(std::string_view type);
/// Throws `Malformed` if it is none.
std::string_view tool_name_in(Json name);

/// The text parts of a list of parts, one to a line. Any other content is itself.
std::string_view text_of(Json content, std::string& room);
/// Of a result that has no mark of failure.
bool reads_as_error(std::string_view text);
/// Of a member `error`, which some fill in even if all is well.
bool is_set(Json error);
/// What Gemini has as a `response`.
Result gemini_result(Json response);

}  // namespace orcheck::monitor::logs
