#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/syntax/lexer.hpp"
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
  ParseState(std::shared_ptr<const SourceFile> file, Diagnostics& diagnostics);

  Cursor begin() const { return tokens_.data(); }
  Cursor end() const { return &tokens_.back(); }

  /// Finished nodes wait on a stack until their parent is finished.
  std::size_t height() const { return stack_.size(); }
  void drop_to(std::size_t height);
  /// Makes the nodes above `height` the children of a new one, which covers the tokens from `first` up to `next`.
  void reduce(Syntax kind, std::size_t height, Cursor first, Cursor next);
  std::vector<Node> take_nodes() { return std::move(stack_); }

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

  /// Where the next item may start, after a mistake in the one at `item`. Gives up if the braces do not match.
  Cursor resume_after(Cursor item) const;
  bool failed() const { return failed_at_ != nullptr; }

 private:
  Location locate(Cursor first, Cursor last) const;
  void fail_if_known_slip(Cursor found);
  Cursor likely_unclosed_brace() const;

  std::shared_ptr<const SourceFile> file_;
  Diagnostics& diagnostics_;
  std::vector<Token> tokens_;
  std::ptrdiff_t unclosed_braces_ = 0;
  std::vector<Node> stack_;
  int depth_ = 0;
  Cursor after_expression_ = nullptr;
  Cursor failed_at_ = nullptr;
};

}  // namespace orcheck::frontend
