#include "monitor/logs/turns.hpp"

#include <re2/re2.h>

#include "support/letters.hpp"

namespace orcheck::monitor::logs {

void append_line(std::string& lines, std::string_view line) {
  if (!line.empty()) lines.append(lines.empty() ? "" : "\n").append(line);
}

bool append_own_words(std::string& lines, std::string_view text) {
  // Instructions, summaries, and results that are passed back as the user's.
  static const RE2 whole(R"(^\s*(# AGENTS\.md instructions|Here is a summary of the conversation|)"
                         R"(Stop hook feedback:|Observation:|EXECUTION RESULT of|\[[^\]\n]+\] Result:))");
  static const RE2 tag(
      "<(bash-std(?:out|err)|environment_(?:context|details)|ide_(?:selection|opened_file)|local-command-\\w+|"
      "skill|subagent_notification|system-reminder|task-notification|teammate-message|tool_response|"
      "user_instructions|user_shell_command|[a-z-]+-hook)[ >]");
  static const RE2 words(R"(^>\s*[^<\s])");
  if (RE2::PartialMatch(text, whole)) return true;
  bool is_clear = true;
  for (re2::StringPiece name; RE2::PartialMatch(text, tag, &name);) {
    append_line(lines, trimmed(text.substr(0, name.data() - text.data() - 1)));
    // What is injected may quote anything, its own end too, so it reaches to the last one.
    const std::string end = "</" + std::string(name);
    const std::size_t last = text.rfind(end + ">");
    if (last == std::string_view::npos || text.data() + last < name.data()) return is_clear;
    for (std::size_t at = text.find(end); at < last; at = text.find(end, at + 1))
      is_clear = is_clear && !RE2::PartialMatch(text.substr(at + end.size()), words);
    text = trimmed(text.substr(last + end.size() + 1));
  }
  append_line(lines, text);
  return is_clear;
}

}  // namespace orcheck::monitor::logs
