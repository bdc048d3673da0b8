#include "monitor/guard/live_run.hpp"

#include "monitor/guard/in_flight.hpp"
#include "monitor/guard/wording.hpp"

namespace orcheck::monitor::guard {

LiveRun::LiveRun(Policy& enforced, Rows* rows)
    : policy(enforced),
      storage{rows},
      history(policy.model, policy.cones, storage),
      id_counts(policy.model.id_types.size()),
      variables(policy.model, storage, id_counts),
      races(policy.uses, storage, variables),
      beliefs(policy.model),
      evaluator{.model = policy.model,
                .history = history,
                .id_counts = id_counts,
                .beliefs = &beliefs,
                .safeguard = &variables},
      counters_(storage),
      times_(storage),
      calls_(storage),
      questions_(storage),
      pending_(storage),
      memories_(storage) {
  if (!counters_.find("")) {
    variables.start();
    counters_.set("", Counters{});
  }
  storage.keeps_journal = true;
}

std::vector<Pending> LiveRun::pending_of(const std::set<int>& events) const {
  std::vector<Pending> found;
  for (const int event : events) {
    pending_.go_back(number_key(event), [&](const std::string& /*key*/, const Pending& each) {
      found.push_back(each);
      return true;
    });
  }
  return found;
}

std::vector<LoggedStep> LiveRun::steps_of(const Message& message, const Message* result) {
  std::string room;
  logs::LogEntry entry = entry_of(message, room);
  if (result != nullptr) std::tie(entry.answered, entry.text) = std::pair(true, std::string_view(result->body));
  policy.mapping.number_ids_by(
      [this](int id_type, std::string_view text) { return history.number_of_id(id_type, text); });
  std::vector<LoggedStep> steps = policy.mapping.steps_of(entry);
  for (int type = 0; type < std::ssize(id_counts); ++type) {
    const IdType& declared = policy.model.id_types[type];
    id_counts[type] = std::max(history.id_total(type), Int(declared.was_open ? 0 : declared.size));
  }
  return steps;
}

void LiveRun::recall() {
  if (policy.cones.uses_knowledge) beliefs.memory = memories_.find("").value_or(Beliefs(policy.model).memory);
}

Handling LiveRun::take(Position position, const LoggedStep& step, Position until, Unknown doubt) {
  if (!policy.cones.is_kept[step.event]) return {};
  history.times = {step.time.value(), step.time.value()};
  recall();
  if (policy.cones.uses_knowledge) beliefs.attend(evaluator, step);
  history.record(position, step, until, doubt);
  if (policy.cones.uses_knowledge) {
    LoggedStep said = step;
    said.is_certain = step.is_certain && !doubt;
    beliefs.record(evaluator, said);
    memories_.set("", beliefs.memory);
  }
  if (policy.model.events[step.event].safeguard_handlers.empty()) return {};
  Races::View view(races, step.event, position / positions_per_message);
  view.read_ahead = std::bind_front(&LiveRun::read_ahead, this, step.event);
  history.pending = pending_of(policy.cones.handlers_look_at[step.event]);
  const Handling handling = handle(position, step, doubt ? Truth(doubt) : happened(step), view);
  history.pending.clear();
  return handling;
}

Handling LiveRun::handle(Position position, const LoggedStep& step, Truth happens, Races::View& view) {
  const Interval present = history.times;
  std::int64_t time = step.time.value();
  for (std::size_t variable = 0; policy.model.is_timed() && variable < policy.model.variables.size(); ++variable) {
    if (policy.uses[step.event][variable] != Use::accumulates || !policy.model.variables[variable].type.is_list())
      continue;
    time = std::max(time, times_.find(number_key(variable)).value_or(0));
    times_.set(number_key(variable), time);
  }
  history.times = {time, time};
  history.viewpoint = position;
  const Handling handling = run_handlers(evaluator, view, step, happens, !step.is_certain);
  history.viewpoint.reset();
  history.times = present;
  return handling;
}

std::optional<Partial> LiveRun::read_ahead(int event, int variable, const Partials& keys) {
  std::set<int> all;
  bool bears_on_it = false;
  for (int other = 0; other < std::ssize(policy.uses); ++other) {
    all.insert(other);
    const Use use = policy.uses[other][variable];
    if (use == Use::none || (use == Use::accumulates && policy.uses[event][variable] == use)) continue;
    bears_on_it = bears_on_it || pending_.last(number_key(other), end_of(number_key(other)));
  }
  if (!bears_on_it) return std::nullopt;
  std::vector<Pending> visible = std::exchange(history.pending, pending_of(all));

  const std::optional<Position> viewpoint = history.viewpoint;
  Partial value = storage.tentatively([&] {
    widen_for_calls_in_flight(*this, true);
    return variables.read(variable, keys);
  });
  history.pending = std::move(visible);
  history.viewpoint = viewpoint;
  // It will still be unknown when that call has ended.
  if (value.unknown.cause == Unknown::Cause::in_flight) value.unknown.cause = Unknown::Cause::overlap;
  return value;
}

bool LiveRun::is_kept(const Message& call, bool as_rejection) const {
  std::string room;
  return std::ranges::any_of(policy.mapping.events_of(policy.mapping.tool_for(entry_of(call, room))), [&](int event) {
    const int meant = as_rejection ? policy.model.events[event].rejection : event;
    return meant >= 0 && policy.cones.is_kept[meant];
  });
}

void LiveRun::note_issue(Counters& counters) {
  counters.latest_issue = counters.messages;
  if (policy.model.is_timed()) history.note_time(counters.time, (counters.messages + 1) * positions_per_message - 1);
}

std::string LiveRun::take_at_once(std::vector<LoggedStep> steps, const Message& message, Counters& counters) {
  std::string problem;
  Position position = counters.messages * positions_per_message;
  for (const LoggedStep& step : steps) {
    // An event that does not fit may have been meant otherwise, so it grants nothing.
    const Unknown unfit =
        message.type == Message::Type::event && step.is_certain ? first_unknown(frame_of(step)) : Unknown{};
    const Handling handling = take(position++, step, -1, unfit);
    if (unfit) problem = cause_text(policy.model, unfit);
    if (handling.fault != nullptr) problem = fault_text(policy.model, *handling.fault);
    if (policy.cones.is_kept[step.event]) note_issue(counters);
  }
  // What was lost may have been any of these, in any order.
  for (bool loses = steps.size() > 1 && !steps.front().is_certain && steps.front().call < 0;
       std::exchange(loses, false);) {
    for (const LoggedStep& step : steps) loses |= take(position++, step).loses;
  }
  return problem;
}

void LiveRun::begin(const Message& call, Counters& counters) {
  const bool is_asked = call.verdict == Message::Verdict::ask && !call.grants.empty();
  if (is_asked && !call.proceeds) return calls_.set(call.id, OpenCall{call});
  OpenCall open{call, counters.messages, ++counters.calls};
  std::vector<LoggedStep> steps;
  for (const Message& yes : yeses_to(call)) std::ranges::move(steps_of(yes), std::back_inserter(steps));
  const bool may_be_rejected = (is_asked || !call.proceeds) && is_kept(call, true);
  for (LoggedStep& step :
       may_be_rejected || (call.proceeds && is_kept(call, false)) ? steps_of(call) : std::vector<LoggedStep>()) {
    step.call = open.number;
    if (call.proceeds) steps.push_back(step);
    const Event& event = policy.model.events[step.event];
    if (!may_be_rejected || event.rejection < 0) continue;
    step.event = event.rejection;
    step.fields.resize(event.param_count);
    steps.push_back(std::move(step));
  }
  if (!call.proceeds) return void(take_at_once(std::move(steps), call, counters));

  Position position = counters.messages * positions_per_message;
  for (LoggedStep& step : steps) {
    if (!policy.cones.is_kept[step.event]) continue;
    open.pending_keys.push_back(number_key(step.event) + number_key(position));
    pending_.set(open.pending_keys.back(),
                 Pending{position++, std::move(step), call.id, is_asked ? call.authority : ""});
  }
  if (!open.pending_keys.empty()) {
    ++counters.in_flight;
    if (is_asked) questions_.set(value_key(string_value(call.id)), call.id);
    note_issue(counters);
  }
  calls_.set(call.id, std::move(open));
}

/// Gives the `until` of its steps.
Position LiveRun::close(const OpenCall& open, Counters& counters) {
  calls_.set(open.message.id, std::nullopt);
  if (!open.message.grants.empty()) questions_.set(value_key(string_value(open.message.id)), std::nullopt);
  counters.in_flight -= open.pending_keys.empty() ? 0 : 1;
  for (const std::string& key : open.pending_keys) pending_.set(key, std::nullopt);
  return counters.latest_issue > open.issued ? (counters.latest_issue + 1) * positions_per_message - 1 : -1;
}

/// A host tells nothing of a person's no. But by their next turn, its questions are over.
void LiveRun::close_questions(Counters& counters) {
  questions_.go_back("", [&](const std::string& /*key*/, const std::string& id) {
    const OpenCall open = calls_.find(id).value();
    std::vector<Pending> steps;
    for (const std::string& key : open.pending_keys) steps.push_back(pending_.find(key).value());
    const Position until = close(open, counters);
    for (const Pending& each : steps) take(each.position, each.step, until, {Unknown::Cause::perhaps, each.step.event});
    return true;
  });
}

void LiveRun::finish(const Message& result, Counters& counters) {
  const OpenCall open = calls_.find(result.id).value();
  const Position until = close(open, counters);
  if (open.pending_keys.empty()) return;
  Position position = open.issued * positions_per_message;
  for (const Message& yes : yeses_to(open.message)) {
    for (const LoggedStep& step : steps_of(yes)) take(position++, step, until);
  }
  std::string room;
  logs::LogEntry entry = entry_of(open.message, room);
  std::tie(entry.answered, entry.text, entry.flagged) =
      std::tuple(true, std::string_view(result.body), result.is_negative);
  const std::optional<bool> has_succeeded = policy.mapping.has_succeeded(entry);
  if (has_succeeded == false) return;
  for (LoggedStep& step : steps_of(open.message, has_succeeded ? &result : nullptr)) {
    step.call = open.number;
    take(position++, step, until, has_succeeded ? Unknown{} : Unknown{Unknown::Cause::perhaps, step.event});
  }
}

std::string LiveRun::apply(const Message& message) {
  using enum Message::Type;
  Counters after = counters();
  ++after.messages;
  after.time = message.time.value();
  races.forget();
  std::string problem;
  if (message.type == call) begin(message, after);
  if (message.type == result) finish(message, after);
  if (message.type == answer) calls_.set(message.id, std::nullopt);
  if (message.type == user || message.type == event || message.type == yes || message.type == lost) {
    if (message.type == user) close_questions(after);
    problem = take_at_once(steps_of(message), message, after);
  }
  if (after.in_flight > 0) races.commit(after.messages);
  counters_.set("", after);
  return problem;
}

bool has_event(const Model& model, std::string_view name) {
  return std::ranges::any_of(
      model.events, [&](const Event& event) { return event.kind == Event::Kind::event && event.name == name; });
}

}  // namespace orcheck::monitor::guard
