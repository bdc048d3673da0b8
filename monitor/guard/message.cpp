#include "monitor/guard/message.hpp"

#include "support/json.hpp"

namespace orcheck::monitor::guard {

const char* name_of(Message::Type type) {
  constexpr std::array names{"call", "result", "answer", "user", "event", "end", "yes", "lost"};
  return names.at(static_cast<std::size_t>(type));
}

const char* name_of(Message::Verdict verdict) {
  constexpr std::array names{"", "accept", "reject", "ask", "hold"};
  return names.at(static_cast<std::size_t>(verdict));
}

logs::LogEntry entry_of(const Message& message, std::string& room) {
  using Kind = logs::LogEntry::Kind;
  using enum Message::Type;
  if (message.type == user) return {.kind = Kind::user, .text = message.body, .time = message.time};
  room = message.space.empty() ? message.name : message.space + "." + message.name;
  return {.kind = message.type == event  ? Kind::event
                  : message.type == yes  ? Kind::yes
                  : message.type == lost ? Kind::lost
                                         : Kind::call,
          .name = room,
          .arguments = message.body,
          .time = message.time,
          .namespace_size = message.space.size()};
}

std::vector<Message> yeses_to(const Message& call) {
  std::vector<Message> yeses;
  for (const Json& arguments : call.grants.empty() ? Json::array() : Json::parse(call.grants)) {
    yeses.push_back({.type = Message::Type::yes,
                     .id = call.id,
                     .name = call.authority,
                     .body = compact(arguments),
                     .time = call.time});
  }
  return yeses;
}

}  // namespace orcheck::monitor::guard
