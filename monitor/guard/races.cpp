#include "monitor/guard/races.hpp"

#include "monitor/handlers.hpp"

namespace orcheck::monitor::guard {
namespace {

bool only_accumulates(const Model& model, const Block& block, int variable, bool depends) {
  const auto reads = [&](const Expr& expr) { return reads_variable(model, expr, variable); };
  return std::ranges::all_of(block, [&](const Statement& statement) {
    const bool reads_it = reads(statement.value) || std::ranges::any_of(statement.place.keys, reads);
    if (statement.stores() && statement.place.index == variable)
      return reads(statement.value) && !model.variables[variable].type.is_set();
    if (statement.stores()) return !depends && !reads_it;
    if (statement.kind == Statement::Kind::let) depends = depends || reads_it;
    return std::ranges::all_of(statement.blocks, [&](const Block& inner) {
      return only_accumulates(model, inner, variable, depends || reads_it);
    });
  });
}

std::size_t stamp_of(bool is_of_part, Use use) { return (is_of_part ? 2 : 0) + (use == Use::accumulates ? 1 : 0); }

}  // namespace

std::vector<std::vector<Use>> uses_in(const Model& model) {
  std::vector<std::vector<Use>> uses;
  for (const Event& event : model.events) {
    std::vector<Use>& own = uses.emplace_back(model.variables.size());
    for (const Handler& handler : event.safeguard_handlers) {
      for_each_store(handler.body, [&](const Statement& store) {
        const int variable = store.place.index;
        if (own[variable] != Use::none) return;
        const bool accumulates = std::ranges::all_of(event.safeguard_handlers, [&](const Handler& each) {
          return only_accumulates(model, each.body, variable, reads_variable(model, each.guard, variable));
        });
        own[variable] = accumulates ? Use::accumulates : Use::writes;
      });
    }
  }
  return uses;
}

Races::Path Races::path_to(int variable, const Partials& keys) {
  Path path{number_key(variable)};
  for (const Partial& key : keys) {
    if (key.unknown || key.value == generic_id) break;
    path.push_back(path.back() + value_key(key.value));
  }
  return path;
}

bool Races::View::has_race(int variable, const Partials& keys) const {
  const Path path = path_to(variable, keys);
  return std::ranges::any_of(path, [&](const std::string& place) {
    const Stamps stamps = races_.writes_.find(place).value_or(Stamps{});
    const auto is_later = [&](Use use) {
      return stamps[stamp_of(false, use)] > issued_ || (place == path.back() && stamps[stamp_of(true, use)] > issued_);
    };
    return is_later(Use::writes) || (races_.uses_[event_][variable] != Use::accumulates && is_later(Use::accumulates));
  });
}

Partial Races::View::read(int variable, const Partials& keys) const {
  // Where it accumulates, the write of another undoes its own, and so the write covers that order.
  if (races_.uses_[event_][variable] != Use::accumulates && has_race(variable, keys))
    return Partial(Unknown{Unknown::Cause::overlap, event_});
  const std::optional<Partial> ahead = read_ahead ? read_ahead(variable, keys) : std::nullopt;
  return ahead ? *ahead : races_.variables_.read(variable, keys);
}

bool Races::View::write(const Write& change) {
  races_.noted_.emplace_back(path_to(change.variable, change.keys), races_.uses_[event_][change.variable]);
  Write weakened = change;
  if (has_race(change.variable, change.keys))
    weakened.happens = change.happens & Truth(Unknown{Unknown::Cause::overlap, event_});
  return races_.variables_.write(weakened);
}

void Races::commit(std::int64_t message) {
  for (const auto& [path, use] : std::exchange(noted_, {})) {
    for (const std::string& place : path) {
      Stamps stamps = writes_.find(place).value_or(Stamps{});
      stamps[stamp_of(place != path.back(), use)] = message;
      writes_.set(place, stamps);
    }
  }
}

}  // namespace orcheck::monitor::guard
