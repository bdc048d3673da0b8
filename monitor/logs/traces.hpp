#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "monitor/logs/json.hpp"
#include "monitor/logs/runs.hpp"
#include "monitor/logs/spans.hpp"
#include "monitor/logs/spool.hpp"

namespace orcheck::monitor::logs {

/// Gathers spans by trace. No trace is known to be whole before the file ends, so they wait in a spool.
class Traces {
 public:
  explicit Traces(Runs& runs) : runs_(runs) {}

  void add(const Span& span, std::int64_t line);
  /// The traces that `skipped` names have lost a span. If it names none, or is cut off, then so may have the latest
  /// trace and any that goes on afterwards.
  void damage(std::string_view skipped, bool is_cut_off, std::int64_t line);
  /// In the order in which they first appeared. One that has lost a span keeps its number, and is not visited.
  void hand_over();

 private:
  struct Extent {
    std::size_t offset = 0;
    std::size_t size = 0;
  };
  struct Trace {
    std::string id;
    std::int64_t line = 1;
    Extent last;  ///< Each entry in the spool leads to the one before.
    std::int64_t gaps_before = 0;
    bool damaged = false;
    std::int64_t latest_request = -1;  ///< When a span that asks for a call started, like the next.
    std::int64_t latest_call = -1;
  };
  struct Header;

  Trace& trace(std::string_view id, std::int64_t line);
  void store(Trace& trace, const LogEntry& entry, std::string_view span_id, std::string_view parent);
  void load(const Trace& trace) const;
  void add_turn(Trace& trace, const Span& request, LogEntry turn, std::int64_t line);

  Runs& runs_;
  std::deque<Trace> traces_;
  std::unordered_map<std::string_view, Trace*> by_id_;
  Trace* latest_ = nullptr;
  std::int64_t gaps_ = 0;
  Spool spool_;
  JsonParser parser_;
};

}  // namespace orcheck::monitor::logs
