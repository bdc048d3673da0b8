#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "monitor/logs/log.hpp"
#include "tests/unit/frontend/folder.hpp"

namespace orcheck::test {

/// What the reader says of a log, in a short notation. A run is its number and its entries. A call is
/// `name(arguments)=text`, with `!` for `=` if it failed and `?` if it has no answer. `&` joins a call to the one
/// before if that was not answered before it was issued. A turn of the user is `<text>`.
struct Reading {
  std::string format;
  std::string runs;
  std::string faults;
  std::string unread;
  std::vector<std::string> labels;
};

inline std::string told(const monitor::logs::LogEntry& entry) {
  if (entry.kind == monitor::logs::LogEntry::Kind::user) return fmt::format("<{}>", entry.text);
  const char* outcome = !entry.answered ? "?" : entry.flagged || entry.reads_as_error ? "!" : "=";
  return fmt::format("{}({}){}{}", entry.name, entry.arguments, outcome, entry.text);
}

inline Reading read_file(const std::string& path) {
  Reading reading;
  const auto on_run = [&](const monitor::logs::LogRun& run) {
    reading.runs += fmt::format("{}{}:", reading.runs.empty() ? "" : " ", run.number);
    reading.labels.push_back(run.label);
    const monitor::logs::LogEntry* before = nullptr;
    for (const monitor::logs::LogEntry& entry : run.entries) {
      const bool together = before && before->answered && before->answered_at >= entry.issued_at;
      reading.runs += (together ? " & " : " ") + told(entry);
      before = &entry;
    }
  };
  const auto on_fault = [&](const monitor::logs::LogFault& fault) {
    reading.faults += fmt::format("{}:{} {};", fault.line, fault.column, fault.message);
  };
  const auto on_unread = [&](const monitor::logs::LogUnread& unread) {
    reading.unread += fmt::format("{} {} {};", unread.line, unread.what, unread.kind);
  };
  reading.format = monitor::logs::read_log(path, {on_run, on_fault, on_unread});
  return reading;
}

inline Reading read_text(const std::string& text) { return read_file(Folder().write("log", text)); }

/// Of a log that must have no fault, and be understood whole.
inline std::string runs_of(const std::string& text) {
  const Reading reading = read_text(text);
  CHECK(reading.faults == "");
  CHECK(reading.unread == "");
  return reading.runs;
}

inline std::string call(const std::string& name, const std::string& id = "a") {
  return R"({"role":"assistant","tool_calls":[{"id":")" + id + R"(","function":{"name":")" + name + R"("}}]})";
}

inline std::string answer(const std::string& text, const std::string& id = "a") {
  return R"({"role":"tool","tool_call_id":")" + id + R"(","content":")" + text + R"("})";
}

/// Of a run that reads `name()=ok`.
inline std::string messages(const std::string& name) { return "[" + call(name) + "," + answer("ok") + "]"; }
inline std::string run(const std::string& name) { return R"({"messages":)" + messages(name) + "}"; }

}  // namespace orcheck::test
