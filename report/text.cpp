#include "report/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "model/spelling.hpp"
#include "report/entries.hpp"
#include "report/printable.hpp"
#include "report/story_text.hpp"
#include "report/summary.hpp"

namespace orcheck::report {
namespace {

using Results = std::vector<const verify::Result*>;

/// The results that have this verdict, with those that belong together in one group, in the order of the goals.
template <typename Together>
std::vector<Results> grouped(const Results& results, verify::Verdict verdict, Together together) {
  std::vector<Results> groups;
  for (const verify::Result* result : results) {
    if (result->verdict != verdict) continue;
    const auto group =
        std::ranges::find_if(groups, [&](const Results& each) { return together(*each.front(), *result); });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(result);
  }
  return groups;
}

bool share_a_story(const verify::Result& a, const verify::Result& b) {
  return a.story && b.story && a.story->run == b.story->run && a.sizes == b.sizes;
}

class TextReport {
 public:
  TextReport(const Model& model, const verify::CheckReport& report, bool colour)
      : model_(model), report_(report), style_{colour} {
    for (const verify::Result& result : report.results) {
      if (!result.expected) ordinary_.push_back(&result);
    }
  }

  std::string render() {
    summary();
    for (const Results& group : grouped(ordinary_, verify::Verdict::refuted, share_a_story)) refutation(group);
    for (const verify::Result& result : report_.results) {
      if (misses_its_flaw(result)) missing_flaw(result);
    }
    known_flaws();
    for (const Results& group : grouped(ordinary_, verify::Verdict::proved, share_a_story)) {
      if (group.front()->story) reached(group);
    }
    const auto same_limit = [&](const verify::Result& a, const verify::Result& b) {
      return a.limitation == b.limitation && headline_of(model_, a) == headline_of(model_, b);
    };
    for (const verify::Verdict verdict : {verify::Verdict::unknown, verify::Verdict::bounded}) {
      for (const Results& group : grouped(ordinary_, verdict, same_limit)) undecided(group);
    }
    proofs();
    invariants();
    bottom_line();
    for (const verify::Warning& each : report_.warnings) warning(each);
    return fmt::format("{}", fmt::join(paragraphs_, "\n"));
  }

 private:
  void add(std::string paragraph) {
    if (!paragraph.empty()) paragraphs_.push_back(std::move(paragraph));
  }

  const Goal& goal_of(const verify::Result& result) const { return model_.goals[result.goal]; }

  /// `a is bounded`, `a and b are bounded`.
  std::string statement(const Results& group, const std::string& word) const {
    std::vector<std::string> names;
    for (const verify::Result* result : group) names.push_back(style_.bold(goal_of(*result).name));
    return fmt::format("{} {} {}", listed(names), names.size() == 1 ? "is" : "are",
                       painted(standing_of(*group.front(), {.proof = true}), word, style_));
  }

  void summary() {
    std::vector<std::string> counts;
    for (const auto& [standing, text] : counts_of(report_)) counts.push_back(painted(standing, text, style_));
    add(fmt::format("{}: {}{}\n", style_.bold(printable_line(model_.path)), fmt::join(counts, ", "),
                    model_.scope == Scope::any ? " (under --scope any)" : ""));
  }

  std::string length_note(const Results& group) const {
    if (std::ranges::any_of(group, &verify::Result::shortest) || group.front()->story->steps.empty()) return "";
    return style_.dim("  (There may be a shorter trace.)") + "\n";
  }

  void refutation(const Results& group) {
    std::string headlines;
    for (const verify::Result* result : group) {
      headlines += fmt::format("{}: {}.\n", statement({result}, "refuted"), headline_of(model_, *result));
    }
    const verify::Result& first = *group.front();
    if (!first.story) {
      return add(headlines + remarks_text({{"", goal_of(first).location, goal_of(first).doc}}, style_));
    }
    add(headlines);
    add(trace_text(model_, *first.story, style_) + length_note(group));
    for (const verify::Result* result : group) {
      const std::string title = group.size() == 1 ? "" : "  " + style_.bold(goal_of(*result).name + ":") + "\n";
      add(title + remarks_text(result->story->remarks, style_));
    }
    for (const verify::Result* result : group) {
      for (const interpret::Story& story : result->further_stories) {
        add(fmt::format("{}: {}.\n", statement({result}, "also refuted"), printable_line(story.headline)));
        add(story_text(model_, story, style_));
      }
    }
  }

  void missing_flaw(const verify::Result& result) {
    add(fmt::format("{}: {}.\n{}", statement({&result}, label_of(result)), headline_of(model_, result),
                    missing_flaw_text(result, style_)));
  }

  void known_flaws() {
    for (const verify::Result& result : report_.results) {
      if (!is_known_flaw(result)) continue;
      std::string text;
      const auto tell = [&](const std::string& headline, const interpret::Story* story) {
        text += fmt::format("{}: {}.\n", statement({&result}, label_of(result)), headline);
        if (story != nullptr) text += compact_trace_text(model_, *story, style_);
      };
      tell(headline_of(model_, result), result.story ? &*result.story : nullptr);
      for (const interpret::Story& story : result.further_stories) tell(printable_line(story.headline), &story);
      add(text + remarks_text({{result.limitation}}, style_));
    }
  }

  void reached(const Results& group) {
    const interpret::Story& story = *group.front()->story;
    const std::string when = story.steps.empty() ? "at the start" : "in " + counted(std::ssize(story.steps), "step");
    const std::string trace = compact_trace_text(model_, story, style_);
    add(fmt::format("{} {}{}\n{}{}", statement(group, "reached"), when, trace.empty() ? "." : ":", trace,
                    length_note(group)));
  }

  void undecided(const Results& group) {
    const verify::Result& first = *group.front();
    const std::string one_a_line = boost::replace_all_copy(first.limitation, ". ", ".\n");
    add(fmt::format("{}: {}.\n{}", statement(group, name_of(first.verdict)), headline_of(model_, first),
                    remarks_text({{one_a_line}}, style_)));
  }

  void proofs() {
    std::vector<std::string> names;
    for (const verify::Result* result : ordinary_) {
      if (result->verdict == verify::Verdict::proved && !result->story) names.push_back(goal_of(*result).name);
    }
    if (names.empty()) return;
    add(fmt::format("{} for {}{}:\n{}", style_.good("Proved"), proof_scope(model_),
                    model_.scope == Scope::any ? ", whatever is attempted and committed (--scope any)" : "",
                    wrapped(names, "  ")));
  }

  void invariants() {
    std::vector<Results> groups;
    for (const verify::Result& result : report_.results) {
      if (result.invariant.empty()) continue;
      const auto same = std::ranges::find_if(
          groups, [&](const Results& group) { return group.front()->invariant == result.invariant; });
      (same == groups.end() ? groups.emplace_back() : *same).push_back(&result);
    }
    for (const Results& group : groups) {
      std::vector<std::string> names;
      for (const verify::Result* result : group) names.push_back(style_.bold(goal_of(*result).name));
      std::string text = fmt::format("The invariant behind {}:\n", listed(names));
      for (const std::string& lemma : group.front()->invariant) text += "  " + printable_line(lemma) + "\n";
      add(text);
    }
  }

  void bottom_line() {
    if (!report_.accepts_exactly_certified) return;
    add(*report_.accepts_exactly_certified
            ? "The safeguard accepts exactly the certified calls (Theorem 7).\n"
            : "The safeguard accepts only certified calls, but it also rejects some of them, with `unmet`.\n");
  }

  void warning(const verify::Warning& found) {
    const std::string place = found.location.file ? line_reference(found.location) : model_.path;
    add(fmt::format("{}: {} {} [{}]\n", style_.bold(printable_line(place)), style_.open("warning:"),
                    printable_line(found.message), found.code));
    if (found.story) add(story_text(model_, *found.story, style_));
  }

  const Model& model_;
  const verify::CheckReport& report_;
  const Style style_;
  Results ordinary_;  ///< Those that no `expect` line names.
  std::vector<std::string> paragraphs_;
};

}  // namespace

std::string render_text(const Model& model, const verify::CheckReport& report, bool colour) {
  return TextReport(model, report, colour).render();
}

std::string render_text(const Model& old_model, const Model& new_model, const verify::DiffReport& report, bool colour) {
  const Style style{colour};
  const ReportSection section = section_of(old_model, new_model, report, {.proof = true}, style);
  std::string text = fmt::format("{}: {}\n", style.bold(printable_line(section.title)), section.summary);
  for (const ReportEntry& entry : section.entries) {
    if (entry.kind == ReportEntry::Kind::warning) {
      const std::string place =
          entry.location.file ? style.bold(printable_line(line_reference(entry.location))) + ": " : "";
      text +=
          fmt::format("\n{}{} {} [{}]\n", place, style.open("warning:"), printable_line(entry.headline), entry.name);
      continue;
    }
    text += fmt::format("\n{} is {}: {}.\n", style.bold(entry.name), painted(entry.standing, entry.label, style),
                        entry.headline);
    if (!entry.details.empty()) text += "\n" + entry.details;
  }
  return text;
}

}  // namespace orcheck::report
