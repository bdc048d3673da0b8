#include "tools/lsp/cursor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "frontend/source_file.hpp"
#include "model/spelling.hpp"

namespace orcheck::tools::lsp {
namespace {

constexpr int most_lines_shown = 12;

bool is_wordy(const frontend::Token& token) {
  return token.kind != frontend::Token::Kind::punctuation && token.kind != frontend::Token::Kind::end;
}

bool covers(const Location& place, std::size_t offset) {
  return place.file && place.begin <= offset && offset <= place.end;
}

/// Without the indentation of its first line, and cut short if it is long.
std::string excerpt(const Location& place) {
  const std::size_t indent = place.line_text().find_first_not_of(" \t");
  std::string text;
  std::string_view rest = place.text();
  for (int line = 0; line < most_lines_shown; ++line) {
    const std::size_t end = rest.find('\n');
    text += rest.substr(0, end);
    if (end == std::string_view::npos) return text;
    text += '\n';
    rest.remove_prefix(end + 1);
    rest.remove_prefix(std::min({indent, rest.find_first_not_of(" \t"), rest.size()}));
  }
  return text + "...";
}

}  // namespace

std::string heading_of(const Entry& entry) {
  const std::string_view text = entry.whole.text();
  std::string_view line = text.substr(0, text.find('\n'));
  while (line.ends_with('{') || line.ends_with(' ')) line.remove_suffix(1);
  return std::string(line);
}

Cursor::Cursor(Workspace& workspace, const std::string& path, std::size_t offset)
    : workspace_(workspace),
      outline_(workspace.outline(path)),
      offset_(offset),
      token_(outline_.token_after(offset)),
      model_(workspace.model_of(path)),
      parts_(workspace.parts_of(model_)) {
  if (is_wordy(before()) && outline_.offset_of(before().text) + before().text.size() == offset) --token_;
}

const frontend::Token& Cursor::token(int index) const {
  return 0 <= index && index < std::ssize(outline_.tokens) ? outline_.tokens[index] : outline_.tokens.back();
}

int Cursor::open_bracket(int index) const {
  for (int depth = 0; index >= 0; --index) {
    depth += token(index).is({")", "]", "}"}) ? 1 : token(index).is({"(", "[", "{"}) ? -1 : 0;
    if (depth < 0) break;
  }
  return index;
}

Location Cursor::word() const {
  const std::size_t begin = outline_.offset_of(token(token_).text);
  if (begin > offset_ || !is_wordy(token(token_))) return {outline_.file, offset_, offset_};
  return {outline_.file, begin, begin + token(token_).text.size()};
}

bool Cursor::is_in_prose() const {
  const auto holds_cursor = [this](std::string_view comment) {
    const std::size_t begin = outline_.offset_of(comment);
    return begin < offset_ && offset_ <= begin + comment.size() - (comment.ends_with("*/") ? 1 : 0);
  };
  return std::ranges::any_of(token(token_).comments, holds_cursor) || word().text().starts_with('"');
}

std::optional<std::string> Cursor::named_file() const {
  const std::string_view text = word().text();
  if (!before().is({"import", "cat"}) || text.size() <= 2 || !text.ends_with('"')) return std::nullopt;
  return frontend::Sources().path_named_at(word());
}

std::vector<const Entry*> Cursor::all_from(Kind first, Kind last) const {
  std::vector<const Entry*> found;
  for (const auto& [identity, part] : parts_) {
    for (const Entry& entry : part->entries) {
      if (first <= entry.kind && entry.kind <= last) found.push_back(&entry);
    }
  }
  return found;
}

std::vector<const Entry*> Cursor::fields_of(const std::vector<std::string_view>& events) const {
  std::vector<const Entry*> found;
  for (const auto& [identity, part] : parts_) {
    for (const Entry& entry : part->entries) {
      if ((entry.kind == Kind::field || entry.kind == Kind::member) &&
          std::ranges::count(events, part->entries[entry.parent].name) > 0) {
        found.push_back(&entry);
      }
    }
  }
  return found;
}

std::vector<const Entry*> Cursor::locals() const {
  std::vector<const Entry*> found;
  for (const Entry& entry : outline_.entries) {
    if (!covers(entry.scope, offset_)) continue;
    const auto more = entry.kind == Kind::handler ? fields_of(entry.events) : std::vector{&entry};
    found.insert(found.begin(), more.begin(), more.end());
  }
  return found;
}

std::optional<std::vector<std::string_view>> Cursor::events_of_field() const {
  const int next = word().text().empty() ? token_ : token_ + 1;
  if (token(next).is({"of"}) && before().is({"("})) return std::vector{token(next + 1).text};

  const int start = before().is({"."}) ? token_ - 2 : token_ - 1;
  if (token(start).is({"(", ","})) {
    const int open = open_bracket(start);
    const std::string_view event = token(open - 1).text;
    const bool declares = token(open - 2).is({"event", "read", "write", "infer"});
    if (token(open).is({"("}) && !declares && !fields_of({event}).empty()) return std::vector{event};
  }
  if (!before().is({"."})) return std::nullopt;
  for (const Entry* local : locals()) {
    if (local->name == token(start).text) return local->events;
  }
  return std::vector<std::string_view>{};
}

std::vector<const Entry*> Cursor::candidates() const {
  if (is_in_prose()) return {};
  if (const auto events = events_of_field()) {
    std::vector<const Entry*> fields = fields_of(*events);
    // The outline has no types, so after anything but a parameter it may be a field of any record.
    if (fields.empty()) return all_from(Kind::member, Kind::member);
    return fields;
  }
  if (before().is({"unmet"})) return all_from(Kind::label, Kind::label);
  std::vector<const Entry*> found = locals();
  std::ranges::copy(all_from(Kind::component, Kind::context), std::back_inserter(found));
  if (before().is({"refuted"})) return all_from(Kind::property, Kind::property);
  if (token(token_ - 2).is({"enabled"})) return all_from(Kind::event, Kind::step);
  return found;
}

std::vector<const Entry*> Cursor::declarations() const {
  const Location here = word();
  for (const Entry& entry : outline_.entries) {
    if (entry.place == here && entry.kind > Kind::handler) return {&entry};
  }
  const auto named = [&](std::vector<const Entry*> entries) {
    std::erase_if(entries, [&](const Entry* entry) { return entry->name != here.text(); });
    return entries;
  };
  std::vector<const Entry*> found = named(candidates());
  if (found.empty() && before().is({","})) found = named(all_from(Kind::property, Kind::property));
  // A binder may reach further in the outline than it does in the model, but the latest of a name is the right one.
  if (!found.empty() && found.front()->kind == Kind::local) found.resize(1);
  return found;
}

std::string Cursor::describe(const Entry& entry) const {
  std::string text = fmt::format("```orch\n{}\n```", excerpt(entry.whole));
  if (entry.kind == Kind::field || entry.kind == Kind::member || entry.kind == Kind::symbol) {
    const Outline& part = *parts_.at(identity_of(entry.place.file->path));
    const char* what = entry.kind == Kind::symbol ? "symbol" : "field";
    text += fmt::format("\n\nA {} of `{}`.", what, part.entries[entry.parent].name);
  }
  if (!entry.doc.empty()) text += "\n\n" + entry.doc;
  if (entry.kind != Kind::constant) return text;
  try {
    const Model model = workspace_.load(model_);
    const auto constant = std::ranges::find(model.constants, entry.name, &Constant::name);
    if (constant == model.constants.end()) return text;
    return fmt::format("{}\n\nIts value is `{}`.", text, value_text(model, constant->type, Value{constant->value}));
  } catch (const InputError&) {
    return text;  // A model with mistakes has no values.
  }
}

}  // namespace orcheck::tools::lsp
