#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontend/syntax/lexer.hpp"
#include "frontend/syntax/parser.hpp"
#include "frontend/syntax/syntax.hpp"

namespace orcheck::frontend {

/// What may stand in a file or between a pair of braces.
struct Contents {
  std::string_view where;                     ///< Such as `in a 'world' block`.
  std::vector<std::string_view> first_words;  ///< With which its items start.
  std::string_view summary = "";              ///< Stands for those words in a message, where they are many.
};

extern const Contents declarations;

/// The part of parsing that is not grammar: it builds the tree, words the errors, and finds where to go on after one.
class ParseState {
 public:
  /// Adds declarations and mistakes to a tree that has its tokens.
  explicit ParseState(SyntaxTree& tree);

  Cursor begin() const { return tokens_.data(); }
  Cursor end() const { return &tokens_.back(); }

  /// Finished nodes wait on a stack until their parent is finished.
  std::size_t height() const { return stack_.size(); }
  void drop_to(std::size_t height);
  /// Makes the nodes above `height` the children of a new one, which covers the tokens from `first` up to `next`.
  void reduce(Syntax kind, std::size_t height, Cursor first, Cursor next);
  /// The same for a node in which there was a mistake.
  void reduce_broken(Syntax kind, std::size_t height, Cursor first);

  /// Counts one level of nesting for as long as it lives.
  class Level {
   public:
    Level(ParseState& state, Cursor at);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --state_.depth_; }

   private:
    ParseState& state_;
  };

  void note_expression_end(Cursor next) { after_expression_ = next; }

  /// These report a mistake and throw `Abandoned`.
  [[noreturn]] void fail(Cursor at, std::string message, std::string hint = "");
  [[noreturn]] void fail_expecting(std::string_view expected, Cursor found);
  /// No item starts with `found`. `open` is the brace around the items, if any.
  [[noreturn]] void fail_in(const Contents& contents, Cursor open, Cursor found);

  /// Where the next item may start, after a mistake in the one at `item`, which ends there.
  Cursor resume_after(const Contents& contents, Cursor item);
  /// Whether, in a text that lacks a brace, the layout says that the items after `open` have ended.
  bool has_left(Cursor open, Cursor next) const;

 private:
  Location locate(Cursor first, Cursor last) const;
  void fail_if_known_slip(Cursor found);
  Cursor likely_unclosed_brace() const;
  Cursor next_item(Cursor item, Cursor earliest, const Contents* starters) const;
  void end_broken(Node& node, Cursor next) const;

  SyntaxTree& tree_;
  const std::vector<Token>& tokens_;
  std::vector<Node>& stack_;
  std::ptrdiff_t unclosed_braces_ = 0;
  int depth_ = 0;
  Cursor after_expression_ = nullptr;
  Cursor failed_at_ = nullptr;
  Cursor quiet_before_;  ///< A mistake before this is likely to follow from an earlier one, and is not reported.
};

/// Whether a `log` block starts at `next`. If so, its node is left on the state's stack.
bool parse_log_block(ParseState& state, Cursor& next);

/// Whether this is the `rejected` of `rejected Op`. Before a word that can follow a pattern, it is the name of an
/// event.
bool starts_rejection(Cursor token);

}  // namespace orcheck::frontend
