#include "model/compare/miter.hpp"

#include <fmt/format.h>

#include "model/cells.hpp"
#include "model/compare/equality.hpp"

namespace orcheck::inline model {
namespace {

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
  Matcher(const Model& runner, const Model& follower, Miter& miter)
      : runner_(runner), follower_(follower), miter_(miter) {}

  void run() {
    for (const IdType& type : follower_.id_types) {
      const int twin = position_of(runner_.id_types, type.name);
      if (twin >= 0 && runner_.id_types[twin].size != type.size)
        differs(type, "has another size", "compare them with --every-size, or at one --size");
    }
    if (problems_.empty()) {
      for (const Variable& variable : follower_.variables) match(variable);
      for (const Event& event : runner_.events) miter_.twins.push_back(twin_of(event));
      if (!match(follower_.context, runner_.context, miter_.context)) {
        problems_.push_back({{}, "the two models cannot be compared: their `context` lines differ"});
      }
    }
    if (!problems_.empty()) throw InputError(problems_);
    miter_.world = world_cells(runner_, follower_);
  }

 private:
  void differs(
      const Declaration& declared, const std::string& how,
      const char* hint = "both need the same world variables, and the same fields for each event that they share") {
    problems_.push_back(
        {declared.location,
         fmt::format("the two models cannot be compared: '{}' {} in {}", declared.name, how, miter_.runner_title),
         hint});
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
    if (!same(variable.type, twin.type) || !same(variable.keys, twin.keys)) {
      return differs(variable, "has another type");
    }
  }

  static bool match(const std::vector<Local>& own, const std::vector<Local>& other, std::vector<int>& positions) {
    for (const Local& local : own) {
      positions.push_back(position_of(other, local.name));
      if (positions.back() < 0 || !same(local.type, other[positions.back()].type)) return false;
    }
    return true;
  }

  Miter::Twin twin_of(const Event& event) {
    Miter::Twin twin{position_of(follower_.events, event.name)};
    if (twin.event < 0) {
      twin.is_blank = true;
      // A new write is a difference in itself.
      if (event.kind != Event::Kind::write) twin.same_sets.assign(differences.begin(), differences.end());
      return twin;
    }
    const Event& own = follower_.events[twin.event];
    if (own.is_operation() != event.is_operation())
      differs(own, own.is_operation() ? "is an event" : "is an operation");
    // A rejection differs only where its operation does.
    if (!match(own.fields, event.fields, twin.fields) && !own.is_rejection()) {
      const Local& field = own.fields[twin.fields.size() - 1];
      differs(own, fmt::format("has no field '{}' of the same type{}", field.name,
                               field.type.holds(&Type::is_record) ? ", with the same fields in the same order" : ""));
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

std::vector<int> world_cells(const Model& runner, const Model& follower) {
  std::vector<int> cells(follower.cell_count, -1);
  for (const Variable& variable : follower.variables) {
    if (variable.owner == Owner::clock) cells[variable.first_cell] = runner.clock_cell();
    if (variable.owner != Owner::world) continue;
    const Variable& twin = runner.variables[position_of(runner.variables, variable.name)];
    for (int cell = variable.first_cell; cell < variable.first_cell + variable.cell_count; ++cell)
      cells[cell] = cells_under(twin, keys_of(variable, cell)).first;
  }
  return cells;
}

Miter match_worlds(const Model& runner, const std::string& runner_title, const Model& follower,
                   const std::string& follower_title) {
  Miter miter{{}, runner_title, follower_title};
  Matcher(runner, follower, miter).run();
  return miter;
}

Model followed_by(Model runner, const Model& follower, Miter miter) {
  miter.follower = follower;
  for (std::size_t index = 0; index < runner.events.size(); ++index) {
    if (!miter.twins[index].is_blank) continue;
    const Event& event = runner.events[index];
    miter.twins[index].event = static_cast<int>(miter.follower.events.size());
    miter.follower.events.push_back({{event.name, "", event.location}, event.kind, event.owner, event.component});
  }
  runner.miter = std::make_shared<const Miter>(std::move(miter));
  return runner;
}

}  // namespace orcheck::inline model
