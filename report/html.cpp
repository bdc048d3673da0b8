#include "report/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "interpret/explain/links.hpp"
#include "interpret/explain/words.hpp"
#include "model/sites.hpp"
#include "model/sizes.hpp"
#include "report/assets.hpp"
#include "report/story_text.hpp"
#include "report/summary.hpp"
#include "support/json.hpp"

// The page is fixed text around one JSON value, from which html.js builds it. Nothing from a model is ever markup.

namespace orcheck::report {
namespace {

constexpr std::string_view skeleton = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>orcheck</title>
<style>
{}</style>
</head>
<body>
<noscript>This report needs JavaScript.</noscript>
<script type="application/json" id="report">{}</script>
<script>
"use strict";
{}</script>
</body>
</html>
)";

template <typename Enum, std::size_t size>
const char* word_for(Enum value, const std::array<const char*, size>& words) {
  return words.at(static_cast<std::size_t>(value));
}

const char* owner_word(Owner owner) {
  return word_for(owner,
                  std::array{"world", "user", "service", "neural", "symbolic", "orchestrator", "safeguard", "clock"});
}

/// Where an action happens; for an attempt, where it is bound.
std::string lane_of(const Model& model, const Action& action) {
  if (action.event < 0) return owner_word(action.owner);
  const Event& event = model.events[action.event];
  return event.is_operation() ? event.component : owner_word(event.owner);
}

/// From left to right, in the order in which a call passes them.
std::vector<std::string> lanes_of(const Model& model) {
  std::vector<std::string> lanes;
  const auto add = [&](const std::string& lane) {
    if (std::ranges::find(lanes, lane) == lanes.end()) lanes.push_back(lane);
  };
  const auto acts = [&](Owner owner) {
    return std::ranges::any_of(model.actions,
                               [&](const Action& action) { return lane_of(model, action) == owner_word(owner); });
  };
  const bool has_calls = std::ranges::any_of(model.events, &Event::is_operation);
  if (acts(Owner::user)) add("user");
  if (has_calls || acts(Owner::orchestrator)) add("orchestrator");
  if (has_calls) add("safeguard");
  for (const Event& event : model.events) {
    if (event.is_operation()) add(event.component);
  }
  for (const Action& action : model.actions) add(lane_of(model, action));
  return lanes;
}

/// The starting value of each cell. A large map gives its commonest value once, for the cells that never leave it.
Json variable_json(const Model& model, const Variable& variable, const Run& run, const std::set<int>& changed) {
  constexpr int most_entries_shown = 12;
  const int end = variable.first_cell + variable.cell_count;
  std::map<Value, int> counts;
  for (int cell = variable.first_cell; cell < end; ++cell) counts[run.initial[cell]] += changed.contains(cell) ? 0 : 1;
  const auto [common, count] = *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  const bool abridged = variable.cell_count > most_entries_shown && count > 1;

  Json cells = Json::array();
  for (int cell = variable.first_cell; cell < end; ++cell) {
    if (abridged && run.initial[cell] == common && !changed.contains(cell)) continue;
    cells.push_back({{"id", cell},
                     {"name", cell_text(model, cell)},
                     {"value", value_text(model, variable.type, run.initial[cell])}});
  }
  if (abridged) {
    cells.push_back({{"id", -1 - variable.first_cell},
                     {"name", fmt::format("{} ({} {}entries)", variable.name, count, cells.empty() ? "" : "other ")},
                     {"value", value_text(model, variable.type, common)}});
  }
  return {{"owner", owner_word(variable.owner)}, {"cells", std::move(cells)}};
}

Json link_json(const interpret::Link& link) {
  return {{"kind", word_for(link.kind, std::array{"witness", "grant", "edge", "member"})},
          {"subject", link.subject},
          {"from", link.from},
          {"to", link.to},
          {"holds", link.holds}};
}

/// What the proofs of a check cover, and what follows from them.
std::vector<std::string> conclusions(const Model& model, const verify::CheckReport& report) {
  std::vector<std::string> sentences;
  const auto is_proof = [](const verify::Result& result) {
    return result.verdict == verify::Verdict::proved && !result.story;
  };
  if (std::ranges::any_of(report.results, is_proof))
    sentences.push_back("A proof covers " + proof_scope(model, false) + ".");
  if (model.scope == Scope::any) sentences.emplace_back("Anything may be attempted and committed (`--scope any`).");
  if (report.accepts_exactly_certified) {
    sentences.emplace_back(*report.accepts_exactly_certified
                               ? "The safeguard accepts exactly the certified calls (Theorem 7)."
                               : "The safeguard accepts only certified calls, but rejects some of them with `unmet`.");
  }
  return sentences;
}

std::string constants_text(const Model& model) {
  std::vector<std::string> values;
  for (const Constant* constant : covered_constants(model)) {
    values.push_back(fmt::format("`{} = {}`", constant->name, value_text(model, constant->type, {constant->value})));
  }
  return listed(values);
}

/// One line of a section. `tone` is `good`, `bad`, `open`, or `known` for a flaw that is expected.
Json row_json(const std::string& name, const std::string& verdict, const std::string& tone, const std::string& text) {
  return {{"name", name}, {"verdict", verdict},       {"tone", tone},
          {"text", text}, {"remarks", Json::array()}, {"stories", Json::array()}};
}

class Page {
 public:
  void add_errors(const std::vector<Diagnostic>& errors) {
    if (errors.empty()) return;
    Json rows = Json::array();
    for (const auto& [location, message, hint] : errors) {
      rows.push_back(row_json(location.file ? location.file->path : "orcheck", "error", "bad", message));
      add_remark(rows.back(), {hint, location});
    }
    add_section("Not checked", {}, std::move(rows));
  }

  void add_check(const Model& model, const verify::CheckReport& report) {
    Json rows = Json::array();
    for (const verify::Result& result : report.results) rows.push_back(result_row(model, result));
    for (const verify::Warning& warning : report.warnings) {
      rows.push_back(row_json(warning.code, "warning", "open", warning.message));
      add_remark(rows.back(), {"", warning.location});
      if (warning.story) add_story(rows.back(), model, *warning.story);
    }
    std::vector<std::string> notes = conclusions(model, report);
    if (const std::string constants = constants_text(model); !constants.empty()) {
      notes.insert(notes.begin(), "Checked for " + constants + ".");
    }
    add_section(model.path, notes, std::move(rows));
  }

  void add_diff(const Model& old_model, const Model& new_model, const verify::DiffReport& report) {
    Json rows = Json::array();
    for (const verify::SetDifference& set : report.sets) rows.push_back(set_row(old_model, new_model, set));
    for (const verify::LostProperty& lost : report.lost) {
      rows.push_back(row_json(lost.name, "lost", "bad", lost.now ? "it held, and no longer does" : "it was dropped"));
      add_remark(rows.back(), {"", lost.location});
      if (!lost.now || !lost.now->story) continue;
      add_story(rows.back(), *report.host, *lost.now->story, lost.now->goal);
    }
    for (const std::string& name : report.undecided) {
      rows.push_back(row_json(name, "unknown", "open", "it is not known whether it is lost"));
    }
    for (const std::string& name : report.bounded)
      rows.push_back(row_json(name, "bounded", "open", "no run within the depth breaks it, but it may be lost"));
    std::vector<std::string> notes;
    for (const verify::Warning& warning : report.warnings) notes.push_back("Warning: " + warning.message + ".");
    for (const auto& [side, model] : {std::pair("old", &old_model), std::pair("new", &new_model)}) {
      const std::string constants = constants_text(*model);
      if (!constants.empty()) notes.push_back(fmt::format("The {} model has {}.", side, constants));
    }
    add_section(old_model.path + " → " + new_model.path, notes, std::move(rows));
  }

  Json data() const {
    Json files = Json::array();
    for (const SourceFile* file : files_) files.push_back({{"path", file->path}, {"text", file->text}});
    return {{"files", std::move(files)}, {"sections", sections_}};
  }

 private:
  void add_section(const std::string& title, const std::vector<std::string>& notes, Json rows) {
    sections_.push_back({{"title", title}, {"notes", notes}, {"rows", std::move(rows)}});
  }

  Json result_row(const Model& model, const verify::Result& result) {
    const Goal& goal = model.goals[result.goal];
    const bool reached = result.verdict == verify::Verdict::proved && result.story;
    const Standing standing = standing_of(result, {.proof = true});
    const char* tone = is_known_flaw(result) && standing == Standing::passed ? "known" : tone_of(standing);
    const std::string label = reached && !result.expected ? "reached" : label_of(result);
    Json row = row_json(goal.name, label, tone, headline_of(model, result));
    if (result.expected)
      add_remark(row, {is_known_flaw(result) ? "This is a known flaw." : "It is expected to be refuted.",
                       result.expected->location});
    add_remark(row, {result.limitation});
    if (!result.story) {
      for (const std::string& lemma : result.invariant) add_remark(row, {"`" + lemma + "`"});
      if (goal.is_property()) add_remark(row, {"", goal.location, goal.doc});
      return row;
    }
    if (!result.shortest && !result.story->steps.empty()) add_remark(row, {"There may be a shorter trace."});
    add_story(row, model, *result.story, result.goal);
    for (const interpret::Story& story : result.further_stories) add_story(row, model, story, result.goal);
    return row;
  }

  Json set_row(const Model& old_model, const Model& new_model, const verify::SetDifference& set) {
    const bool proved = set.certainty == verify::Verdict::proved;
    const char* relation = name_of(set.relation);
    const char* meaning = word_for(
        set.relation, std::array{proved ? "the same attempts are {0} as before" : "the search found no difference",
                                 "some attempts are {0} that were not", "some attempts are no longer {0}",
                                 "some attempts are {0} that were not, and others no longer are"});
    Json row = row_json(
        set.name, proved ? relation : fmt::format("{} ({})", relation, name_of(set.certainty)),
        tone_of(standing_of(set, {.proof = true})),
        fmt::format(fmt::runtime(meaning), set.name) + (proved ? "; this is proved" : "; the search is not complete"));
    add_remark(row, {set.limitation});
    if (set.looser) add_story(row, new_model, *set.looser, -1, "Looser, in a run of the new model: ");
    if (set.stricter) add_story(row, old_model, *set.stricter, -1, "Stricter, in a run of the old model: ");
    return row;
  }

  Json place_json(const Location& location) {
    if (!location.file) return nullptr;
    const auto index = std::ranges::find(files_, location.file.get()) - files_.begin();
    if (index == std::ssize(files_)) files_.push_back(location.file.get());
    return {{"file", index}, {"line", location.line()}};
  }

  void add_remark(Json& owner, const interpret::Remark& remark) {
    if (remark.text.empty() && !remark.location.file) return;
    owner["remarks"].push_back({{"text", remark.text}, {"doc", remark.doc}, {"place", place_json(remark.location)}});
  }

  Json step_json(const Model& model, const interpret::Story& story, std::size_t index) {
    const interpret::StoryStep& step = story.steps[index];
    const Action& action = model.actions[step.action];
    const Location& declared = location_of(model, action);
    Json changes = Json::array();
    for (const interpret::Change& change : step.changes) {
      changes.push_back({{"id", change.cell},
                         {"value", value_text(model, variable_of(model, change.cell).type, change.after)},
                         {"text", interpret::change_text(model, change)}});
    }
    return {{"kind", word_for(action.kind, std::array{"step", "event", "attempt", "step"})},
            {"lane", lane_of(model, action)},
            {"text", move_text(model, story, index)},
            {"accepted", step.accepted},
            {"committed", step.accepted || model.scope == Scope::any},
            {"reason", step.reason_text},
            {"faulty", step.faulty},
            {"changes", std::move(changes)},
            {"place", place_json(step.decided_at.file ? step.decided_at : declared)}};
  }

  void add_story(Json& row, const Model& written, const interpret::Story& story, int goal = -1,
                 const std::string& lead = "") {
    const Model& model = story.instance.or_else(written);
    const Run& run = story.run;
    Json json{{"headline", lead + story.headline}, {"lanes", lanes_of(model)}};
    for (const char* list : {"steps", "variables", "links", "remarks"}) json[list] = Json::array();
    json["loop"] = run.loop ? Json(*run.loop) : Json();
    std::set<int> changed;
    for (std::size_t i = 0; i < story.steps.size(); ++i) {
      json["steps"].push_back(step_json(model, story, i));
      for (const interpret::Change& change : story.steps[i].changes) changed.insert(change.cell);
    }
    for (const Variable& variable : model.variables) {
      json["variables"].push_back(variable_json(model, variable, run, changed));
    }
    for (const interpret::Link& link : interpret::links_of(model, story, goal < 0 ? nullptr : &model.goals[goal]))
      json["links"].push_back(link_json(link));
    if (const Sizes sizes = sizes_of(model); !sizes.empty())
      add_remark(json, {"This run has `" + sizes_text(sizes) + "`."});
    for (const interpret::Remark& remark : story.remarks) add_remark(json, remark);
    row["stories"].push_back(std::move(json));
  }

  std::vector<const SourceFile*> files_;
  Json sections_ = Json::array();
};

/// Each part counts its own files from 0.
void shift_files(Json& json, std::size_t offset) {
  if (!json.is_structured()) return;
  if (json.contains("file")) json["file"] = json["file"].get<std::size_t>() + offset;
  for (Json& inner : json) shift_files(inner, offset);
}

}  // namespace

std::string html_part(const Model& model, const verify::CheckReport& report) {
  Page page;
  page.add_check(model, report);
  return compact(page.data());
}

std::string html_part(const Model& old_model, const Model& new_model, const verify::DiffReport& report) {
  Page page;
  page.add_diff(old_model, new_model, report);
  return compact(page.data());
}

std::string html_page(const std::vector<std::string>& parts, const std::vector<Diagnostic>& errors) {
  Page first;
  first.add_errors(errors);
  Json whole = first.data();
  for (const std::string& text : parts) {
    Json part = Json::parse(text);
    shift_files(part["sections"], whole["files"].size());
    for (const char* list : {"files", "sections"})
      whole[list].insert(whole[list].end(), part[list].begin(), part[list].end());
  }
  // Without a `<`, nothing in the data can end its element.
  std::string data;
  for (const char byte : compact(whole)) byte == '<' ? data += "\\u003c" : data += byte;
  return fmt::format(skeleton, html_style, data, html_script);
}

}  // namespace orcheck::report
