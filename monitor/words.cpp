#include "monitor/words.hpp"

#include <fmt/format.h>

#include "model/spelling.hpp"

namespace orcheck::monitor {
namespace {

std::string scalar_text(const PartialEvaluator& evaluator, const Type& type, Int value) {
  constexpr std::size_t longest = 80;
  if (type.kind != Type::Kind::id || value == none_value) return value_text(evaluator.model, type, {value});
  const std::vector<std::string>& ids = evaluator.run.ids[type.id_type];
  if (value >= std::ssize(ids)) return "another " + evaluator.model.id_types[type.id_type].name;
  const std::string& text = ids[value.small()];
  std::size_t end = std::min(text.size(), longest);
  while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) ++end;
  std::string shown;
  for (const char letter : text.substr(0, end)) {
    if (letter == '"' || letter == '\\' || letter == '\n') shown += '\\';
    shown += letter == '\n' ? 'n' : letter;
  }
  return fmt::format("\"{}{}\"", shown, end < text.size() ? "..." : "");
}

}  // namespace

std::string partial_text(const PartialEvaluator& evaluator, const Type& type, const Partial& value) {
  if (value.unknown) return "unknown";
  if (!type.is_set) return scalar_text(evaluator, type, value.value.scalar);
  std::vector<std::string> members;
  for (const Int member : value.value.members) members.push_back(scalar_text(evaluator, type.element(), member));
  return fmt::format("{{{}}}", fmt::join(members, ", "));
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
    const Event& event = evaluator.model.events[match->event];
    std::vector<std::string> tests;
    for (std::size_t index = 0; index < operands.size(); ++index) {
      const Test& test = match->tests[index];
      tests.push_back(test_text(event, test, partial_text(evaluator, test.operand.type, operands[index])));
    }
    alternatives.push_back(event.name + in_brackets(tests));
  }
  return fmt::format("{}", fmt::join(alternatives, " or "));
}

std::string logged_step_text(const PartialEvaluator& evaluator, const LoggedStep& step) {
  const Event& event = evaluator.model.events[step.event];
  std::vector<std::string> params;
  std::vector<std::string> results;
  for (const Local& field : event.fields) {
    const bool is_result = field.slot >= event.param_count;
    if (is_result && !step.executed) break;
    (is_result ? results : params)
        .push_back(field.name + ": " + partial_text(evaluator, field.type, field_of(step, field.slot)));
  }
  const std::string owner = event.is_operation()         ? event.component + "."
                            : event.owner == Owner::user ? "user "
                                                         : "world ";
  return owner + event.name + (params.empty() && event.is_operation() ? "()" : in_brackets(params)) +
         (results.empty() ? "" : " -> " + in_brackets(results));
}

std::string moment_of(const LoggedStep& step) {
  return step.call == 0 ? "in a turn of the user" : fmt::format("at call {}", step.call);
}

}  // namespace orcheck::monitor
