// Text from a model appears only as code. Escaping would not be enough: `@name` and `#1` would still become links.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "report/ci_formats.hpp"
#include "report/printable.hpp"
#include "support/words.hpp"

namespace orcheck::report {
namespace {

using Kind = ReportEntry::Kind;

/// GitHub refuses a comment of more than 65,536 characters. The title and the last line take the rest.
constexpr std::size_t room_for_sections = 65'000;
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

std::string heading_of(const ReportSection& section) {
  return fmt::format("\n### {}: {}\n", code_span(section.title), section.summary);
}

std::string body_of(const ReportSection& section, std::size_t& room) {
  std::string text;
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
  return text;
}

bool passes(const ReportSection& section) {
  return std::ranges::all_of(section.entries,
                             [](const ReportEntry& entry) { return entry.standing == Standing::passed; });
}

}  // namespace

std::string render_markdown(const std::vector<ReportSection>& sections) {
  // The room goes first to the headings and then to the bodies, and each time first to the models that do not pass.
  std::vector<std::size_t> by_need(sections.size());
  std::iota(by_need.begin(), by_need.end(), 0);
  std::stable_partition(by_need.begin(), by_need.end(), [&](std::size_t index) { return !passes(sections[index]); });
  std::vector<std::string> parts(sections.size());
  std::size_t room = room_for_sections;
  const auto add = [&](std::size_t index, const std::string& text) {
    if (text.size() > room) return false;
    room -= text.size();
    parts[index] += text;
    return true;
  };
  std::int64_t unnamed = 0;
  std::int64_t unnamed_failures = 0;
  for (const std::size_t index : by_need) {
    if (add(index, heading_of(sections[index]))) continue;
    ++unnamed;
    unnamed_failures += passes(sections[index]) ? 0 : 1;
  }
  std::int64_t shortened = 0;
  std::size_t for_stories = room_for_stories;
  for (const std::size_t index : by_need) {
    for_stories = std::min(for_stories, room / 4 * 3);
    if (!parts[index].empty() && !add(index, body_of(sections[index], for_stories))) ++shortened;
  }

  std::string text = fmt::format("## orcheck\n{}", fmt::join(parts, ""));
  if (sections.empty()) text += "\nThere was no model to check.\n";
  if (shortened > 0)
    text += fmt::format("\nThere is no room here for the results of {}; `--format text` has them.\n",
                        counted(shortened, "model"));
  if (unnamed > 0)
    text += fmt::format("\nLeft out altogether: {}, of which {} did not pass.\n", counted(unnamed, "model"),
                        unnamed_failures);
  return text;
}

}  // namespace orcheck::report
