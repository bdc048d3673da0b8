#include "frontend/syntax/parse_state.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <optional>

#include "frontend/syntax/slips.hpp"

namespace orcheck::frontend {

const Contents declarations{"at the top level",
                            {"import",    "const", "type",      "enum",      "record",   "def",      "events",
                             "initially", "world", "user",      "service",   "neural",   "symbolic", "orchestrator",
                             "safeguard", "spec",  "invariant", "reachable", "progress", "expect",   "log"},
                            "a declaration"};

namespace {

constexpr int deepest_nesting = 256;

struct Home {
  std::string_view word;
  std::string_view block;
};

constexpr Home homes[] = {
    {"var", "a 'world', 'service', 'orchestrator' or 'safeguard' block"},
    {"step", "a 'world' or 'orchestrator' block"},
    {"event", "a 'world' or 'user' block"},
    {"read", "a 'service' block"},
    {"write", "a 'service' block"},
    {"infer", "a 'neural' or 'symbolic' block"},
    {"call", "an 'orchestrator' block"},
    {"on", "an 'orchestrator' or 'safeguard' block"},
    {"check", "a 'safeguard' block"},
    {"claim", "a 'spec' block"},
    {"authority", "a 'spec' block"},
    {"policy", "a 'spec' block"},
    {"requires", "a 'policy'"},
    {"needs", "a 'policy'"},
    {"allow", "a 'policy'"},
};

/// Where a declaration or clause that starts with this word belongs, if there is one.
std::string_view home_of(std::string_view word) {
  if (std::ranges::count(declarations.first_words, word) > 0) return "the top level, outside all braces";
  const Home* home = std::ranges::find(homes, word, &Home::word);
  return home == std::end(homes) ? "" : home->block;
}

std::string quoted(Cursor token) {
  return token->kind == Token::Kind::end ? "the end of the file" : fmt::format("'{}'", token->text);
}

int indent_of_line(Cursor token) {
  while (!token->starts_line()) --token;
  return token->indent;
}

int brace_balance(const Token& token) { return token.text == "{" ? 1 : token.text == "}" ? -1 : 0; }

}  // namespace

ParseState::ParseState(SyntaxTree& tree)
    : tree_(tree),
      tokens_(tree.tokens),
      stack_(tree.declarations),
      quiet_before_(tree.mistakes.empty() ? begin() : end() + 1) {
  for (const Token& token : tokens_) unclosed_braces_ += brace_balance(token);
}

void ParseState::drop_to(std::size_t height) { stack_.resize(height); }

void ParseState::reduce(Syntax kind, std::size_t height, Cursor first, Cursor next) {
  Node node{kind, first->text, first->doc, locate(first, next - 1)};
  node.children.assign(std::move_iterator(stack_.begin() + static_cast<std::ptrdiff_t>(height)),
                       std::move_iterator(stack_.end()));
  drop_to(height);
  stack_.push_back(std::move(node));
}

void ParseState::reduce_broken(Syntax kind, std::size_t height, Cursor first) {
  reduce(kind, height, first, first + 1);
  stack_.back().is_broken = true;
}

ParseState::Level::Level(ParseState& state, Cursor at) : state_(state) {
  if (state.depth_ == deepest_nesting) {
    state.fail(at, fmt::format("this is nested too deeply: the limit is {} levels", deepest_nesting),
               "give a part of it a name with 'def' or 'let'");
  }
  ++state.depth_;
}

Location ParseState::locate(Cursor first, Cursor last) const {
  const auto offset = [this](Cursor token) -> std::size_t { return token->text.data() - tree_.file->text.data(); };
  return {tree_.file, offset(first), offset(last) + last->text.size()};
}

void ParseState::fail(Cursor at, std::string message, std::string hint) {
  failed_at_ = at;
  if (at >= quiet_before_) tree_.mistakes.push_back({locate(at, at), std::move(message), std::move(hint)});
  if (unclosed_braces_ != 0) quiet_before_ = end() + 1;
  throw Abandoned{};
}

void ParseState::fail_if_known_slip(Cursor found) {
  if (const std::optional<Slip> slip = slip_near(begin(), found)) fail(slip->at, slip->message, slip->hint);
  const std::string_view text = found->text;
  const bool follows_expression = found == after_expression_;
  if (text == "&&") fail(found, fmt::format("there is no '{}': write 'and'", text));
  if (text == "||" && !follows_expression) fail(found, "there is no '||': write '|' between events, or else 'or'");
  if (text == "||" || (text == "|" && follows_expression)) {
    fail(found, fmt::format("'{}' does not join conditions: write 'or'", text));
  }
  if (text == "!") fail(found, "there is no '!': write 'not'");
  if (text == ":=") fail(found, "there is no ':=': write '='");
  if (!follows_expression) return;

  if (text == "=") fail(found, "'=' assigns: write '==' to compare");
  if (text == "=>" || text == "->") {
    fail(found, fmt::format("'{}' does not join conditions: write 'implies'", text),
         text == "->" && found[1].text == "(" ? "the results of an operation come before its 'when'" : "");
  }
  if (text == "?") fail(found, "there is no '?' operator: write 'if c then a else b'");
  // An unfinished expression has swallowed the word with which the next line starts.
  const Cursor previous = found - 1;
  if (previous->starts_line() && !found->starts_line() && found->kind == Token::Kind::name &&
      !home_of(previous->text).empty()) {
    fail(previous - 1, fmt::format("expected an expression after {}", quoted(previous - 1)));
  }
}

void ParseState::fail_expecting(std::string_view expected, Cursor found) {
  fail_if_known_slip(found);
  // What is missing belongs to the line that stops short, not to the one after it.
  const bool stops_short = found->starts_line() || found == end();
  const bool is_declared = found != end() && (found[1].text == ":" || found[1].text == ",");
  if (found->kind == Token::Kind::reserved && expected.ends_with("name") && (!stops_short || is_declared)) {
    fail(found, fmt::format("{} is a reserved word, so it cannot be a name", quoted(found)), "choose another name");
  }
  if (found->text == "any" && expected == "an expression") {
    fail(found, "'any' can only be the whole right side of an assignment, or an initial value");
  }
  if (found->text == "not" && expected == "an expression") {
    fail(found, fmt::format("'not' binds less tightly than {}", quoted(found - 1)), "write '(not ...)'");
  }
  if (stops_short) {
    fail(found - 1, fmt::format("expected {} after {}, but found {}", expected, quoted(found - 1), quoted(found)));
  }
  const bool expects_word = expected.starts_with('\'') && found->kind == Token::Kind::name;
  fail(found, fmt::format("expected {}, but found {}", expected, quoted(found)),
       expects_word ? did_you_mean(found->text, {expected.substr(1, expected.find('\'', 1) - 1)}) : "");
}

/// The first brace after which, before it closes, a line is indented no further than the line that opened it.
Cursor ParseState::likely_unclosed_brace() const {
  std::vector<std::pair<Cursor, int>> open;
  int indent = 0;
  for (Cursor token = begin(); token != end(); ++token) {
    if (token->starts_line()) {
      indent = token->indent;
      if (!open.empty() && indent < open.back().second + (token->text == "}" ? 0 : 1)) break;
    }
    if (token->text == "{") open.emplace_back(token, indent);
    if (token->text == "}" && !open.empty()) open.pop_back();
  }
  return open.empty() ? nullptr : open.back().first;
}

void ParseState::fail_in(const Contents& contents, Cursor open, Cursor found) {
  if (found < quiet_before_) fail(found, "");
  const Cursor suspect = unclosed_braces_ > 0 ? likely_unclosed_brace() : nullptr;
  const Cursor unclosed = suspect != nullptr && suspect < found ? suspect : open;
  if (found == end()) fail(unclosed, "this '{' is never closed", "add the missing '}'");
  if (found->text == "}") fail(found, "this '}' closes nothing");
  fail_if_known_slip(found);

  if (const std::string_view home = home_of(found->text); !home.empty()) {
    fail(found, fmt::format("{} cannot appear {}", quoted(found), contents.where),
         open != nullptr && unclosed_braces_ > 0
             ? fmt::format("the '{{' on line {} seems to lack its '}}'", locate(unclosed, unclosed).line())
             : fmt::format("its place is {}", home));
  }
  const std::string expected = contents.summary.empty() ? one_of(contents.first_words) : std::string(contents.summary);
  fail(found, fmt::format("expected {} {}, but found {}", expected, contents.where, quoted(found)),
       did_you_mean(found->text, contents.first_words));
}

/// With `starters`, a line that starts with one of their words will do even where the layout does not say so.
Cursor ParseState::next_item(Cursor item, Cursor earliest, const Contents* starters) const {
  const int indent = indent_of_line(item);
  int depth = brace_balance(*item);
  Cursor next = item + 1;
  for (; next != end(); depth += brace_balance(*next), ++next) {
    const bool may_start = next >= earliest && next->starts_line();
    const bool is_outdented = may_start && next->indent <= indent;
    if (may_start && starters != nullptr && std::ranges::count(starters->first_words, next->text) > 0 &&
        (depth <= 0 || (is_outdented && starters == &declarations)))
      break;
    if (next->text == "}" ? depth <= 0 : is_outdented && (depth <= 0 || unclosed_braces_ != 0)) break;
  }
  return next;
}

Cursor ParseState::resume_after(const Contents& contents, Cursor item) {
  quiet_before_ = std::max(quiet_before_, next_item(item, failed_at_ + 1, nullptr));
  // An unfinished line may have swallowed the first word of the next, even as the end of an item that looks whole.
  if (failed_at_ + 2 == item && item[-1].starts_line() && !item->starts_line()) return failed_at_ = item - 1;
  const Cursor next = next_item(item, std::max(failed_at_, item + 1) - 1, &contents);
  if (!stack_.empty()) end_broken(stack_.back(), next);
  return next;
}

void ParseState::end_broken(Node& node, Cursor next) const {
  if (!node.is_broken || node.location.end > node.location.begin + node.text.size()) return;
  node.location.end = std::max(node.location.end, locate(next - 1, next - 1).end);
  std::erase_if(node.children, [&](const Node& child) { return child.text.data() >= next->text.data(); });
  if (!node.children.empty()) end_broken(node.children.back(), next);
}

bool ParseState::has_left(Cursor open, Cursor next) const {
  if (unclosed_braces_ <= 0 || failed_at_ == nullptr || !next->starts_line()) return false;
  return next->indent < indent_of_line(open) + (next->text == "}" ? 0 : 1);
}

bool starts_rejection(Cursor token) {
  return token->text == "rejected" && token[1].kind == Token::Kind::name &&
         std::ranges::count(declarations.first_words, token[1].text) == 0 &&
         !token[1].is({"since", "within", "revoked", "holds", "witnessed", "invalidated", "ignored", "expires",
                       "accept", "reject", "var", "step", "call", "on", "fair"});
}

}  // namespace orcheck::frontend
