#include "monitor/mapping/mapping.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "monitor/mapping/evaluator.hpp"
#include "monitor/mapping/values.hpp"

namespace orcheck::monitor {
namespace {

struct Tool {
  std::string_view name;
  bool is_ambiguous = false;
};

/// What the calls of one tool stand for. An ignored tool has no lines.
struct Meaning {
  std::vector<LogLine> lines;
  std::vector<LogOutcome> outcomes;
};

/// For an operation or event that has no `log` line: each field is read by its name.
LogLine line_by_name(const Model& model, int event) {
  LogLine line{.location = model.events[event].location, .event = event};
  line.fields.resize(model.events[event].fields.size());
  return line;
}

ByText<Meaning> meanings_of_tools(const Model& model, const LogBlock& block) {
  ByText<Meaning> tools;
  for (const LogLine& line : block.lines) {
    for (const std::string& tool : line.tools) tools[tool].lines.push_back(line);
  }
  // A line about another event must not take a tool away from its own policy.
  for (int index = 0; index < std::ssize(model.events); ++index) {
    const Event& event = model.events[index];
    if (!event.is_operation()) continue;
    std::vector<LogLine>& lines = tools[event.name].lines;
    if (std::ranges::count(lines, index, &LogLine::event) > 0) continue;
    lines.insert(lines.begin(), line_by_name(model, index));
  }
  for (auto& [tool, meaning] : tools) {
    for (const LogOutcome& outcome : block.outcomes) {
      if (outcome.tools.empty() || std::ranges::count(outcome.tools, tool) > 0) meaning.outcomes.push_back(outcome);
    }
  }
  for (const auto& [tool, location] : block.ignored) tools[tool] = {};
  return tools;
}

/// The namespace and the tool's own name. There is no namespace if the first is empty.
std::pair<std::string_view, std::string_view> split_name(const logs::LogEntry& entry) {
  constexpr std::string_view prefix = "mcp__";
  const std::string_view name = entry.name;
  if (entry.namespace_size > 0) return {name.substr(0, entry.namespace_size), name.substr(entry.namespace_size + 1)};
  const std::size_t split = name.starts_with(prefix) ? name.find("__", prefix.size()) : std::string_view::npos;
  if (split == std::string_view::npos) return {"", name};
  return {name.substr(prefix.size(), split - prefix.size()), name.substr(split + 2)};
}

}  // namespace

struct Mapping::Parts {
  Parts(const Model& mapped, const LogBlock& block)
      : model(mapped),
        tools(meanings_of_tools(mapped, block)),
        asks(block.asks),
        values(mapped, data),
        evaluator(data) {
    for (const LogLine& line : block.lines) {
      if (line.tools.empty()) turn_lines.push_back(line);
    }
    for (const Event& event : mapped.events) {
      if (event.is_operation()) services[event.name] = event.component;
    }
    for (const LogLine& line : block.lines) {
      const Event& event = mapped.events[line.event];
      for (const std::string& tool : line.tools) {
        if (event.is_operation()) services.try_emplace(tool, event.component);
      }
    }
  }

  void decide_outcome(const logs::LogEntry& entry, const Meaning& meaning, LoggedStep& step);
  /// `common` has what all the steps of the entry share. The first `bound` of the line's `for`s have their values.
  void expand(const LogLine& line, const LoggedStep& common, std::size_t bound = 0);
  void add_step(const LogLine& line, const LoggedStep& common, bool is_certain);
  const Datum& by_name(const Event& event, int field);
  void name_tools(const logs::LogRun& run);
  /// Of an entry that is no call.
  void add_happening(const logs::LogEntry& entry, LoggedStep common);

  const Model& model;
  ByText<Meaning> tools;
  std::vector<LogLine> turn_lines;
  std::vector<LogAsk> asks;
  LogData data;
  ValueReader values;
  LogEvaluator evaluator;
  bool adds_rejections = true;
  std::vector<LoggedStep> steps;
  ByText<std::string_view> services;  ///< By tool.
  std::vector<Tool> run_tools;        ///< By entry.
};

void Mapping::Parts::decide_outcome(const logs::LogEntry& entry, const Meaning& meaning, LoggedStep& step) {
  bool may_have_failed = !entry.answered || entry.flagged || entry.reads_as_error;
  step.executed = !may_have_failed;
  step.is_failure_guessed = entry.reads_as_error && !entry.flagged;
  if (entry.is_doubtful) std::tie(step.executed, step.is_certain) = std::pair(true, false);
  if (!entry.answered) return;
  for (const LogOutcome& outcome : meaning.outcomes) {
    const Datum& applies = evaluator.test(outcome.condition);
    if (is_true(applies)) {
      may_have_failed = outcome.failed;
      step.is_failure_guessed = false;
      step.executed = !outcome.failed;
    } else if (!applies.is_value() && applies.kind != Datum::Kind::absent) {
      (outcome.failed ? may_have_failed : step.executed) = true;
    }
  }
  step.is_certain = step.executed != may_have_failed;
}

void Mapping::Parts::expand(const LogLine& line, const LoggedStep& common, std::size_t bound) {
  if (bound == line.loops.size()) {
    const Datum* applies = line.guard ? &evaluator.test(*line.guard) : nullptr;
    if (applies == nullptr || !is_false(*applies)) add_step(line, common, applies == nullptr || is_true(*applies));
    return;
  }
  const Datum& list = data.open(evaluator.evaluate(line.loops[bound]));
  if (list.kind == Datum::Kind::array) {
    for (const Datum& part : list.parts) {
      evaluator.bind(bound, part);
      expand(line, common, bound + 1);
    }
    return;
  }
  // The guard may rule out every member of a list that cannot be seen.
  for (; bound < line.loops.size(); ++bound) evaluator.bind(bound, unseen_datum);
  if (!line.guard || !is_false(evaluator.test(*line.guard))) add_step(line, common, false);
}

void Mapping::Parts::add_step(const LogLine& line, const LoggedStep& common, bool is_certain) {
  const Event& event = model.events[line.event];
  // Only an operation can be attempted in vain.
  if (!common.executed && !event.is_operation()) return;
  LoggedStep& step = steps.emplace_back(common);
  step.event = line.event;
  step.is_failure_guessed = common.is_failure_guessed && event.kind == Event::Kind::read && !common.executed;
  step.is_certain = common.is_certain && is_certain;
  step.fields.resize(event.fields.size());
  for (int field = 0;
       is_certain && field < (step.executed && step.is_certain ? std::ssize(event.fields) : event.param_count);
       ++field) {
    const std::optional<LogExpr>& given = line.fields[field];
    step.fields[field] =
        values.read(given ? evaluator.evaluate(*given) : by_name(event, field), event.fields[field].type);
  }
  if (event.rejection < 0 || !adds_rejections || (common.executed && common.is_certain)) return;
  LoggedStep rejection = step;
  std::tie(rejection.event, rejection.executed) = std::pair(event.rejection, true);
  rejection.fields.resize(event.param_count);
  steps.push_back(std::move(rejection));
}

const Datum& Mapping::Parts::by_name(const Event& event, int field) {
  const std::string& name = event.fields[field].name;
  if (field < event.param_count) return data.member(evaluator.arguments(), name);
  const Datum& result = data.open(evaluator.result());
  const bool is_only_result = std::ssize(event.fields) == event.param_count + 1;
  if (is_only_result && result.kind != Datum::Kind::object)
    return event.fields[field].type.is_collection() || !result.is_value() ? result : evaluator.result();
  const Datum& member = data.member(result, name);
  // Plain text with a colon in it is YAML too.
  const bool is_text = evaluator.result().kind == Datum::Kind::string && !evaluator.result().text.starts_with('{');
  if (is_only_result && is_text && !member.is_value() && !event.fields[field].type.is_record())
    return evaluator.result();
  const auto is_there = [&](const Local& other) { return data.member(result, other.name).is_value(); };
  if (is_text && !is_only_result && std::ranges::none_of(std::span(event.fields).subspan(event.param_count), is_there))
    return unseen_datum;
  return is_only_result && event.fields[field].type.is_record() && !member.is_value() ? result : member;
}

/// A tool goes by its whole name if the model has that, and otherwise by its own if it is of the operation's service.
/// In a run that never has that service as a namespace, a namespace says nothing, unless two have the tool.
void Mapping::Parts::name_tools(const logs::LogRun& run) {
  std::set<std::string_view> spaces;
  std::map<std::string_view, std::set<std::string_view>> spaces_of;
  for (const logs::LogEntry& entry : run.entries) {
    if (entry.namespace_size == 0) continue;
    spaces_of[entry.name.substr(entry.namespace_size + 1)].insert(
        *spaces.insert(entry.name.substr(0, entry.namespace_size)).first);
  }
  run_tools.clear();
  for (const logs::LogEntry& entry : run.entries) {
    Tool& tool = run_tools.emplace_back(Tool{entry.name});
    const auto [space, own] = split_name(entry);
    if (space.empty() || tools.contains(entry.name)) continue;
    const bool is_prefixed = entry.namespace_size == 0;
    const auto service = services.find(own);
    if (service != services.end() && symbol_spelling(service->second) == symbol_spelling(space)) {
      tool.name = own;
    } else if (!is_prefixed && tools.contains(own) &&
               (service == services.end() || !spaces.contains(service->second))) {
      tool = {own, spaces_of[own].size() > 1};
    }
  }
}

void Mapping::Parts::add_happening(const logs::LogEntry& entry, LoggedStep common) {
  using Kind = logs::LogEntry::Kind;
  evaluator.start(entry);
  common.is_certain = !entry.is_doubtful && entry.kind != Kind::lost;
  if (entry.kind == Kind::user) {
    for (const LogLine& line : turn_lines) expand(line, common);
    return;
  }
  common.call = entry.kind == Kind::yes ? 0 : -1;
  if (entry.kind == Kind::yes) {
    for (const auto& [index, line] : asks) {
      const Authority& authority = model.authorities[index];
      if (authority.name != entry.name) continue;
      for (const Local& param : authority.params)
        evaluator.bind(param.slot, data.member(evaluator.arguments(), param.name));
      expand(line, common);
    }
    return;
  }
  const auto can_be_reported = [](const Event& event) { return event.kind == Event::Kind::event; };
  const auto is_named = [&](const Event& event) { return can_be_reported(event) && event.name == entry.name; };
  // It may be another's name misspelt, or from before the model was changed.
  const bool may_be_any = std::ranges::none_of(model.events, is_named);
  common.is_certain = common.is_certain && !may_be_any;
  for (int index = 0; index < std::ssize(model.events); ++index) {
    if (may_be_any ? can_be_reported(model.events[index]) : is_named(model.events[index]))
      add_step(line_by_name(model, index), common, true);
  }
}

void Mapping::number_ids_by(IdNumbering numbering) { parts_->values.numbering = std::move(numbering); }

std::string_view Mapping::tool_for(const logs::LogEntry& call) const {
  const auto [space, own] = split_name(call);
  if (space.empty() || parts_->tools.contains(call.name)) return call.name;
  const auto service = parts_->services.find(own);
  return service != parts_->services.end() && symbol_spelling(service->second) == symbol_spelling(space) ? own
                                                                                                         : call.name;
}

std::vector<int> Mapping::events_of(std::string_view tool) const {
  std::vector<int> events;
  if (const auto found = parts_->tools.find(tool); found != parts_->tools.end()) {
    for (const LogLine& line : found->second.lines) events.push_back(line.event);
  }
  return events;
}

std::optional<bool> Mapping::has_succeeded(const logs::LogEntry& call) {
  const auto tool = parts_->tools.find(tool_for(call));
  if (tool == parts_->tools.end()) return !call.flagged;
  LoggedStep outcome;
  parts_->evaluator.start(call);
  parts_->decide_outcome(call, tool->second, outcome);
  return outcome.is_certain ? std::optional(outcome.executed) : std::nullopt;
}

std::vector<LoggedStep> Mapping::steps_of(const logs::LogEntry& entry) {
  Parts& parts = *parts_;
  const LoggedStep common{.time = entry.time};
  parts.steps.clear();
  parts.adds_rejections = false;
  if (entry.kind != logs::LogEntry::Kind::call) {
    parts.add_happening(entry, common);
  } else if (const auto tool = parts.tools.find(tool_for(entry)); tool != parts.tools.end()) {
    parts.evaluator.start(entry);
    for (const LogLine& line : tool->second.lines) parts.expand(line, common);
  }
  return std::exchange(parts.steps, {});
}

std::string_view Mapping::tool_of(std::size_t entry) const { return parts_->run_tools[entry].name; }

Mapping::Mapping(const Model& model) : parts_(std::make_unique<Parts>(model, model.log ? *model.log : LogBlock{})) {}

Mapping::~Mapping() = default;

Mapping::Standing Mapping::standing_of(std::string_view tool) const {
  const auto found = parts_->tools.find(tool);
  if (found == parts_->tools.end()) return Standing::unknown;
  return found->second.lines.empty() ? Standing::ignored : Standing::named;
}

std::vector<std::string_view> Mapping::names() const {
  std::vector<std::string_view> names;
  for (const auto& [tool, meaning] : parts_->tools) {
    if (!meaning.lines.empty()) names.emplace_back(tool);
  }
  std::ranges::sort(names);
  return names;
}

LoggedRun Mapping::map(const logs::LogRun& run) {
  Parts& parts = *parts_;
  parts.steps.reserve(run.entries.size());
  parts.name_tools(run);
  std::int64_t calls = 0;
  for (std::int64_t index = 0; index < std::ssize(run.entries); ++index) {
    const logs::LogEntry& entry = run.entries[index];
    LoggedStep common{
        .entry = index, .issued_at = entry.issued_at, .answered_at = entry.answered_at, .time = entry.time};
    if (entry.kind != logs::LogEntry::Kind::call) {
      parts.add_happening(entry, common);
      continue;
    }
    common.call = ++calls;
    const auto tool = parts.tools.find(tool_of(index));
    if (tool == parts.tools.end()) continue;
    parts.evaluator.start(entry);
    parts.adds_rejections = !entry.is_never_rejected;
    parts.decide_outcome(entry, tool->second, common);
    common.is_certain = common.is_certain && !parts.run_tools[index].is_ambiguous;
    for (const LogLine& line : tool->second.lines) parts.expand(line, common);
  }
  return {std::exchange(parts.steps, {}), parts.values.take_ids()};
}

}  // namespace orcheck::monitor
