#pragma once

#include <optional>
#include <string_view>

#include "interpret/state.hpp"
#include "scenarios/conform/protocol.hpp"

namespace orcheck::scenarios {

/// The model's own safeguard, which knows of a run only what the messages tell it.
class Server {
 public:
  /// The model must outlive it. Throws `InputError` if its safeguard chooses freely.
  explicit Server(const Model& model);

  /// Only an attempt has an answer. Throws `Misfit`.
  std::optional<Answer> receive(const Json& message);

 private:
  void start(const Json& message);
  void record(const Json& message);
  Answer judge(const Json& message);
  int event_of(const Json& message) const;
  std::vector<Value> with_world(const Json& world, const char* member) const;
  /// Leaves the current state for one with these cells.
  void move_to(std::vector<Value> cells);

  const Model& model_;
  interpret::State state_;
  bool started_ = false;
};

}  // namespace orcheck::scenarios
