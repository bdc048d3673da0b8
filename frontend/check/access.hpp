#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/model.hpp"

// Who may read and write what.

namespace orcheck::frontend {

/// Something that an expression needs besides constants and locals.
struct Use {
  enum class Kind {
    variable,
    proposed,
    context,
    clock,
    trace,
    enabled,
    rejected,
    status,  ///< `universal` or `source`. This and the rest are the queries on knowledge.
    effective,
    reliable,
    diagnosed,
  };

  Kind kind = Kind::trace;
  std::string spelling;        ///< Such as `stock`, `stock'` or `seen`.
  Owner owner = Owner::world;  ///< Of a variable, like the next.
  std::string_view component;

  /// Whether every site that allows one allows the other.
  bool is_like(const Use& other) const {
    return kind == other.kind && owner == other.owner && component == other.component;
  }
};

/// Where an expression or a statement stands.
struct Site {
  enum class Kind {
    definition,  ///< Anything goes here, and is judged where the definition is used.
    constant,    ///< Nothing but constants and the locals in scope.
    world,
    service,
    inference,
    orchestrator,
    safeguard,
    spec,
    observer,  ///< A property, `initially`, `records` or `ensures`.
  };

  Kind kind = Kind::definition;
  std::string_view name;  ///< Of the component; or, for a constant, what it is, such as `a divisor`.
  bool may_use_primes = false;
  bool is_property = false;
  bool is_else_of_call = false;
  bool is_check_or_policy = false;
  bool may_read_context = false;
  std::string_view knowledge_guard;  ///< Which one it is, such as `'holds when'`; else empty.
  bool is_test_operand = false;
};

Site site_of(Owner owner, std::string_view component = "");

struct Refusal {
  std::string message;
  std::string hint;
};

std::optional<Refusal> refuse_read(const Site& site, const Use& use, bool model_has_context);
std::optional<Refusal> refuse_write(const Site& site, const Use& variable);

}  // namespace orcheck::frontend
