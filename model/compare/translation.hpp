#pragma once

#include "model/compare/equality.hpp"

namespace orcheck::inline model {

/// Carries parts of an old version of a model into a copy of the new one, the *host*. Variables, events and fields go
/// by name. Definitions, authorities and plain claims keep their old meaning: the host gets each that it lacks.
/// The old version is numbered like the new one, and the events that they share have the same fields.
class Translation {
 public:
  Translation(const Model& old_model, const Model& new_model);

  const Model& old_model() const { return old_; }
  const Model& new_model() const { return new_; }
  const Model& host();
  /// The host's variable of the same name or, for one that is gone, a new one that is declared just like it; or -1.
  int variable(int old_index) const { return variables_[old_index]; }

  /// The part in the host, or nothing if something that it reads is gone or no longer fits. A store into a variable
  /// that is gone is left out. `slots` says where the first locals of its frame go.
  template <class Part>
  std::optional<Part> operator()(Part part, const std::vector<int>& slots = {}) {
    return attempt(slots, [&] { move(part); }) ? std::optional(std::move(part)) : std::nullopt;
  }
  /// Whether the old part, once carried over, is built like the new one.
  template <class Part>
  bool is_like(const Part& before, const Part& now, const std::vector<int>& slots = {}) {
    const std::optional<Part> moved = (*this)(before, slots);
    return moved && same(*moved, now);
  }

  /// Where the old locals lie among the new ones: by name or, if one was renamed, in order. Nothing if a type differs.
  static std::optional<std::vector<int>> slots_of(const std::vector<Local>& before, const std::vector<Local>& now);
  /// The host's event, or -1, and the slots of its fields.
  int event(int old_index) const { return events_[old_index]; }
  const std::vector<int>& slots_of_event(int old_index) const { return fields_[old_index]; }

 private:
  struct Misfit {};
  struct Carried {
    int index = -1;
    bool reads_wider = false;
  };

  void pair_variables();
  bool attempt(const std::vector<int>& slots, const std::function<void()>& work);
  static int found(int index);
  template <class Declared>
  int carry(const Declared& declared, std::vector<Declared>& hosts, const std::function<void(Declared&)>& move_lines);
  int definition(int index);
  int authority(int index);
  int claim(int index, bool is_item = false);

  void move_exact(std::vector<Expr>& exprs);
  void move_variable(Expr& expr);
  void move(Expr& expr);
  void move(Match& match);
  void move(Place& place);
  void move(Block& block);
  void move(Handler& handler);
  void move(Behaviour& behaviour);
  void move(Claim& claim);
  void move(Loop& loop);
  void move(Clause& clause);
  void move(Saying& saying);
  template <class Part>
  void move(std::vector<Part>& parts) {
    for (Part& part : parts) move(part);
  }

  const Model& old_;
  const Model& new_;
  std::vector<Definition> definitions_;  ///< This and the next two are the host's.
  std::vector<Authority> authorities_;
  std::vector<Claim> claims_;
  std::optional<Model> host_;  ///< Made when it is first needed.
  std::vector<int> variables_;
  std::vector<int> events_;
  std::vector<std::vector<int>> fields_;
  std::map<std::string, Carried> carried_;
  std::vector<int> slots_;
  /// How often a variable was read whose type has gained values. What the old types have vouched for no longer holds.
  int wider_reads_ = 0;
};

}  // namespace orcheck::inline model
