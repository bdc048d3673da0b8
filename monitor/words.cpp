#include "monitor/words.hpp"

#include <fmt/format.h>

#include "model/spelling.hpp"
#include "support/letters.hpp"

namespace orcheck::monitor {
namespace {

std::string id_text(const PartialEvaluator& evaluator, int id_type, Int value) {
  constexpr std::size_t longest = 80;
  const std::optional<std::string> known = evaluator.history.id_text(id_type, value);
  if (!known) return "another " + evaluator.model.id_types[id_type].name;
  const std::string& text = *known;
  std::size_t end = std::min(text.size(), longest);
  while (end < text.size() && !starts_character(text[end])) ++end;
  std::string shown;
  for (const char letter : text.substr(0, end)) {
    if (letter == '"' || letter == '\\' || letter == '\n') shown += '\\';
    shown += letter == '\n' ? 'n' : letter;
  }
  return fmt::format("\"{}{}\"", shown, end < text.size() ? "..." : "");
}

}  // namespace

std::string partial_text(const PartialEvaluator& evaluator, const Type& type, const Partial& value) {
  return value.unknown ? "unknown"
                       : value_text(evaluator.model, type, value.value, std::bind_front(id_text, std::cref(evaluator)));
}

std::string subject_text(const PartialEvaluator& evaluator, const std::string& name, const std::vector<Local>& params,
                         const Partials& arguments) {
  std::vector<std::string> texts;
  for (const Local& param : params) texts.push_back(partial_text(evaluator, param.type, arguments[param.slot]));
  return name + in_brackets(texts);
}

std::string sought_text(const PartialEvaluator& evaluator, const std::vector<Sought>& pattern) {
  std::vector<std::string> alternatives;
  for (const auto& [match, operands] : pattern) {
    std::vector<std::string> texts;
    for (const Test& test : match->tests)
      texts.push_back(partial_text(evaluator, test.operand.type, operands[texts.size()]));
    alternatives.push_back(match_text(evaluator.model, *match, texts));
  }
  return fmt::format("{}", fmt::join(alternatives, " or "));
}

std::string logged_step_text(const PartialEvaluator& evaluator, const LoggedStep& step) {
  const Event& event = evaluator.model.events[step.event];
  std::vector<std::string> texts;
  for (const Local& field : event.fields) {
    if (step.executed || field.slot < event.param_count)
      texts.push_back(partial_text(evaluator, field.type, field_of(step, field.slot)));
  }
  return event_text(event, texts);
}

std::string moment_of(const LoggedStep& step) {
  if (step.call < 0) return "in a reported event";
  return step.call == 0 ? "in a turn of the user" : fmt::format("at call {}", step.call);
}

}  // namespace orcheck::monitor
