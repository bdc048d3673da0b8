#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

#include "frontend/load.hpp"
#include "interpret/explain/story.hpp"
#include "interpret/interpreter.hpp"
#include "model/spelling.hpp"

// Runs written in a model's own words.

namespace orcheck::testing {

inline Model model_of(const std::string& text, Scope scope = Scope::system) {
  return frontend::load_text("m.orch", text, {.scope = scope});
}

inline Model sample_model(const std::string& path,
                          const std::vector<std::pair<std::string, std::string>>& defines = {}) {
  return frontend::load_file(ORCHECK_SOURCE_DIR "/tests/models/" + path, {.defines = defines});
}

inline Model refund_model(int bug, int orders = 2) {
  return sample_model("designs/refund.orch", {{"BUG", std::to_string(bug)}, {"ORDERS", std::to_string(orders)}});
}

template <typename Named>
int index_of(const std::vector<Named>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  REQUIRE_MESSAGE(found != all.end(), name);
  return static_cast<int>(found - all.begin());
}

inline Value value_of(const Model& model, const Type& type, const std::string& text) {
  Value found;
  const bool exists = interpret::any_value(type, [&](const Value& value) {
    found = value;
    return value_text(model, type, value) == text;
  });
  REQUIRE_MESSAGE(exists, text);
  return found;
}

/// `Refund Order#1 2`: an action and its fields. Results that are left out start at their first value. Any further
/// words are choices, as numbers. A context follows `in`, and otherwise takes its first values.
inline Move move_of(const Model& model, const std::string& text) {
  const std::size_t in = std::min(text.find(" in "), text.size());
  std::istringstream words(text.substr(0, in));
  std::string word;
  words >> word;
  Move move{index_of(model.actions, word)};
  for (const Local& field : fields_of(model, model.actions[move.action])) {
    move.fields.push_back(words >> word ? value_of(model, field.type, word) : Value{field.type.scalar_at(0)});
  }
  for (int choice = 0; words >> choice;) move.choices.push_back({choice});
  std::istringstream context(text.substr(std::min(in + 4, text.size())));
  for (const Local& entry : model.context) {
    move.context.push_back(context >> word ? value_of(model, entry.type, word) : Value{entry.type.scalar_at(0)});
  }
  return move;
}

/// What starts as `any` takes its first value.
inline Run run_of(const Model& model, const std::vector<std::string>& moves, std::optional<int> loop = {}) {
  Run run{.loop = loop};
  for (const Variable& variable : model.variables) {
    const Value first = variable.type.is_set() ? Value{} : Value{variable.type.scalar_at(0)};
    run.initial.insert(run.initial.end(), variable.cell_count, variable.initial.value_or(first));
  }
  for (const std::string& move : moves) run.moves.push_back(move_of(model, move));
  return run;
}

/// The outcome of the last of the moves.
inline interpret::Outcome outcome_of(const Model& model, const std::vector<std::string>& moves) {
  const Run run = run_of(model, moves);
  interpret::Outcome last{interpret::State{run.initial}};
  for (const Move& move : run.moves) {
    std::optional<interpret::Outcome> outcome = interpret::take_move(model, last.next, move);
    REQUIRE(outcome.has_value());
    last = std::move(*outcome);
  }
  return last;
}

inline interpret::Story story_of(const Model& model, const std::string& goal, const std::vector<std::string>& moves,
                                 std::optional<int> loop = {}) {
  return interpret::tell(model, model.goals[index_of(model.goals, goal)], run_of(model, moves, loop));
}

inline std::string remarks_of(const interpret::Story& story) {
  std::string text;
  for (const interpret::Remark& remark : story.remarks) text += (text.empty() ? "" : "\n") + remark.text;
  return text;
}

inline void check_says(const interpret::Story& story, const std::string& passage) {
  const std::string remarks = remarks_of(story);
  CHECK_MESSAGE(remarks.find(passage) != std::string::npos, remarks);
}

}  // namespace orcheck::testing
