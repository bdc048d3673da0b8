#pragma once

#include "frontend/syntax/parse_state.hpp"
#include "frontend/syntax/token_directive.hpp"

// The directives of the grammar of models.

namespace orcheck::frontend::parsers {

struct MakeNode {
  Syntax kind;
  bool operator()(ParseState& state, Cursor& next, Subparser subject) const {
    const Cursor first = next;
    const std::size_t height = state.height();
    try {
      const bool matched = subject();
      matched ? state.reduce(kind, height, first, next) : state.drop_to(height);
      return matched;
    } catch (const Abandoned&) {
      state.reduce_broken(kind, height, first);
      throw;
    }
  }
};

struct MakeChain {
  Syntax kind;
  bool operator()(ParseState& state, Cursor& next, Subparser subject) const {
    const Cursor first = next;
    const std::size_t height = state.height();
    if (!subject()) return false;
    if (state.height() > height + 1) state.reduce(kind, height, first, next);
    return true;
  }
};

struct ExpectToken {
  std::string_view text;
  bool operator()(ParseState& state, Cursor& next, Subparser subject) const {
    if (!subject()) state.fail_expecting(one_of({text}), next);
    return true;
  }
};

struct ExpectWord {
  const Contents* contents;
  bool operator()(ParseState& state, Cursor& next, Subparser subject) const {
    if (subject()) return true;
    state.fail(next->starts_line() || next == state.end() ? next - 1 : next,
               "expected " + one_of(contents->first_words) + " " + std::string(contents->where),
               did_you_mean(next->text, contents->first_words));
  }
};

struct Nest {
  bool operator()(ParseState& state, Cursor& next, Subparser subject) const {
    const ParseState::Level level(state, next);
    return subject();
  }
};

struct EndExpression {
  bool operator()(ParseState& state, Cursor& next, Subparser subject) const {
    if (!subject()) return false;
    state.note_expression_end(next);
    return true;
  }
};

struct CommaList {
  std::string_view open;
  std::string_view close;
  bool operator()(ParseState& state, Cursor& next, Subparser item) const {
    if (next->text != open) return false;
    for (++next; next->text != close;) {
      item();
      if (next->text == close) break;
      if (next->text != ",") state.fail_expecting(one_of({",", close}), next);
      ++next;
    }
    ++next;
    return true;
  }
};

struct ItemList {
  const Contents* contents;
  bool in_braces;
  bool operator()(ParseState& state, Cursor& next, Subparser item) const {
    if (in_braces && next->text != "{") return false;
    const ParseState::Level level(state, next);
    const Cursor open = in_braces ? next++ : nullptr;
    // After a mistake, what starts no item is taken for more of the broken one.
    bool recovering = false;
    while (next != state.end()) {
      if (in_braces && next->text == "}") {
        if (!state.has_left(open, next)) ++next;
        return true;
      }
      const Cursor first = next;
      recovering = !attempt([&] {
        if (item()) return;
        if (!recovering) state.fail_in(*contents, open, first);
        throw Abandoned{};
      });
      if (recovering && in_braces && next == first && state.has_left(open, first)) return true;
      if (recovering) next = state.resume_after(*contents, first);
      if (next->text == ";") ++next;
    }
    if (in_braces && next == state.end()) attempt([&] { state.fail_in(*contents, open, next); });
    return true;
  }
};

/// A node, with whatever nodes the subject makes as its children.
constexpr auto node(Syntax kind, const auto& subject) { return Directive(subject, MakeNode{kind}); }
/// The same if the subject makes several nodes. A single one stands for itself.
constexpr auto chain(Syntax kind, const auto& subject) { return Directive(subject, MakeChain{kind}); }
constexpr auto must(TokenParser token) { return Directive(token, ExpectToken{token.text}); }
constexpr auto must(const Contents& contents, const auto& subject) { return Directive(subject, ExpectWord{&contents}); }
/// Every cycle in the grammar passes through this or `braces`, so that no input can overflow the stack.
constexpr auto nested(const auto& subject) { return Directive(subject, Nest{}); }
constexpr auto whole_expression(const auto& subject) { return Directive(subject, EndExpression{}); }
/// Items between brackets, with commas between them and perhaps one at the end. `item` is a `must`.
constexpr auto listed(std::string_view open, const auto& item, std::string_view close) {
  return Directive(item, CommaList{open, close});
}
/// Items between braces, each perhaps with a `;`. Parsing goes on after a mistake in one of them.
constexpr auto braces(const Contents& contents, const auto& item) { return Directive(item, ItemList{&contents, true}); }
constexpr auto whole_file(const auto& item) { return Directive(item, ItemList{&declarations, false}); }

}  // namespace orcheck::frontend::parsers
