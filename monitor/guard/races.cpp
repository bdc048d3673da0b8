#include "monitor/guard/races.hpp"

#include "monitor/handlers.hpp"

namespace orcheck::monitor::guard {

Races::Races(const Model& model, Storage& storage, Variables& variables)
    : model_(model), variables_(variables), accesses_(storage) {}

Races::Path Races::path_to(int variable, const Partials& keys) {
  Path path{number_key(variable)};
  for (const Partial& key : keys) {
    if (key.unknown || key.value == generic_id) break;
    path.push_back(path.back() + value_key(key.value));
  }
  return path;
}

bool Races::was_accessed(const Path& path, std::int64_t after,
                         const std::function<bool(const Access&)>& conflicts) const {
  return std::ranges::any_of(path, [&](const std::string& place) {
    return std::ranges::any_of(accesses_.find(place).value_or(std::vector<Access>()), [&](const Access& access) {
      return access.message > after && (!access.is_of_part || place == path.back()) && conflicts(access);
    });
  });
}

Partial Races::View::read(int variable, const Partials& keys) const {
  const Path path = path_to(variable, keys);
  races_.noted_.emplace_back(path, Access{Access::Kind::read, event_});
  // Of a variable that it also writes, the write decides what the order means.
  bool is_written = false;
  for (const Handler& handler : races_.model_.events[event_].safeguard_handlers)
    for_each_store(handler.body, [&](const Statement& store) { is_written |= store.place.index == variable; });
  if (!is_written &&
      races_.was_accessed(path, issued_, [](const Access& other) { return other.kind != Access::Kind::read; }))
    return Partial(Unknown{Unknown::Cause::overlap, event_});
  return races_.variables_.read(variable, keys);
}

bool Races::View::write(const Write& change) {
  const bool is_of_member = change.keys.size() > races_.model_.variables[change.variable].keys.size();
  const bool is_update = !is_of_member && reads_variable(races_.model_, change.statement->value, change.variable);
  const Path path = path_to(change.variable, change.keys);
  races_.noted_.emplace_back(path, Access{is_update ? Access::Kind::update : Access::Kind::overwrite, event_});
  const bool has_race = races_.was_accessed(path, issued_, [&](const Access& other) {
    return other.kind == Access::Kind::overwrite ||
           (!is_update && (other.kind == Access::Kind::update || other.event != event_));
  });
  Write weakened = change;
  if (has_race) weakened.happens = change.happens & Truth(Unknown{Unknown::Cause::overlap, event_});
  return races_.variables_.write(weakened);
}

void Races::commit(std::int64_t message) {
  for (auto& [path, access] : std::exchange(noted_, {})) {
    access.message = message;
    for (const std::string& place : path) {
      access.is_of_part = place != path.back();
      std::vector<Access> all = accesses_.find(place).value_or(std::vector<Access>());
      const Access& latest = access;
      std::erase_if(all, [&](const Access& old) {
        return old.kind == latest.kind && old.event == latest.event && old.is_of_part == latest.is_of_part;
      });
      all.push_back(access);
      accesses_.set(place, std::move(all));
    }
  }
}

}  // namespace orcheck::monitor::guard
