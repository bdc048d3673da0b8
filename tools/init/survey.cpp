#include "tools/init/survey.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <map>

#include "monitor/guard/stored_runs.hpp"
#include "monitor/mapping/yaml.hpp"
#include "support/json.hpp"

namespace orcheck::tools::init {
namespace {

constexpr std::size_t most_fields = 200;
constexpr std::size_t most_faults = 100;
constexpr std::size_t longest_label = 80;
constexpr int deepest_value = 8;

void add_value(Shape& shape, const Json& value) {
  shape.nulls |= value.is_null();
  shape.booleans |= value.is_boolean();
  if (value.is_string()) shape.add_text(value.get_ref<const std::string&>());
  if (value.is_number()) {
    const auto number = value.get<double>();
    shape.numbers = true;
    shape.has_cents |= number != std::round(number);
    shape.has_finer_parts |= number != std::round(number) && number != std::round(number * 100) / 100;
  } else if (value.is_array()) {
    shape.elements.resize(1);
    shape.longest = std::max(shape.longest, value.size());
    for (const Json& element : value) add_value(shape.elements.front(), element);
  } else if (value.is_object()) {
    ++shape.objects;
    for (const auto& [name, member] : value.items()) {
      if (SurveyedField* field = shape.field(name)) {
        ++field->uses;
        add_value(field->shape, member);
      }
    }
  }
}

/// What is nested too deeply is dropped, since going through a value recurses.
Json parsed(std::string_view text) {
  return Json::parse(
      text, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) { return depth <= deepest_value; }, false);
}

void add_result(Shape& shape, std::string_view text) {
  Json value = parsed(text);
  if (value.is_discarded() && text.find('\n') != std::string_view::npos)
    value = parsed(monitor::json_from_yaml(text).value_or(""));
  add_value(shape, value.is_object() ? value : Json(""));
}

}  // namespace

void Shape::add_text(const std::string& text) {
  strings = true;
  ++text_count;
  if (is_open || std::ranges::count(texts, text) > 0) return;
  is_open = !is_listed && (texts.size() == most_texts || text.size() > longest_label);
  if (!is_open) texts.push_back(text);
}

SurveyedField* Shape::field(const std::string& name) {
  const auto found = std::ranges::find(fields, name, &SurveyedField::name);
  if (found != fields.end()) return &*found;
  return fields.size() < most_fields ? &fields.emplace_back(SurveyedField{name}) : nullptr;
}

void Shape::merge(const Shape& other) {
  if (other.numbers) {
    low = !numbers ? other.low : low && other.low ? std::min(low, other.low) : std::nullopt;
    high = !numbers ? other.high : high && other.high ? std::max(high, other.high) : std::nullopt;
  }
  for (const auto flag : {&Shape::nulls, &Shape::booleans, &Shape::numbers, &Shape::strings, &Shape::may_have_fraction,
                          &Shape::has_cents, &Shape::has_finer_parts, &Shape::is_open, &Shape::is_listed})
    this->*flag = this->*flag || other.*flag;
  const std::int64_t count = text_count + other.text_count;
  for (const std::string& text : other.texts) add_text(text);
  text_count = count;
  for (const Shape& element : other.elements) {
    elements.resize(1);
    elements.front().merge(element);
  }
  longest = std::max(longest, other.longest);
  objects += other.objects;
  for (const SurveyedField& theirs : other.fields) {
    if (SurveyedField* own = field(theirs.name)) {
      own->uses += theirs.uses;
      own->shape.merge(theirs.shape);
    }
  }
}

Survey survey_log(const std::string& path, const std::string& name, Starter& starter) {
  namespace logs = monitor::logs;
  Survey survey;
  std::map<std::string, std::size_t, std::less<>> indices;
  const auto on_run = [&](const logs::LogRun& run) {
    for (const logs::LogEntry& entry : run.entries) {
      if (entry.kind != logs::LogEntry::Kind::call) continue;
      const auto [known, is_new] = indices.emplace(entry.name, survey.size());
      if (is_new) survey.push_back({.name = known->first, .is_logged = true});
      SurveyedTool& tool = survey[known->second];
      if (const Json arguments = parsed(entry.arguments); arguments.is_object()) add_value(tool.arguments, arguments);
      if (entry.answered && !entry.flagged && !entry.reads_as_error) add_result(tool.result, entry.text);
    }
  };
  const auto on_fault = [&](const logs::LogFault& fault) {
    if (starter.faults.size() == most_faults) return;
    starter.faults.emplace_back(fmt::format("{}:{}:{}", name, fault.line, fault.column),
                                Diagnostic{{}, fault.message, fault.hint});
  };
  const auto on_unread = [&](const logs::LogUnread& unread) {
    on_fault({unread.line, 1, fmt::format("{} '{}' is not understood, and may hold a call", unread.what, unread.kind)});
  };
  monitor::guard::read_log_or_state(path, {on_run, on_fault, on_unread});
  return survey;
}

}  // namespace orcheck::tools::init
