#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/cat.hpp"
#include "model/knowledge.hpp"
#include "model/strings/classes.hpp"

// A checked model. Imports are read, blocks are merged, constants are folded in, and a declaration that lists several
// events has one copy for each. An absent guard is the constant `true`.

namespace orcheck::inline model {

/// What every named thing has. `location` is its name, or the whole of a clause.
struct Declaration {
  std::string name;
  std::string doc;  ///< Its `///` comment.
  Location location;
};

struct Constant : Declaration {
  Type type;
  Value value;
  bool sizes_a_type = false;  ///< Directly or through another constant. A proof holds for this value only.
  bool overridden = false;    ///< By `-D`.
};

struct IdType : Declaration {
  int size = 0;  ///< 0 while it is open.
  /// Whether its size is not the declaration's, so that a trace must name it.
  bool is_sized_apart = false;
  bool was_open = false;  ///< It has its size only so that the model can be run.
  int declared_size = 0;  ///< The `n` of `id[n]`.
};

/// A size for each of some id types, by name.
using Sizes = std::map<std::string, int>;

enum class Owner { world, user, service, neural, symbolic, orchestrator, safeguard, clock };

/// A state is a list of cells. A variable has one for each combination of its keys: these are adjacent, in the order
/// of the keys' types, with the last key varying fastest.
struct Variable : Declaration {
  Owner owner = Owner::world;
  std::vector<Type> keys;        ///< Empty unless it is a map.
  Type type;                     ///< Of one cell.
  std::optional<Value> initial;  ///< Of every cell; absent for `any`.
  int first_cell = 0;
  int cell_count = 1;
};

struct Definition : Declaration {
  std::vector<Local> params;
  Expr body;
};

/// An `initially`, `records` or `ensures`. The name may be empty.
struct Condition : Declaration {
  Expr holds;
};

/// The operands of its patterns are in the frame of its parameters, as are those of an authority.
struct Claim : Declaration {
  std::vector<Local> params;
  std::optional<Expr> holds_when;
  Pattern witnessed_by;  ///< Empty if there is no such line, like the next.
  Pattern invalidated_by;
  /// Its entries in `Knowledge::claims`, by arguments. A plain claim, which nothing of the knowledge layer mentions,
  /// has none, however many arguments it takes: it is reliable when it was witnessed and `holds_when` is true.
  std::map<std::vector<Value>, int> instances;
  Int lifetime;  ///< What follows `expires after`, or 0.
};

struct Item : Declaration {
  std::vector<Local> params;
  std::map<std::vector<Value>, int> instances;  ///< Its entries in `Knowledge::items`.
};

struct Authority : Declaration {
  std::vector<Local> params;
  std::optional<Expr> granted_when;
  Pattern granted_by;
  Pattern revoked_by;
  Int lifetime;
};

/// One line of a policy, in the frame of the operation's fields. The name may be empty.
struct Clause : Declaration {
  enum class Kind { requires_claim, needs, writes, allow, permits, provided, witnesses_ok, authority_ok, actuation_ok };

  Kind kind = Kind::allow;
  std::vector<Loop> loops;  ///< The `for`s around it, outermost first.
  Expr condition;           ///< The guard of `requires` and `needs`, else the clause's expression.
  Ref subject;
  std::vector<Place> places;  ///< Of `writes`.
};

/// A `says` line.
struct Saying {
  Location location;
  std::vector<Loop> loops;
  Expr guard;
  std::optional<Ref> item;  ///< Absent for `says nothing`.
};

struct Handler {
  Location location;
  Expr guard;  ///< Its tests.
  Block body;
};

/// All the `check` blocks of an operation, one after another.
struct Check {
  Location location;
  Block body;
};

/// Anything that is recorded: an event of the world or the user, an operation, or the rejection of one.
struct Event : Declaration {
  enum class Kind { event, read, write, infer, rejection };

  Kind kind = Kind::event;
  Owner owner = Owner::world;
  std::string component;      ///< Of an operation.
  std::vector<Local> fields;  ///< The parameters, then the results.
  int param_count = 0;
  Expr guard;
  Block body;
  std::vector<Handler> safeguard_handlers;
  std::vector<Handler> orchestrator_handlers;

  std::vector<Condition> records;
  std::vector<Condition> ensures;
  std::vector<Clause> policy;
  std::vector<Saying> says;
  std::optional<Check> check;
  /// Of an operation in a model that has a `rejected` in it: the event `rejected Op`, whose fields are the parameters.
  int rejection = -1;

  bool is_operation() const { return kind != Kind::event && kind != Kind::rejection; }
  bool is_rejection() const { return kind == Kind::rejection; }
};

/// One way to take a step of a run: a `step`, an `event`, or a `call`. Without an orchestrator, each operation has a
/// call with no guard and no blocks.
struct Action : Declaration {
  enum class Kind { step, event, attempt, wait };

  Kind kind = Kind::step;
  Owner owner = Owner::world;  ///< `orchestrator` only for what an orchestrator block declares.
  int event = -1;              ///< Unless it is a step or the `wait`.
  std::vector<Local> params;   ///< Of the step, or the parameters of the event.
  Expr guard;                  ///< Of a step or a call, with the call's tests. The event's own guard applies too.
  Block body;                  ///< Of a step or a call.
  Block otherwise;             ///< The `else` of a call.
  bool fair = false;
  std::vector<int> fair_params;  ///< The slots in `fair(...)`.
};

/// A part of a goal about steps. A place without a file stands for all.
struct GoalSite {
  Location subject;  ///< The step, event or operation.
  Location clause;   ///< Or the `accept` or `reject`.
};

/// What an `expect` line says of one goal: that it is refuted at one of the sites or, without any, at all.
struct KnownFlaw {
  Location location;
  std::string place;  ///< As it is written after `at`.
  std::vector<GoalSite> sites;
};

/// One line of the results: an obligation or a property.
struct Goal : Declaration {
  enum class Kind {
    acceptance_adequacy,
    accept_soundness,
    reject_soundness,
    totality,
    diagnostic_coherence,
    enforcement,
    interface,
    conformance,
    denotation,
    abstraction,  ///< The one obligation that is about states.
    ranges,
    completeness,  ///< Certificate implies accepted. From here to `flag`, none is ever listed.
    taken,         ///< This and the next two are steps whose absence earns a warning.
    accepted,
    rejected,
    newly_accepted,  ///< This and the next two are attempts that are in a set, but not in that of the following model.
    newly_certified,
    newly_allowed,
    flag,  ///< Broken in a state over whose trace the flag fires.
    invariant,
    reachable,
    progress,
  };

  Kind kind = Kind::ranges;
  std::vector<Local> params;  ///< Of `progress`.
  Expr condition;             ///< Of a property; for `progress`, the left side.
  Expr response;              ///< The right side of `leadsto`.
  int flag = 0;               ///< Index in `Cat::flags`.
  GoalSite only_at;
  std::vector<GoalSite> except_at;
  std::vector<KnownFlaw> known_flaws;
  bool skips_faulty_steps = false;

  bool is_about_steps() const { return kind < Kind::flag && kind != Kind::abstraction; }
  bool is_property() const { return kind >= Kind::invariant; }
};

enum class Scope { system, any };

struct LogBlock;
struct Miter;
struct WrittenKnowledge;

struct Model {
  std::string path;
  std::vector<std::string> files;  ///< Every `.orch` file that it imports, directly or not.
  /// Under `any`, the frontend has already dropped the orchestrator's actions and handlers, given every operation a
  /// plain call, and left the properties and `ranges` out of `goals`.
  Scope scope = Scope::system;
  bool ideal_safeguard = false;

  std::vector<Constant> constants;
  std::vector<std::string> symbols;
  std::vector<IdType> id_types;
  std::vector<Variable> variables;
  int cell_count = 0;
  std::vector<Condition> initially;
  std::vector<Definition> definitions;
  std::vector<Event> events;
  std::vector<Action> actions;
  std::vector<Claim> claims;
  std::vector<Authority> authorities;
  std::vector<Item> items;
  std::vector<Local> context;
  Knowledge knowledge;
  std::shared_ptr<const WrittenKnowledge> written_knowledge;
  Cat cat;
  std::shared_ptr<const LogBlock> log;  ///< Absent if it has no `log` block. `audit` and `guard` read it.
  /// The obligations that are listed for this model, in the order of `Goal::Kind`, then the properties as written.
  std::vector<Goal> goals;
  /// Asked for the sake of a warning or a conclusion, and not listed: one for each flag, named as it is, and
  /// `completeness` if a `check` can give `unmet`.
  std::vector<Goal> side_goals;
  /// In a `diff`: the other version, whose safeguard and specification follow the runs of this one.
  std::shared_ptr<const Miter> miter;

  int clock = -1;  ///< The variable `now` of a timed model.
  StringUses string_uses;
  std::shared_ptr<const Strings> strings;  ///< What every string type in it has. Null if there is none.

  bool is_timed() const { return clock >= 0; }
  int clock_cell() const { return variables[clock].first_cell; }
};

}  // namespace orcheck::inline model
