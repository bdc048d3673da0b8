#include "model/implicit.hpp"

#include <algorithm>

namespace orcheck::inline model {

void add_clock(Model& model, const Location& first_use) {
  if (model.is_timed()) return;
  model.clock = static_cast<int>(model.variables.size());
  const Type instant = time_type({0, Int::infinity()});
  model.variables.push_back({{"now", "", first_use}, Owner::clock, {}, instant, Value{}, model.cell_count++});

  const Local duration{"duration", time_type({1, Int::infinity()})};
  const Expr now{.op = Expr::Op::variable, .type = instant, .index = model.clock};
  const Expr later{
      .op = Expr::Op::add, .type = duration.type, .args = {now, {.op = Expr::Op::local, .type = duration.type}}};
  Action& wait = model.actions.emplace_back(
      Action{{"wait", "", first_use}, Action::Kind::wait, Owner::clock, -1, {duration}, {.value = 1}});
  wait.body.push_back({.kind = Statement::Kind::assign, .place = {.index = model.clock}, .value = later});
  wait.fair = true;
}

void add_rejections(Model& model) {
  for (std::size_t index = 0; index < model.events.size(); ++index) {
    Event& operation = model.events[index];
    if (!operation.is_operation() || operation.rejection >= 0) continue;
    operation.rejection = static_cast<int>(model.events.size());
    Event rejection{{"rejected " + operation.name, "", operation.location}, Event::Kind::rejection, Owner::safeguard};
    rejection.fields.assign(operation.fields.begin(), operation.fields.begin() + operation.param_count);
    rejection.param_count = operation.param_count;
    model.events.push_back(std::move(rejection));
  }
}

bool records_rejections(const Model& model) { return std::ranges::any_of(model.events, &Event::is_rejection); }

bool sees_rejections(const Model& model, const Pattern& pattern) {
  return std::ranges::any_of(pattern, [&](const Match& match) { return model.events[match.event].is_rejection(); });
}

}  // namespace orcheck::inline model
