#pragma once

#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "frontend/check/access.hpp"
#include "frontend/diagnostics.hpp"
#include "frontend/syntax/syntax.hpp"

namespace orcheck::frontend {

/// A declared type, which unlike a `Type` may be a map.
struct Shape {
  std::vector<Type> keys;
  Type cell;
};

/// A local name in scope.
struct Binding {
  enum class Role { parameter, result, hidden_result, let, bound };

  Local local;
  Role role = Role::parameter;
  bool has_type = true;  ///< Not so after a mistake in its declaration.
};

/// A name in the shared namespace, or of the context, with what is known about it so far.
struct Global {
  enum class Kind {
    type,
    constant,
    definition,
    variable,
    component,
    event,
    events,
    claim,
    authority,
    item,
    context,
    symbol
  };
  enum class State { waiting, in_progress, done, failed };

  Kind kind = Kind::type;
  std::string_view name;
  Location location;
  const Node* node = nullptr;  ///< Its declaration.
  int index = 0;               ///< In the model's list of its kind.
  Owner owner = Owner::world;  ///< Of a variable, event or component, like the next.
  std::string_view component;
  State state = State::waiting;
  bool declared_twice = false;

  Shape shape;                         ///< Of a type.
  std::vector<const Global*> enums;    ///< Those that list a symbol.
  const Global* ordered_by = nullptr;  ///< The one of them that is ordered, if any.
  Pattern pattern;                     ///< Of an `events` name.
  std::vector<Binding> params;         ///< Of an event, all its fields.
  std::vector<Use> uses;               ///< Of a definition or an authority: one of each sort.
  std::vector<Global*> mentions;       ///< The constants and definitions that it is made from.
  int depth = 0;                       ///< How deeply it nests, with the definitions that it uses.
};

/// Such as `a constant`.
std::string_view describe(const Global& global);

bool is_builtin_function(std::string_view name);
const std::vector<std::string_view>& builtin_functions();

/// The shared namespace.
class Names {
 public:
  explicit Names(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// If the name is taken, that is reported, and the newcomer is checked but never found.
  Global& declare(Global global);
  Global* find(std::string_view name) const;
  /// `what` is the kind in words. Fails unless the name is declared, once, with one of these kinds.
  Global& lookup(const Node& name, std::string_view what, std::initializer_list<Global::Kind> kinds) const;
  std::vector<std::string_view> of_kinds(std::initializer_list<Global::Kind> kinds) const;
  /// In the order written.
  std::deque<Global>& all() { return globals_; }

 private:
  Diagnostics& diagnostics_;
  std::deque<Global> globals_;
  std::map<std::string_view, Global*> by_name_;
};

}  // namespace orcheck::frontend
