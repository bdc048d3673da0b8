#include "report/story_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

#include "interpret/explain/words.hpp"
#include "model/sizes.hpp"
#include "report/printable.hpp"

namespace orcheck::report {
namespace {

constexpr std::size_t line_width = 118;
constexpr int most_entries_shown = 12;
constexpr std::size_t fewest_repeats_folded = 4;

std::string indented(std::string_view text, const std::string& indent) {
  std::string lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines += indent + printable(text.substr(0, end)) + "\n";
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

/// Only the values that the story reads. Where those are many, a map names its commonest value once.
void describe_start(const Model& model, const Variable& variable, const interpret::Story& story,
                    std::vector<std::string>& items) {
  const Run& run = story.run;
  const auto is_read = [&](int cell) { return story.reads_initial.empty() || story.reads_initial[cell]; };
  const auto first = run.initial.begin() + variable.first_cell;
  std::vector<Value> sorted(first, first + variable.cell_count);
  std::ranges::sort(sorted);
  const Value common = std::ranges::max(sorted, {}, [&](const Value& value) {
    return std::ranges::upper_bound(sorted, value) - std::ranges::lower_bound(sorted, value);
  });
  std::vector<int> cells(variable.cell_count);
  std::iota(cells.begin(), cells.end(), variable.first_cell);
  const bool abridged = std::ranges::count_if(cells, is_read) > most_entries_shown;
  for (const int cell : cells) {
    if (abridged ? run.initial[cell] == common : !is_read(cell)) continue;
    items.push_back(place_text(model, variable, keys_of(variable, cell)) + " = " +
                    value_text(model, variable.type, run.initial[cell]));
  }
  if (abridged) {
    items.push_back(fmt::format("every {}entry of {} = {}", sorted.front() == sorted.back() ? "" : "other ",
                                variable.name, value_text(model, variable.type, common)));
  }
}

std::string start_text(const Model& model, const interpret::Story& story) {
  std::vector<std::string> items;
  for (const Variable& variable : model.variables) {
    if (!variable.initial) describe_start(model, variable, story, items);
  }
  if (!items.empty()) items.front().insert(0, "initially ");
  const Sizes sizes = sizes_of(model);
  return (sizes.empty() ? "" : "  with " + sizes_text(sizes) + "\n") + wrapped(items, "  ");
}

std::vector<std::string> change_items(const Model& model, const std::vector<interpret::Change>& changes) {
  std::vector<std::string> items;
  for (auto first = changes.begin(); first != changes.end();) {
    const Variable& variable = variable_of(model, first->cell);
    const auto last = std::find_if(first, changes.end(), [&](const interpret::Change& change) {
      return change.cell >= variable.first_cell + variable.cell_count;
    });
    const auto shown = last - first > most_entries_shown ? first + most_entries_shown / 2 : last;
    for (; first != shown; ++first) items.push_back(interpret::change_text(model, *first));
    if (shown != last) items.push_back(fmt::format("and {} more entries of {}", last - shown, variable.name));
    first = last;
  }
  return items;
}

std::string verdict_text(const Model& model, const interpret::StoryStep& step) {
  const Action& action = model.actions[step.action];
  std::string text;
  if (step.decided_at.file) {
    text = (step.accepted ? "accepted at " : "rejected at ") + printable_line(line_reference(step.decided_at));
  } else if (!step.accepted) {
    text = model.events[action.event].check ? "rejected: its check reaches no verdict" : "rejected";
  }
  if (!step.reason_text.empty()) text += ": " + step.reason_text;
  if (!step.accepted && model.scope == Scope::any) text += " (committed all the same)";
  if (step.faulty) text += text.empty() ? "faulty" : "; faulty";
  return text;
}

int number_width(const interpret::Story& story) { return static_cast<int>(std::to_string(story.steps.size()).size()); }

/// Steps that are told in one line.
struct Stretch {
  std::size_t first = 0;
  std::size_t count = 1;
};

std::vector<Stretch> stretches_of(const Model& model, const interpret::Story& story) {
  const auto is_repeat = [&](std::size_t index) {
    const auto shown = [&](std::size_t at) {
      const interpret::StoryStep& step = story.steps[at];
      return std::tie(step.action, step.fields, step.faulty, step.accepted, step.reason_text, step.decided_at,
                      story.run.moves[at].context);
    };
    // A last attempt is what the story is about.
    if (index + 1 == story.steps.size() && model.actions[story.steps[index].action].kind == Action::Kind::attempt)
      return false;
    return story.run.loop != static_cast<int>(index) && shown(index) == shown(index - 1);
  };
  std::vector<Stretch> stretches;
  for (std::size_t first = 0; first < story.steps.size(); first += stretches.back().count) {
    std::size_t end = first + 1;
    while (end < story.steps.size() && is_repeat(end)) ++end;
    stretches.push_back({first, end - first < fewest_repeats_folded ? 1 : end - first});
  }
  return stretches;
}

/// From before its first step to after its last.
std::vector<interpret::Change> changes_in(const interpret::Story& story, const Stretch& stretch) {
  std::map<int, interpret::Change> by_cell;
  for (const interpret::StoryStep& step : std::span(story.steps).subspan(stretch.first, stretch.count)) {
    for (const interpret::Change& change : step.changes)
      by_cell.try_emplace(change.cell, change).first->second.after = change.after;
  }
  std::vector<interpret::Change> changes;
  for (const auto& [cell, change] : by_cell) {
    if (change.before != change.after) changes.push_back(change);
  }
  return changes;
}

std::string step_line(const Model& model, const interpret::Story& story, const Stretch& stretch, const Style& style) {
  const std::string verdict = verdict_text(model, story.steps[stretch.first]);
  return fmt::format("  {:>{}}  {}{}{}\n", stretch.first + 1, number_width(story),
                     move_text(model, story, stretch.first),
                     stretch.count == 1 ? "" : fmt::format(", {} times", stretch.count),
                     verdict.empty() ? "" : "      " + style.bold(verdict));
}

std::string loop_text(const interpret::Story& story) {
  if (!story.run.loop) return "";
  const int first = *story.run.loop + 1;
  const int last = static_cast<int>(story.steps.size());
  if (first > last) return last == 0 ? "  Nothing ever happens.\n" : "  Then nothing more happens.\n";
  if (first == last) return fmt::format("  Step {} repeats for ever.\n", last);
  return fmt::format("  Steps {} {} {} repeat for ever.\n", first, first + 1 == last ? "and" : "to", last);
}

bool on_one_line(const Location& a, const Location& b) { return a.file && a.file == b.file && a.line() == b.line(); }

std::string source_line(const Location& location, const Style& style) {
  std::string_view line = location.line_text();
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const std::string shown = line.size() > 2 * line_width ? quoted(location) : std::string(line);
  return fmt::format("  {}  {}\n", style.dim(printable_line(line_reference(location)) + " |"), printable(shown));
}

}  // namespace

std::string wrapped(const std::vector<std::string>& items, const std::string& indent) {
  std::string text;
  std::string line;
  for (const std::string& item : items) {
    if (!line.empty() && indent.size() + line.size() + item.size() + 2 > line_width) {
      text += indent + line + ",\n";
      line.clear();
    }
    line += (line.empty() ? "" : ", ") + item;
  }
  return line.empty() ? text : text + indent + line + "\n";
}

std::string trace_text(const Model& written, const interpret::Story& story, const Style& style) {
  const Model& model = story.instance.or_else(written);
  std::string text = start_text(model, story);
  const std::string change_indent(number_width(story) + 6, ' ');
  for (const Stretch& stretch : stretches_of(model, story)) {
    text += step_line(model, story, stretch, style);
    text += wrapped(change_items(model, changes_in(story, stretch)), change_indent);
  }
  return text + loop_text(story);
}

std::string compact_trace_text(const Model& written, const interpret::Story& story, const Style& style) {
  const Model& model = story.instance.or_else(written);
  constexpr std::size_t kept_at_each_end = 10;
  const std::vector<Stretch> stretches = stretches_of(model, story);
  const std::size_t length = stretches.size();
  std::string text = start_text(model, story);
  for (std::size_t index = 0; index < length; ++index) {
    if (index == kept_at_each_end && length > 3 * kept_at_each_end) {
      index = length - kept_at_each_end;
      const std::size_t left_out = stretches[index].first - stretches[kept_at_each_end].first;
      text += style.dim(fmt::format("  ... {} more steps; --format json has them all", left_out)) + "\n";
    }
    text += step_line(model, story, stretches[index], style);
  }
  return text;
}

std::string move_text(const Model& model, const interpret::Story& story, std::size_t index) {
  const interpret::StoryStep& step = story.steps[index];
  const Action& action = model.actions[step.action];
  const bool has_context = action.kind == Action::Kind::attempt && !model.context.empty();
  return step_text(model, action, step.fields) +
         (has_context ? " in " + context_text(model, story.run.moves[index].context) : "");
}

std::string step_summary(const Model& written, const interpret::Story& story, std::size_t index) {
  const Model& model = story.instance.or_else(written);
  const std::string verdict = verdict_text(model, story.steps[index]);
  const std::vector<std::string> changes = change_items(model, story.steps[index].changes);
  return fmt::format("{}{}{}{}", move_text(model, story, index), verdict.empty() ? "" : ", " + verdict,
                     changes.empty() ? "" : "; ", fmt::join(changes, ", "));
}

std::string story_text(const Model& model, const interpret::Story& story, const Style& style) {
  const std::string trace = trace_text(model, story, style);
  const std::string remarks = remarks_text(story.remarks, style);
  return trace + (trace.empty() || remarks.empty() ? "" : "\n") + remarks;
}

std::string remarks_text(const std::vector<interpret::Remark>& remarks, const Style& style) {
  std::string text;
  for (auto remark = remarks.begin(); remark != remarks.end(); ++remark) {
    text += indented(remark->text, "  ");
    text += indented(remark->doc, "  /// ");
    const auto next = remark + 1;
    const bool shown_next = next != remarks.end() && on_one_line(remark->location, next->location);
    if (remark->location.file && !shown_next) text += source_line(remark->location, style);
  }
  return text;
}

}  // namespace orcheck::report
