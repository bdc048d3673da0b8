#pragma once

#include "monitor/audit/results.hpp"
#include "monitor/steps.hpp"

// Values of which a log may show only a part. Whatever is said to be known is so however the rest is filled in.

namespace orcheck::monitor {

/// Why a value is not known.
struct Unknown {
  enum class Cause : std::uint8_t {
    none,
    world,
    effect,
    missing,
    misfit,
    perhaps,
    overlap,
    in_flight,
    context,
    many_ids,
    other_ids,
    long_run,
    time,
    choice,  ///< Of the safeguard, like the next two.
    fault,
    order,  ///< Its subject is a line.
  };

  Cause cause = Cause::none;
  int subject = 0;  ///< The variable, event, entry of the context or id type.
  int field = 0;

  explicit operator bool() const { return cause != Cause::none; }
  friend auto operator<=>(const Unknown&, const Unknown&) = default;
};

UnknownCause cause_of(const Model& model, Unknown unknown);

/// Kleene's three values.
struct Truth {
  Truth(bool known = false) : value(known) {}  // NOLINT(*-explicit-*)
  explicit Truth(Unknown why) : unknown(why) {}

  bool is_true() const { return value; }
  bool is_false() const { return !value && !unknown; }
  Truth operator!() const { return unknown ? *this : Truth(!value); }
  friend Truth operator&(Truth a, Truth b) { return b.is_false() || a.is_true() ? b : a; }
  friend Truth operator|(Truth a, Truth b) { return !((!a) & (!b)); }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(value, unknown);
  }

  bool value = false;
  Unknown unknown;
};

struct Partial {
  Partial() = default;
  explicit Partial(Value known) : value(std::move(known)) {}
  explicit Partial(Truth truth) : value{truth.value ? 1 : 0}, unknown(truth.unknown), bounds{0, 1} {}
  explicit Partial(Unknown why, Interval within = Interval::everything()) : unknown(why), bounds(within) {
    if (within.lo == within.hi) *this = Partial(Value{within.lo});
  }

  Truth truth() const { return unknown ? Truth(unknown) : Truth(value.scalar != 0); }
  /// No comparison can be told from that of `none`.
  Interval range() const {
    return unknown ? bounds : value.is_none() ? Interval::everything() : Interval{value.scalar, value.scalar};
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(value, unknown, bounds);
  }
  friend bool operator==(const Partial& a, const Partial& b) {
    return a.unknown == b.unknown && (a.unknown ? a.bounds == b.bounds : a.value == b.value);
  }

  Value value;
  Unknown unknown;
  Interval bounds;  ///< Of a scalar that is not known.
};

using Partials = std::vector<Partial>;

inline Unknown unknown_in(const LoggedStep& step, int field) {
  const Reading::Kind kind = step.fields[field].kind;
  if (kind == Reading::Kind::known) return {};
  return {kind == Reading::Kind::missing ? Unknown::Cause::missing : Unknown::Cause::misfit, step.event, field};
}

inline Truth happened(const LoggedStep& step) {
  return step.is_certain ? Truth(true) : Truth(Unknown{Unknown::Cause::perhaps, step.event});
}

inline Partial field_of(const LoggedStep& step, int field) {
  const Unknown unknown = unknown_in(step, field);
  return unknown ? Partial(unknown) : Partial(step.fields[field].value);
}

Partials frame_of(const LoggedStep& step);
/// One of two values of the type.
Partial either_of(const Type& type, const Partial& one, const Partial& other, Unknown why);

Unknown first_unknown(const Partials& values);
std::vector<Value> values_of(const Partials& known);

/// Whether every value of the one range compares so with every value of the other, or none does.
std::optional<bool> compare_ranges(Compare compare, const Interval& left, const Interval& right);
Truth compare_partials(Compare compare, const Partial& left, const Partial& right, const Type& right_type,
                       const Order& order = {});

}  // namespace orcheck::monitor
