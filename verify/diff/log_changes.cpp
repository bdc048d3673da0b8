#include "verify/diff/log_changes.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>

#include "model/log_block.hpp"

namespace orcheck::verify {
namespace {

/// The canonical text is the same for what differs only in layout, or in the names of variables and constants.
std::string canonical(const LogExpr& expr) {
  std::vector<std::string> parts{expr.text, expr.pattern ? expr.pattern->pattern() : ""};
  for (const LogExpr& arg : expr.args) parts.push_back(canonical(arg));
  return fmt::format("{} {} {} {} {}", static_cast<int>(expr.op), expr.index, static_cast<int>(expr.compare), expr.keys,
                     parts);
}

std::string canonical(const Model& model, const LogLine& line) {
  std::vector<std::string> parts{model.events[line.event].name, line.guard ? canonical(*line.guard) : ""};
  for (const LogExpr& loop : line.loops) parts.push_back(canonical(loop));
  for (const Local& field : model.events[line.event].fields) {
    if (line.fields[field.slot]) parts.push_back(field.name + canonical(*line.fields[field.slot]));
  }
  return fmt::to_string(parts);
}

struct Reading {
  std::vector<std::string> lines;
  Location location;
};

/// By what the lines are about, in words.
std::map<std::string, Reading> readings_of(const Model& model) {
  std::map<std::string, Reading> readings;
  const LogBlock block = model.log ? *model.log : LogBlock{};
  const auto add = [&](const std::vector<std::string>& tools, const std::string& otherwise, const std::string& line,
                       const Location& where) {
    std::vector<std::string> subjects;
    for (const std::string& tool : tools) subjects.push_back(fmt::format("the tool '{}'", tool));
    for (const std::string& subject : tools.empty() ? std::vector{otherwise} : subjects)
      readings.try_emplace(subject, Reading{{}, where}).first->second.lines.push_back(line);
  };
  for (const LogLine& line : block.lines) add(line.tools, "a turn of the user", canonical(model, line), line.location);
  for (const LogOutcome& outcome : block.outcomes)
    add(outcome.tools, "the outcome of a call", fmt::format("{} {}", outcome.failed, canonical(outcome.condition)),
        outcome.location);
  for (const auto& [tool, location] : block.ignored) add({tool}, "", "ignored", location);
  for (const LogAsk& ask : block.asks)
    add({}, "a yes to " + model.authorities[ask.authority].name, canonical(model, ask.line), ask.line.location);
  return readings;
}

}  // namespace

std::vector<Warning> log_changes(const Model& old_model, const Model& new_model) {
  std::map<std::string, Reading> before = readings_of(old_model);
  std::map<std::string, Reading> after = readings_of(new_model);
  for (const auto& [subject, reading] : before) after.try_emplace(subject, Reading{{}, reading.location});
  std::vector<Warning> warnings;
  for (const auto& [subject, reading] : after) {
    if (reading.lines != before[subject].lines)
      warnings.push_back(
          {"other_reading", fmt::format("`guard` and `audit` now read {} otherwise", subject), reading.location});
  }
  // The service says which server's tool of that name is meant.
  for (const Event& event : new_model.events) {
    const auto old = std::ranges::find(old_model.events, event.name, &Event::name);
    if (event.is_operation() && old != old_model.events.end() && old->component != event.component)
      warnings.push_back({"other_reading",
                          fmt::format("`guard` and `audit` now take {} for a tool of '{}', and not of '{}'", event.name,
                                      event.component, old->component),
                          event.location});
  }
  return warnings;
}

}  // namespace orcheck::verify
