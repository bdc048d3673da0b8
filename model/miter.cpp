#include "model/miter.hpp"

#include <fmt/format.h>

#include "model/spelling.hpp"

namespace orcheck::inline model {
namespace {

bool same_values(const Type& a, const Type& b) {
  if (!have_same_shape(a, b)) return false;
  if (!a.is_scalar()) return std::ranges::equal(a.parts, b.parts, same_values);
  return a.kind == Type::Kind::symbol ? std::ranges::is_permutation(a.symbols, b.symbols) : a.range == b.range;
}

template <class Named>
int position_of(const std::vector<Named>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  return found == all.end() ? -1 : static_cast<int>(found - all.begin());
}

const Statement* first_choice(const Block& block) {
  for (const Statement& statement : block) {
    if (statement.kind == Statement::Kind::choose || statement.kind == Statement::Kind::either) return &statement;
    for (const Block& inner : statement.blocks) {
      if (const Statement* choice = first_choice(inner)) return choice;
    }
  }
  return nullptr;
}

class Matcher {
 public:
  Matcher(const Model& runner, Miter& miter) : runner_(runner), follower_(miter.follower), miter_(miter) {}

  void run() {
    for (const IdType& type : follower_.id_types) {
      const int twin = position_of(runner_.id_types, type.name);
      if (twin >= 0 && runner_.id_types[twin].size != type.size) differs(type, "has another size");
    }
    if (problems_.empty()) {
      miter_.world.assign(follower_.cell_count, -1);
      for (const Variable& variable : follower_.variables) match(variable);
      for (const Event& event : runner_.events) miter_.twins.push_back(twin_of(event));
      if (!match(follower_.context, runner_.context, miter_.context)) {
        problems_.push_back({{}, "the two models cannot be compared: their `context` lines differ"});
      }
    }
    if (!problems_.empty()) throw InputError(problems_);
  }

 private:
  void differs(const Declaration& declared, const std::string& how) {
    problems_.push_back(
        {declared.location,
         fmt::format("the two models cannot be compared: '{}' {} in {}", declared.name, how, miter_.runner_title),
         "both need the same world variables, and the same fields for each event that they share"});
  }

  void chooses(const Location& where) {
    problems_.push_back({where, "the two models cannot be compared: this safeguard chooses freely",
                         "to watch the other model's runs, its state must follow from the events"});
  }

  void match(const Variable& variable) {
    if (variable.owner == Owner::safeguard && !variable.initial) chooses(variable.location);
    if (variable.owner != Owner::world) return;
    const int position = position_of(runner_.variables, variable.name);
    if (position < 0 || runner_.variables[position].owner != Owner::world)
      return differs(variable, "is not a variable of the world");
    const Variable& twin = runner_.variables[position];
    if (!same_values(variable.type, twin.type) || !std::ranges::equal(variable.keys, twin.keys, same_values)) {
      return differs(variable, "has another type");
    }
    for (int cell = variable.first_cell; cell < variable.first_cell + variable.cell_count; ++cell) {
      miter_.world[cell] = cells_under(twin, keys_of(variable, cell)).first;
    }
  }

  static bool match(const std::vector<Local>& own, const std::vector<Local>& other, std::vector<int>& positions) {
    for (const Local& local : own) {
      positions.push_back(position_of(other, local.name));
      if (positions.back() < 0 || !same_values(local.type, other[positions.back()].type)) return false;
    }
    return true;
  }

  Miter::Twin twin_of(const Event& event) {
    Miter::Twin twin{position_of(follower_.events, event.name)};
    if (twin.event < 0) return twin;
    const Event& own = follower_.events[twin.event];
    if (own.is_operation() != event.is_operation())
      differs(own, own.is_operation() ? "is an event" : "is an operation");
    if (!match(own.fields, event.fields, twin.fields)) {
      differs(own, fmt::format("has no field '{}' of the same type", own.fields[twin.fields.size() - 1].name));
    }
    for (const Handler& handler : own.safeguard_handlers) {
      if (const Statement* choice = first_choice(handler.body)) chooses(choice->location);
    }
    return twin;
  }

  const Model& runner_;
  const Model& follower_;
  Miter& miter_;
  std::vector<Diagnostic> problems_;
};

}  // namespace

Miter match_worlds(const Model& runner, const std::string& runner_title, const Model& follower,
                   const std::string& follower_title) {
  Miter miter{follower, runner_title, follower_title};
  Matcher(runner, miter).run();
  return miter;
}

}  // namespace orcheck::inline model
