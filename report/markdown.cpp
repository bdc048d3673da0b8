// Text from a model appears only as code. Escaping would not be enough: `@name` and `#1` would still become links.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/spelling.hpp"
#include "report/ci_formats.hpp"
#include "report/printable.hpp"

namespace orcheck::report {
namespace {

using Kind = ReportEntry::Kind;

/// GitHub refuses a comment of more than 65,536 characters. The rest is kept for the verdicts.
constexpr std::size_t room_for_stories = 45'000;

/// More backticks than the text has in a row.
std::string fence_for(const std::string& text, std::size_t least) {
  std::size_t run = 0;
  for (const char byte : text) {
    run = byte == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  std::string fence(least, '`');
  return fence;
}

std::string code_span(const std::string& text) {
  const std::string fence = fence_for(text, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", printable_line(text));
}

std::string code_block(const std::string& text) {
  return fmt::format("{0}text\n{1}{0}\n", fence_for(text, 3), printable(text));
}

const char* mark_of(const ReportEntry& entry) {
  if (entry.standing == Standing::failed) return "❌";
  if (entry.standing == Standing::undecided) return "❓";
  return entry.kind == Kind::warning ? "⚠️" : "✅";
}

std::string entry_text(const ReportEntry& entry, std::size_t& room) {
  const std::string title = fmt::format("\n{} **{}** {}{}\n\n", mark_of(entry), entry.label, code_span(entry.name),
                                        entry.location.file ? " at " + code_span(line_reference(entry.location)) : "");
  const std::string block = code_block(
      entry.kind == Kind::error ? entry.details
                                : entry.sentence() + (entry.details.empty() ? "\n" : "\n\n" + entry.details));
  if (block.size() > room) return title + "There is no room here for the details; `--format text` has them.\n";
  room -= block.size();
  const bool folded = entry.standing == Standing::passed && entry.kind != Kind::warning;
  return title + (folded ? "<details><summary>Details</summary>\n\n" + block + "\n</details>\n" : block);
}

}  // namespace

std::string render_markdown(const std::vector<ReportSection>& sections) {
  std::string text = "## orcheck\n";
  if (sections.empty()) text += "\nThere was no model to check.\n";
  std::size_t room = room_for_stories;
  for (const ReportSection& section : sections) {
    text += fmt::format("\n### {}: {}\n", code_span(section.title), section.summary);
    for (const Standing standing : {Standing::failed, Standing::undecided, Standing::passed}) {
      for (const ReportEntry& entry : section.entries) {
        if (entry.standing == standing && !entry.is_plain_pass()) text += entry_text(entry, room);
      }
    }
    std::map<std::string, std::vector<std::string>> passes;
    for (const ReportEntry& entry : section.entries) {
      if (entry.is_plain_pass()) passes[entry.label].push_back(code_span(entry.name));
    }
    for (const auto& [label, names] : passes) text += fmt::format("\n✅ **{}** {}\n", label, fmt::join(names, ", "));
  }
  return text;
}

}  // namespace orcheck::report
