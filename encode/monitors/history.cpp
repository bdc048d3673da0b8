#include "encode/monitors/history.hpp"

namespace orcheck::encode {

Recording History::at(int slot, int event) {
  static const std::string what = "the bounded trace";
  std::vector<Slot>& slots = slots_[event];
  while (std::ssize(slots) < length_) {
    Slot& added = slots.emplace_back(Slot{storage_.add_state(Type{}, Value{}, what, {})});
    for (const Local& field : model_.events[event].fields) {
      added.fields.push_back(storage_.add_state(field.type, first_value(field.type, Query::Kind::last), what, {}));
    }
  }
  Recording recording{slots[slot].happens.value.scalar, {event}};
  for (const Stored& field : slots[slot].fields) recording.occurrence.fields.push_back(field.value);
  return recording;
}

Answer History::answer(const Query& query, const Type& type) {
  Answer answer = first_answer(terms_, type, query.kind);
  while (query.window > 0 && std::ssize(times_) < length_)
    times_.push_back(storage_.add_state(time_type({0, Int::infinity()}), Value{}, "the bounded trace", {}));
  if (query.window > 0) now_ = query.now;
  for (int slot = 0; slot < length_; ++slot) {
    const Term is_recent =
        query.window == 0 ? true_term
                          : terms_.less(terms_.subtract(now_, times_[slot].value.scalar), terms_.number(query.window));
    for (const int event : events_of(query)) {
      const Recording recording = at(slot, event);
      answer = choose(terms_, terms_.and_of(recording.happens, is_recent),
                      advance(terms_, query, type, answer, recording.occurrence), answer);
    }
  }
  return answer;
}

void History::shift(Transition& transition, const Recording& recording, const Recording& rejection) {
  for (std::size_t slot = 0; slot < times_.size(); ++slot)
    storage_.store(transition, times_[slot], slot + 1 < times_.size() ? times_[slot + 1].value : Symbolic::of(now_));
  for (const auto& [event, slots] : slots_) {
    for (int slot = 0; slot < length_; ++slot) {
      const Recording next = slot + 1 < length_                    ? at(slot + 1, event)
                             : model_.events[event].is_rejection() ? rejection
                                                                   : recording;
      const bool is_this_event = next.happens != false_term && next.occurrence.event == event;
      storage_.store(transition, slots[slot].happens, Symbolic::of(is_this_event ? next.happens : false_term));
      for (std::size_t field = 0; field < slots[slot].fields.size(); ++field) {
        const Stored& place = slots[slot].fields[field];
        const Symbolic blank = first_answer(terms_, place.type, Query::Kind::last).value;
        storage_.store(transition, place, is_this_event ? next.occurrence.fields[field] : blank);
      }
    }
  }
}

}  // namespace orcheck::encode
