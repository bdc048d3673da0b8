#include "tools/lsp/answers.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "frontend/format/format.hpp"
#include "tools/lsp/cursor.hpp"
#include "tools/lsp/glossary.hpp"
#include "tools/lsp/places.hpp"

namespace orcheck::tools::lsp {
namespace {

/// The protocol's numbers for a `SymbolKind` and a `CompletionItemKind`.
struct Icons {
  int symbol = 0;
  int completion = 0;
};
constexpr int keyword_icon = 14;

Icons icons_of(Kind kind) {
  switch (kind) {
    case Kind::block:
    case Kind::component: return {2, 9};
    case Kind::handler:
    case Kind::step: return {6, 2};
    case Kind::constant: return {14, 21};
    case Kind::type: return {10, 13};
    case Kind::symbol: return {22, 20};
    case Kind::definition: return {12, 3};
    case Kind::event: return {24, 23};
    case Kind::claim: return {11, 8};
    case Kind::property:
    case Kind::label: return {7, 10};
    case Kind::member:
    case Kind::field: return {8, 5};
    case Kind::variable:
    case Kind::context:
    case Kind::local: break;
  }
  return {13, 6};
}

Json range_of(const Location& place, const Lines& lines) {
  const auto at = [&](std::size_t offset) {
    const Position position = lines.position_at(offset);
    return Json{{"line", position.line}, {"character", position.character}};
  };
  return {{"start", at(place.begin)}, {"end", at(place.end)}};
}

Json range_of(const Location& place) {
  return range_of(place, Lines(place.file ? std::string_view(place.file->text) : ""));
}

Json location_of(const Workspace& workspace, const Location& place) {
  return {{"uri", workspace.uri_of(place.file->path)}, {"range", range_of(place)}};
}

Cursor cursor_of(Workspace& workspace, const Buffer& buffer, const Json& params) {
  const Json& at = params.at("position");
  const Position position{at.at("line").get<int>(), at.at("character").get<int>()};
  return {workspace, buffer.path, offset_at(workspace.outline(buffer.path).file->text, position)};
}

Json symbols_below(const Outline& outline, const Lines& lines, int parent) {
  Json symbols = Json::array();
  for (int index = parent + 1; index < std::ssize(outline.entries) && outline.entries[index].parent >= parent;
       ++index) {
    const Entry& entry = outline.entries[index];
    if (entry.parent != parent || entry.kind == Kind::local) continue;
    symbols.push_back({{"name", entry.name},
                       {"kind", icons_of(entry.kind).symbol},
                       {"range", range_of(entry.whole, lines)},
                       {"selectionRange", range_of(entry.place, lines)},
                       {"children", symbols_below(outline, lines, index)}});
  }
  return symbols;
}

}  // namespace

Json definition(Workspace& workspace, const Buffer& buffer, const Json& params) {
  const Cursor cursor = cursor_of(workspace, buffer, params);
  Json places = Json::array();
  if (const auto path = cursor.named_file()) {
    std::error_code ignored;
    if (workspace.buffer(*path) != nullptr || std::filesystem::is_regular_file(*path, ignored)) {
      places.push_back({{"uri", workspace.uri_of(*path)}, {"range", range_of({})}});
    }
  }
  for (const Entry* entry : cursor.declarations()) places.push_back(location_of(workspace, entry->place));
  return places;
}

Json hover(Workspace& workspace, const Buffer& buffer, const Json& params) {
  const Cursor cursor = cursor_of(workspace, buffer, params);
  std::string text;
  for (const Entry* entry : cursor.declarations()) text += (text.empty() ? "" : "\n\n") + cursor.describe(*entry);
  const auto line = glossary().find(cursor.word().text());
  if (text.empty() && line != glossary().end()) text = line->second;
  if (text.empty()) return nullptr;
  return {{"contents", {{"kind", "markdown"}, {"value", text}}}, {"range", range_of(cursor.word())}};
}

Json completion(Workspace& workspace, const Buffer& buffer, const Json& params) {
  const Cursor cursor = cursor_of(workspace, buffer, params);
  Json items = Json::array();
  std::set<std::string_view> offered;
  const auto offer = [&](std::string_view label, int icon, std::string_view detail, std::string_view doc) {
    if (!offered.insert(label).second) return;
    Json item{{"label", label}, {"kind", icon}, {"sortText", fmt::format("{:05}", items.size())}};
    if (!detail.empty()) item["detail"] = detail;
    if (!doc.empty()) item["documentation"] = doc;
    items.push_back(std::move(item));
  };
  for (const Entry* entry : cursor.candidates()) {
    offer(entry->name, icons_of(entry->kind).completion, heading_of(*entry), entry->doc);
  }
  if (cursor.admits_keywords()) {
    for (const auto& [word, line] : glossary()) offer(word, keyword_icon, "", line);
  }
  return items;
}

Json document_symbols(Workspace& workspace, const Buffer& buffer, const Json& /*params*/) {
  const Outline& outline = workspace.outline(buffer.path);
  return symbols_below(outline, Lines(outline.file->text), -1);
}

Json formatting(Workspace& workspace, const Buffer& buffer, const Json& /*params*/) {
  const auto file = std::make_shared<SourceFile>(*workspace.outline(buffer.path).file);
  // The edit must cover the whole buffer, in which a byte-order mark counts as a character.
  if (buffer.text.starts_with("\uFEFF")) file->text.insert(0, "\uFEFF");
  const bool has_crlf = buffer.text.find("\r\n") != std::string::npos;
  std::string text;
  for (const char byte : frontend::format_model(buffer.path, buffer.text)) {
    if (byte == '\n' && has_crlf && !text.ends_with('\r')) text += '\r';
    text += byte;
  }
  Json edits = Json::array();
  if (text != buffer.text) edits.push_back({{"range", range_of({file, 0, file->text.size()})}, {"newText", text}});
  return edits;
}

Json diagnostic_of(const Workspace& workspace, const Mark& mark) {
  Json diagnostic{{"range", range_of(mark.location)},
                  {"severity", static_cast<int>(mark.severity)},
                  {"source", "orcheck"},
                  {"message", mark.message}};
  if (!mark.code.empty()) diagnostic["code"] = mark.code;
  for (const Diagnostic& step : mark.steps) {
    if (!step.location.file) continue;
    diagnostic["relatedInformation"].push_back(
        {{"location", location_of(workspace, step.location)}, {"message", step.message}});
  }
  return diagnostic;
}

}  // namespace orcheck::tools::lsp
