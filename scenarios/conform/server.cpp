#include "scenarios/conform/server.hpp"

#include <fmt/core.h>

#include "frontend/instance.hpp"
#include "interpret/bases.hpp"
#include "interpret/execute.hpp"
#include "interpret/specification.hpp"
#include "model/strings/strings.hpp"
#include "scenarios/conform/free_choice.hpp"
#include "support/words.hpp"

namespace orcheck::scenarios {
namespace {

const Json& member_of(const Json& message, const char* name) {
  const auto found = message.find(name);
  if (found == message.end()) throw Misfit{fmt::format("'{}' is missing", name)};
  return *found;
}

std::vector<Value> locals_in(const Model& model, const std::vector<Local>& locals, const Json& message,
                             const char* name) {
  if (locals.empty()) return {};
  const Json& object = member_of(message, name);
  if (!object.is_object()) throw Misfit{fmt::format("'{}' is not an object", name)};
  return locals_from(model, locals, object);
}

}  // namespace

Server::Server(std::shared_ptr<const Model> model) : model_(std::move(model)) { require_single_verdicts(*model_); }

/// A map has a cell for each string that the instance has. With a new one, the run so far is played again in a larger
/// one.
void Server::make_room(const Json& message) {
  std::set<std::string> strings;
  add_strings(message, strings);
  if (std::ranges::all_of(strings, [this](const std::string& text) {
        return std::ranges::binary_search(model_->strings->members, Text(text), {}, &Strings::Member::text);
      }))
    return;
  model_ = std::make_shared<const Model>(frontend::with_further_strings(*model_, strings));
  for (const Json& earlier : std::exchange(messages_, {})) receive(earlier);
}

std::optional<Answer> Server::receive(const Json& message) {
  const Json& type = member_of(message, "type");
  if (type == "start") messages_.clear();
  if (has_string_keys(*model_)) {
    make_room(message);
    messages_.push_back(message);
  }
  if (type == "start") {
    start(message);
    return std::nullopt;
  }
  if (type != "event" && type != "attempt" && type != "rejected")
    throw Misfit{"'type' must be 'start', 'event', 'attempt' or 'rejected'"};
  if (!started_) throw Misfit{"the first message must be a 'start'"};
  if (const auto passed = message.find("passed"); passed != message.end()) {
    if (!passed->is_array()) throw Misfit{"'passed' is not an array"};
    for (const Json& world : *passed) move_to(with_world(world, "passed"));
  }
  set_clock(message);
  if (type == "attempt") return judge(message);
  type == "event" ? record(message) : record_rejection(message);
  return std::nullopt;
}

void Server::start(const Json& message) {
  state_ = {};
  for (const Variable& variable : model_->variables) {
    state_.cells.insert(state_.cells.end(), variable.cell_count, variable.initial.value_or(variable.type.value_at(0)));
  }
  state_.cells = with_world(member_of(message, "world"), "world");
  started_ = true;
}

void Server::record(const Json& message) {
  const int index = event_of(message);
  const Event& event = model_->events[index];
  const interpret::Frame fields = locals_in(*model_, event.fields, message, "fields");
  const int said = interpret::denotation_of(interpret::view_of(*model_, state_), event, fields).item();
  move_to(with_world(member_of(message, "world"), "world"));
  if (said >= 0) interpret::remember_said(said, state_.memory);
  react(index, fields);
}

void Server::record_rejection(const Json& message) {
  const Event& operation = model_->events[event_of(message)];
  if (!operation.is_operation()) throw Misfit{fmt::format("'{}' is an event, not an operation", operation.name)};
  if (operation.rejection >= 0)
    react(operation.rejection, locals_in(*model_, model_->events[operation.rejection].fields, message, "fields"));
}

void Server::set_clock(const Json& message) {
  if (!model_->is_timed()) return;
  const Value now = value_from(*model_, time_type(), member_of(message, "now"), "'now'");
  const int cell = model_->clock_cell();
  if (now < state_.cells[cell])
    throw Misfit{fmt::format("'now' goes back from {} to {}", state_.cells[cell].scalar.str(), now.scalar.str())};
  if (now == state_.cells[cell]) return;
  std::vector<Value> cells = state_.cells;
  cells[cell] = now;
  move_to(std::move(cells));
}

void Server::react(int event, const std::vector<Value>& fields) {
  const interpret::Choose choose = [](const Type& type) {
    return type.value_at(0);
  };  // No verdict depends on a choice.
  interpret::Executor executor{*model_, state_.cells, state_.trace, state_.memory, choose};
  interpret::record(executor, state_, event, fields);
  if (executor.fault) {
    throw Misfit{fmt::format("at this event the safeguard stores a value that does not fit, at {}",
                             line_reference(executor.fault->statement->location))};
  }
}

Answer Server::judge(const Json& message) {
  const int index = event_of(message);
  const Event& operation = model_->events[index];
  if (!operation.is_operation()) throw Misfit{fmt::format("'{}' is an event, not an operation", operation.name)};
  std::vector<Value> cells = with_world(member_of(message, "world"), "world");
  if (cells != state_.cells) move_to(std::move(cells));
  const interpret::Outcome outcome{.next = {.depth = state_.depth + 1},
                                   .fields = locals_in(*model_, operation.fields, message, "fields"),
                                   .context = locals_in(*model_, model_->context, message, "context"),
                                   .proposed = with_world(member_of(message, "proposed"), "proposed")};
  const interpret::Attempt attempt(interpret::view_of(*model_, state_), index, outcome);
  const interpret::Decision decision = interpret::decide(
      attempt.now(), operation, outcome.fields, operation.check ? interpret::Assessment{} : interpret::assess(attempt));
  if (decision.reasons.empty()) return {decision.accepted};
  return {false, decision.reasons.front().kind};
}

int Server::event_of(const Json& message) const {
  const Json& name = member_of(message, "name");
  if (!name.is_string()) throw Misfit{"'name' is not a string"};
  const auto& text = name.get_ref<const std::string&>();
  const auto found = std::ranges::find(model_->events, text, &Event::name);
  if (found == model_->events.end() || found->is_rejection())
    throw Misfit{"the model has no event or operation " + excerpt(text)};
  return static_cast<int>(found - model_->events.begin());
}

std::vector<Value> Server::with_world(const Json& world, const char* member) const {
  if (!world.is_object()) throw Misfit{fmt::format("'{}' does not hold an object", member)};
  std::vector<Value> cells = state_.cells;
  for (const Variable& variable : model_->variables) {
    if (variable.owner != Owner::world) continue;
    const auto found = world.find(variable.name);
    if (found == world.end()) throw Misfit{fmt::format("'{}' is missing from '{}'", variable.name, member)};
    read_variable(*model_, variable, *found, cells);
  }
  return cells;
}

void Server::move_to(std::vector<Value> cells) {
  interpret::Memory memory = state_.memory;
  interpret::remember_state(interpret::view_of(*model_, state_), memory);
  state_.memory = std::move(memory);
  state_.cells = std::move(cells);
  ++state_.depth;
}

}  // namespace orcheck::scenarios
