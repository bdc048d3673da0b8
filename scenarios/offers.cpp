#include "scenarios/offers.hpp"

#include <fmt/core.h>

#include <sstream>

#include "frontend/syntax/lexer.hpp"
#include "interpret/interpreter.hpp"
#include "model/spelling.hpp"
#include "scenarios/conform/protocol.hpp"
#include "scenarios/value_json.hpp"
#include "support/letters.hpp"

namespace orcheck::scenarios {
namespace {

constexpr std::size_t most_listed = 8;
constexpr int most_tried = 2000;

/// An offer for each list of arguments that passes the guards, or a single open one.
std::vector<Offer> offers_of(const interpret::View& view, int index) {
  const Action& action = view.model.actions[index];
  std::vector<Offer> offers;
  std::vector<Value> arguments(action.params.size());
  int tried = 0;
  const std::function<bool(std::size_t)> overflows = [&](std::size_t slot) {
    if (slot == arguments.size()) {
      if (interpret::passes_guards(view, action, arguments)) offers.push_back({index, arguments});
      return offers.size() > most_listed || ++tried > most_tried;
    }
    return interpret::any_value(action.params[slot].type, [&](const Value& value) {
      arguments[slot] = value;
      return overflows(slot + 1);
    });
  };
  if (!overflows(0)) return offers;
  return interpret::find_arguments(view, action, {}) ? std::vector<Offer>{{index}} : std::vector<Offer>();
}

Json scalar_json(const Model& model, const Type& type, const std::string& word) {
  if (word == "none") return nullptr;
  if (type.is_string()) return word;
  if (const std::optional<Int> duration = type.is_time ? frontend::number_of(word) : std::nullopt)
    return duration->str();
  if (word == "true" || word == "false") return word == "true";
  const bool is_number = word.find_first_not_of("0123456789") == std::string::npos;
  return type.kind == Type::Kind::id && is_number ? model.id_types[type.id_type].name + "#" + word : word;
}

}  // namespace

std::vector<Offer> offers_in(const Model& model, const interpret::State& state) {
  const interpret::Moment moment(model, state);
  std::vector<Offer> offers;
  for (int action = 0; action < std::ssize(model.actions); ++action)
    std::ranges::move(offers_of(moment.view, action), std::back_inserter(offers));
  return offers;
}

std::string offer_text(const Model& model, const Offer& offer) {
  const Action& action = model.actions[offer.action];
  const std::string text =
      offer.arguments ? step_text(model, action, *offer.arguments) : action_text(model, action) + "(...)";
  const bool has_twin = action.event >= 0 && std::ranges::count(model.actions, action.event, &Action::event) > 1;
  return has_twin ? text + " at " + line_reference(action.location) : text;
}

std::optional<TakenMove> take_offer(const Model& model, const interpret::State& state, const Offer& offer,
                                    const Ask& ask) {
  const interpret::Moment moment(model, state);
  const Action& action = model.actions[offer.action];
  const std::vector<Local>& fields = fields_of(model, action);
  Move move{offer.action, offer.arguments.value_or(std::vector<Value>())};
  for (std::size_t i = move.fields.size(); i < fields.size(); ++i)
    move.fields.push_back(i < action.params.size() ? ask(fields[i].name, fields[i].type) : fields[i].type.value_at(0));
  if (!interpret::passes_guards(moment.view, action, move.fields)) return std::nullopt;
  if (action.kind == Action::Kind::attempt) {
    for (const Local& local : model.context) move.context.push_back(ask(local.name, local.type));
  }

  // Takes a move with the choices that it has so far, and asks for those that it lacks.
  const auto take = [&](Move& taken, const Ask& source) {
    std::size_t used = 0;
    const interpret::Choose choose = [&](const Type& type) {
      if (used < taken.choices.size() && !type.contains(taken.choices[used])) taken.choices.resize(used);
      if (used == taken.choices.size()) taken.choices.push_back(source(fmt::format("choice {}", used + 1), type));
      return taken.choices[used++];
    };
    interpret::Outcome outcome =
        interpret::take_step(moment, taken.action, taken.fields, choose, taken.context).value();
    taken.choices.resize(used);
    return outcome;
  };
  interpret::Outcome outcome = take(move, ask);
  // A result is free only if the operation leaves it as it starts.
  for (std::size_t i = action.params.size(); i < fields.size(); ++i) {
    Move other = move;
    interpret::any_value(fields[i].type,
                         [&](const Value& value) { return (other.fields[i] = value) != move.fields[i]; });
    const Ask anything = [](const std::string& /*what*/, const Type& type) { return type.value_at(0); };
    if (take(other, anything).fields[i] == outcome.fields[i]) continue;
    move.fields[i] = ask("the result " + fields[i].name, fields[i].type);
    outcome = take(move, ask);
  }
  return TakenMove{std::move(move), std::move(outcome)};
}

Value typed_value(const Model& model, const Type& type, const std::string& text, const std::string& what) {
  const bool is_quoted = type.holds(&Type::is_string) && text.find('"') != std::string::npos;
  if (text != "none" && (is_quoted || type.holds(&Type::is_record) || type.is_list())) {
    if (!Json::accept(text)) throw Misfit{what + " is written in JSON, with strings in quotes"};
    return value_from(model, type, object_from("{\"value\":" + text + "}")["value"], what);
  }
  if (type.is_time && !text.empty() && is_digit(text.front())) {
    Int total;
    std::istringstream parts(text);
    for (std::string part; parts >> part;) {
      const std::optional<Int> length = frontend::number_of(part);
      if (!length) throw Misfit{what + " is written as in 5min 30s"};
      total += *length;
    }
    return value_from(model, type, value_json(model, type, {total}), what);
  }
  if (!type.is_set()) return value_from(model, type, scalar_json(model, type, text), what);
  std::string spaced = text;
  std::ranges::replace_if(
      spaced, [](char letter) { return letter == '{' || letter == '}' || letter == ','; }, ' ');
  std::istringstream words(spaced);
  Json members = Json::array();
  for (std::string word; words >> word;) members.push_back(scalar_json(model, type.element(), word));
  return value_from(model, type, members, what);
}

}  // namespace orcheck::scenarios
