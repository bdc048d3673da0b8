#include "tools/lsp/outline.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace orcheck::tools::lsp {
namespace {

/// The words that start a declaration, and what it declares.
using Starters = std::map<std::string_view, std::optional<Kind>>;

const Starters in_file{{"const", Kind::constant},     {"type", Kind::type},          {"enum", Kind::type},
                       {"def", Kind::definition},     {"events", Kind::definition},  {"invariant", Kind::property},
                       {"reachable", Kind::property}, {"progress", Kind::property},  {"service", Kind::component},
                       {"neural", Kind::component},   {"symbolic", Kind::component}, {"world", Kind::block},
                       {"user", Kind::block},         {"orchestrator", Kind::block}, {"safeguard", Kind::block},
                       {"spec", Kind::block},         {"log", Kind::block},          {"initially", Kind::block},
                       {"import", std::nullopt},      {"expect", std::nullopt}};
const Starters in_block{
    {"var", Kind::variable},    {"step", Kind::step},       {"event", Kind::event},   {"read", Kind::event},
    {"write", Kind::event},     {"infer", Kind::event},     {"call", Kind::handler},  {"on", Kind::handler},
    {"check", Kind::handler},   {"policy", Kind::handler},  {"claim", Kind::claim},   {"item", Kind::claim},
    {"authority", Kind::claim}, {"relation", Kind::claim},  {"context", Kind::block}, {"universal", Kind::block},
    {"source", Kind::block},    {"effective", Kind::block}, {"cat", std::nullopt},    {"fair", std::nullopt}};

/// Ranges of tokens include `first` and stop before `limit`.
class Reader {
 public:
  explicit Reader(Outline& outline) : outline_(outline), tokens_(outline.tokens) {}

  void read_declarations(int first, int limit, const Starters& starters, int parent) {
    int start = -1;
    for (int at = first; at <= limit; ++at) {
      if (at < limit && !starts_declaration(at, start, starters)) continue;
      if (start >= 0) read_declaration(start, at, starters.at(tokens_[start].text), parent);
      start = at;
    }
  }

 private:
  /// Keywords can be names too, so their neighbours decide, or the layout if the last declaration is unfinished.
  bool starts_declaration(int at, int previous, const Starters& starters) const {
    const Token& token = tokens_[at];
    const Token& next = tokens_[at + 1];
    if (!starters.contains(token.text)) return false;
    const bool fits = token.is({"initially"})                  ? !next.is({":", ",", "}"})
                      : token.is({"context", "fair"})          ? next.is({"(", "step", "event", "call"})
                      : token.is({"import", "cat"})            ? next.is_string()
                      : starters.at(token.text) == Kind::block ? next.is({"{", "ideal"})
                                                               : next.is_name();
    if (!fits || previous < 0) return fits;
    const Token& before = tokens_[at - 1];
    if (0 <= token.indent && token.indent <= tokens_[previous].indent) return true;
    if (token.inside != tokens_[previous].inside) return false;
    if (at == previous + 1) return before.is({"fair"});
    return before.is_word() ? !before.is({"and", "or", "not", "in", "then", "else", "when", "implies", "iff"})
                            : before.is_string() || before.is({")", "]", "}", ";", "?", "'"});
  }

  void read_declaration(int first, int limit, std::optional<Kind> kind, int parent) {
    const Token& keyword = tokens_[first];
    const std::string_view second = tokens_[first + 1].text;
    if (keyword.is({"import"}) && second.size() > 2 && second.ends_with('"')) {
      outline_.imports.push_back(span(first + 1, first + 2));
    }
    if (!kind) return;
    const int self = add(*kind, kind == Kind::block ? first : first + 1, first, limit, parent);
    if (parent >= 0 && keyword.doc.empty()) outline_.entries[self].doc = doc_of_fair(first);
    const int body = find("{", first, limit);
    if (keyword.is({"enum"})) {
      for (int at = body + 1; at < limit; ++at) {
        if (tokens_[at].is_name()) add(Kind::symbol, at, at, at + 1, self);
      }
    } else if (keyword.is({"context"})) {
      read_parameters(first + 1, limit, Kind::context, {}, self);
    } else if (parent < 0 && (kind == Kind::block || kind == Kind::component) && !keyword.is({"log", "initially"})) {
      if (body < limit) read_declarations(body + 1, std::min(limit, tokens_[body].closed), in_block, self);
    } else {
      if (kind == Kind::handler) {
        read_handled(first, limit, outline_.entries[self]);
      } else if (kind != Kind::block) {
        const Kind of_parameters = kind == Kind::event ? Kind::field : Kind::local;
        const int next = read_parameters(first + 2, limit, of_parameters, scope(first, limit), self);
        if (tokens_[next].is({"->"})) read_parameters(next + 1, limit, Kind::field, scope(next, limit), self);
      }
      for (int at = first; at + 1 < limit; ++at) read_local(at, limit, self);
    }
  }

  /// The comment of `fair(x) step s` stands before its first word.
  std::string doc_of_fair(int keyword) const {
    const Token& before = tokens_[keyword - 1];
    const Token& fair = before.is({")"}) ? tokens_[before.inside - 1] : before;
    return fair.is({"fair"}) ? fair.doc : "";
  }

  void read_handled(int first, int limit, Entry& handler) const {
    handler.name = tokens_[first].text;
    handler.scope = scope(first, limit);
    for (int at = first + 1; at < limit && tokens_[at].is_name(); ++at) {
      handler.name += (handler.events.empty() ? " " : ", ") + std::string(tokens_[at].text);
      handler.events.push_back(tokens_[at++].text);
      if (tokens_[at].is({"("})) at = tokens_[at].closed + 1;
      if (!tokens_[at].is({","})) break;
    }
  }

  /// Gives the token after the list, if one opens here.
  int read_parameters(int open, int limit, Kind kind, const Location& visible, int parent) {
    if (!tokens_[open].is({"("})) return open;
    const int close = std::min(limit, tokens_[open].closed);
    for (int at = open + 1; at < close; ++at) {
      if (!tokens_[at].is_name() || !tokens_[at + 1].is({":"})) continue;
      Entry& entry = outline_.entries[add(kind, at, at, find(",", at, close), parent)];
      entry.scope = visible;
      entry.events = {tokens_[at + 2].text};
    }
    return close + 1;
  }

  void read_local(int at, int limit, int parent) {
    const Token& token = tokens_[at];
    const int enclosing_end = token.inside < 0 ? limit : std::min(limit, tokens_[token.inside].closed);
    int line_end = at + 2;
    if (token.is({"forall", "exists", "total"})) {
      read_parameters(at + 1, limit, Kind::local, scope(at, enclosing_end), parent);
    }
    if (!tokens_[at + 1].is_name()) return;
    if (token.is({"let"})) {
      while (line_end < enclosing_end && tokens_[line_end].indent < 0 && !tokens_[line_end].is({";"})) ++line_end;
      outline_.entries[add(Kind::local, at + 1, at, line_end, parent)].scope = scope(at, enclosing_end);
    } else if (token.is({"for"})) {
      const bool in_log = tokens_[at + 2].is({"in"});
      const int body = find(in_log ? "is" : "{", at + 2, enclosing_end);
      const int end = body == enclosing_end ? body : tokens_[in_log ? body + 2 : body].closed;
      outline_.entries[add(Kind::local, at + 1, at, body, parent)].scope = scope(at, std::max(body, end));
    } else if (token.is({"allow", "permits", "provided", "records", "ensures"}) && tokens_[at + 2].is({":"})) {
      while (line_end < enclosing_end && tokens_[line_end].indent < 0) ++line_end;
      add(Kind::label, at + 1, at, line_end, parent);
    }
  }

  /// The first such token that is not in further brackets, or else `limit`.
  int find(std::string_view text, int first, int limit) const {
    while (first < limit && tokens_[first].text != text) first = std::max(first + 1, tokens_[first].closed);
    return std::min(first, limit);
  }

  Location span(int first, int limit) const { return {outline_.file, tokens_[first].begin, tokens_[limit - 1].end()}; }
  /// With the space after it, where the next word is about to be typed.
  Location scope(int first, int limit) const { return {outline_.file, tokens_[first].begin, tokens_[limit].begin}; }

  int add(Kind kind, int name, int first, int limit, int parent) {
    outline_.entries.push_back({.kind = kind,
                                .name = std::string(tokens_[name].text),
                                .place = span(name, name + 1),
                                .whole = span(first, std::max(limit, name + 1)),
                                .doc = tokens_[first].doc,
                                .parent = parent});
    return static_cast<int>(outline_.entries.size()) - 1;
  }

  Outline& outline_;
  const Tokens& tokens_;
};

}  // namespace

Outline::Outline(std::shared_ptr<const SourceFile> source) : file(std::move(source)), tokens(file->text) {
  Reader(*this).read_declarations(0, tokens.size(), in_file, -1);
}

}  // namespace orcheck::tools::lsp
