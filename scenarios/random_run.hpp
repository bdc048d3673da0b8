#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <vector>

#include "interpret/interpreter.hpp"

namespace orcheck::scenarios {

/// A move, and what came of it.
struct TakenMove {
  Move move;
  interpret::Outcome outcome;
};

/// Makes random runs of a model, which must outlive it. A seed gives the same ones on every platform. Values that were
/// just used, and integers at or next to a boundary, are favoured: most mistakes show only with those.
class RandomRuns {
 public:
  RandomRuns(const Model& model, std::uint64_t seed);

  /// The cells of an initial state. Where `initially` is too narrow to be met by chance, it is a variation of
  /// `fallback`, which must be initial; without that there may be none.
  std::optional<std::vector<Value>> initial(const std::vector<Value>* fallback = nullptr);
  /// A move of this action, or nothing if it is not enabled. It may be faulty.
  std::optional<TakenMove> move(const interpret::Moment& moment, int action);
  /// A move of any action, or nothing if none is enabled. It may be faulty.
  std::optional<TakenMove> move(const interpret::State& state);
  /// Up to `steps` moves. It ends early where nothing is enabled, and with a faulty step.
  Run run(std::vector<Value> initial, int steps);
  /// The move, with random values for the context and the choices that it lacks or that do not fit here.
  std::optional<TakenMove> move_like(const interpret::Moment& moment, Move move);

  Value value(const Type& type);
  std::size_t below(std::size_t count) { return engine_() % count; }

 private:
  Int any_scalar(const Type& type);
  Int favoured_integer(const Type& type);
  Int scalar(const Type& type);
  std::vector<Value> values(const std::vector<Local>& locals);
  std::optional<std::vector<Value>> enabled_fields(const interpret::View& view, const Action& action);
  void remember(const Type& type, const Value& value);
  std::vector<Int>& recent(const Type& type) { return recent_[type.kind == Type::Kind::id ? type.id_type + 1 : 0]; }

  const Model& model_;
  std::mt19937_64 engine_;  ///< The standard fixes its output, but not that of the distributions.
  std::vector<Int> literals_;
  std::map<std::string, std::vector<Value>> structures_;  ///< The latest strings, records and lists, by their sort.
  std::vector<std::vector<Int>> recent_;  ///< Of the latest moves: the integers at 0, then each type's ids.
};

}  // namespace orcheck::scenarios
