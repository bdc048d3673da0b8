#include "interpret/attempt.hpp"

#include "interpret/state_cache.hpp"

namespace orcheck::interpret {
namespace {

void apply_line(const View& view, const Saying& line, Frame& frame, Denotation& denotation) {
  if (!holds(view, frame, line.guard)) return;
  Denotation::Row row{&line, frame};
  if (line.item) {
    row.item = find_item(view.model, line.item->is_item, line.item->index, evaluate_all(view, frame, line.item->args));
  }
  denotation.rows.push_back(std::move(row));
}

}  // namespace

Denotation denotation_of(const View& view, const Event& operation, const std::vector<Value>& fields) {
  Denotation denotation;
  for (const Saying& line : operation.says) {
    Frame frame = fields;
    for_each_round(view, frame, line.loops, [&] { apply_line(view, line, frame, denotation); });
  }
  denotation.defined = operation.says.empty() || denotation.rows.size() == 1;
  return denotation;
}

Attempt::Attempt(const View& before, int event, const Outcome& outcome)
    : event_(event),
      outcome_(outcome),
      now_(under_context(before, outcome.context)),
      denotation_(denotation_of(before, operation(), outcome.fields)) {
  now_.proposed = &outcome.proposed;
  now_.attempt = this;
}

const View& Attempt::after() const {
  if (!after_) {
    longer_trace_ = now_.trace;
    longer_trace_.record({event_, outcome_.fields, outcome_.next.depth, time_in(now_.model, now_.cells)});
    longer_memory_ = now_.memory;
    if (denotation_.item() >= 0) remember_said(denotation_.item(), longer_memory_);
    after_.emplace(View{now_.model, outcome_.proposed, longer_trace_, longer_memory_});
  }
  return *after_;
}

}  // namespace orcheck::interpret
