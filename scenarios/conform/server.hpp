#pragma once

#include <optional>

#include "interpret/state.hpp"
#include "scenarios/conform/protocol.hpp"

namespace orcheck::scenarios {

/// The model's own safeguard, which knows of a run only what the messages tell it.
class Server {
 public:
  /// Throws `InputError` if its safeguard chooses freely.
  explicit Server(std::shared_ptr<const Model> model);

  /// Only an attempt has an answer. Throws `Misfit`.
  std::optional<Answer> receive(const Json& message);

 private:
  void make_room(const Json& message);
  void start(const Json& message);
  void record(const Json& message);
  void record_rejection(const Json& message);
  void react(int event, const std::vector<Value>& fields);
  void set_clock(const Json& message);
  Answer judge(const Json& message);
  int event_of(const Json& message) const;
  std::vector<Value> with_world(const Json& world, const char* member) const;
  /// Leaves the current state for one with these cells.
  void move_to(std::vector<Value> cells);

  std::shared_ptr<const Model> model_;
  std::vector<Json> messages_;  ///< Since the start, if a map has strings as keys.
  interpret::State state_;
  bool started_ = false;
};

}  // namespace orcheck::scenarios
