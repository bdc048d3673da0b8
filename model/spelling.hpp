#pragma once

#include <string>
#include <vector>

#include <array>
#include <functional>
#include "model/cells.hpp"
#include "support/words.hpp"

// How the parts of a model and its values are written.

namespace orcheck::inline model {

/// How an id is written, where that is not as `Order#1`.
using IdText = std::function<std::string(int id_type, Int id)>;

/// `15min 1ms`.
std::string duration_text(Int milliseconds);
/// The units of a duration, largest first, each with its milliseconds.
inline constexpr std::array<std::pair<std::string_view, std::int64_t>, 5> time_units{
    {{"d", 86'400'000}, {"h", 3'600'000}, {"min", 60'000}, {"s", 1000}, {"ms", 1}}};
/// `.payment.amount`.
std::string path_text(const Type& whole, const FieldPath& path);
/// `open`, `Order#1`, `{1, 3}`, `Payment(card: "visa", amount: 5)`. A string is written as in JSON.
std::string value_text(const Model& model, const Type& type, const Value& value, const IdText& id_text = nullptr);
/// The members of a set, in the order of their type.
std::vector<Value> ordered_members(const Type& type, const Value& set);
/// With the values spelled out: `Amount (1..3)`, `set[0..2]`.
std::string type_text(const Model& model, const Type& type);
/// `status[Order#1]`, with as many keys as are given.
std::string place_text(const Model& model, const Variable& variable, const std::vector<Value>& keys);
std::string cell_text(const Model& model, int cell);

/// `Open(Order#1)`: a claim, authority or definition with its arguments.
std::string applied_text(const Model& model, const std::string& name, const std::vector<Local>& params,
                         const std::vector<Value>& arguments);
/// `o = Order#1`, for each of the locals.
std::vector<std::string> bindings_text(const Model& model, const std::vector<Local>& locals,
                                       const std::vector<Value>& frame);
/// `Approve(order: Order#1, .amount >= 2)`, with a text for the operand of each test.
std::string match_text(const Model& model, const Match& match, const std::vector<std::string>& operands);
/// `shop.Lookup(order: Order#1) -> (state: open)`, with a text for each field that is to be shown.
std::string event_text(const Event& event, const std::vector<std::string>& fields);
/// `shop.Lookup`, `user Approve`.
std::string action_text(const Model& model, const Action& action);
/// `shop.Lookup(order: Order#1) -> (state: open)`. The results may be left out of `fields`.
std::string step_text(const Model& model, const Action& action, const std::vector<Value>& fields);

/// `context (wide: true)`.
std::string context_text(const Model& model, const std::vector<Value>& context);
/// An entry of `Knowledge::claims` or `Knowledge::items`, with its arguments.
std::string claim_text(const Model& model, int claim);
std::string item_text(const Model& model, int item);

const char* name_of(Base base);
const char* name_of(Status status);
const char* name_of(Diagnosis diagnosis);
const char* name_of(ReasonKind kind);
const char* name_of(Goal::Kind kind);
/// The names of an enum's values, in order, from the first to `last`.
template <class Enum>
std::vector<std::string_view> names_up_to(Enum last) {
  std::vector<std::string_view> names;
  for (int number = 0; number <= static_cast<int>(last); ++number)
    names.emplace_back(name_of(static_cast<Enum>(number)));
  return names;
}

}  // namespace orcheck::inline model
