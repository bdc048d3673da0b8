#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "monitor/logs/log.hpp"

namespace orcheck::monitor::guard {

constexpr std::size_t longest_line = std::size_t{64} << 20U;
constexpr std::int64_t most_messages = 2'000'000;  ///< In one run.
constexpr std::int64_t most_in_flight = 2'000;     ///< Of the calls that some rule looks back at.

/// What a host tells the guard, and what the guard keeps of a run.
struct Message {
  /// The last two are only stored: a person's yes to an authority, and a message that could not be read.
  enum class Type : std::uint8_t { call, result, answer, user, event, end, yes, lost };
  enum class Verdict : std::uint8_t { none, accept, reject, ask, hold };

  Type type = Type::call;
  std::string run;
  std::string id;    ///< Of the call.
  std::string name;  ///< Of the tool, the event or the authority.
  std::string space;
  std::string body;  ///< The arguments, the fields or the result as JSON, or a text.
  /// The call failed, or the person said no.
  bool is_negative = false;
  std::optional<std::int64_t> time;

  /// What became of a call.
  Verdict verdict = Verdict::none;
  bool proceeds = false;  ///< It was let through, or left to a host that asks and does not tell the answer.
  std::string reason;
  std::string authority;  ///< That a yes would grant.
  std::string grants;     ///< A JSON array with an object of that authority's arguments for each yes.
};

/// How a person is asked.
enum class Asking : std::uint8_t {
  never,
  by_answer,
  by_running,  ///< The host asks, and the call's result is the only sign of a yes.
};

struct Host {
  Asking asking = Asking::by_answer;
  /// Whether a call in flight is going to end, so that another can wait for it. Without it, none waits.
  std::function<bool(const std::string& id)> awaits;
};

struct Answer {
  Message::Verdict verdict = Message::Verdict::none;  ///< None unless it is about a call.
  std::string reason;                                 ///< Empty if all is well.
  std::string message;
  Message::Verdict observed = Message::Verdict::none;  ///< Under `--observe`, the verdict that was not enforced.
};

const char* name_of(Message::Type type);
const char* name_of(Message::Verdict verdict);

/// A call, a turn or an event as a log would have it. A tool in a namespace has its whole name in `room`.
logs::LogEntry entry_of(const Message& message, std::string& room);
/// The yeses that a call was asked about.
std::vector<Message> yeses_to(const Message& call);

}  // namespace orcheck::monitor::guard
