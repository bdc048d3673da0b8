#pragma once

#include <string>
#include <string_view>

#include "monitor/logs/input.hpp"
#include "monitor/logs/syntax.hpp"

namespace orcheck::monitor::logs {

/// Text that is not JSON, or not a log.
struct Damage {
  std::size_t offset;
  Cause cause;
};

/// Steps through the outer brackets of a log, and cuts out the values in them. Throws `Damage`.
/// A view lasts until the next step, and is followed by `Input::padding` bytes that may be read.
class Cursor {
 public:
  static constexpr int mid_line = -1;
  static constexpr int any_indent = 1 << 30;

  explicit Cursor(std::string path) : input_(std::move(path)), at_(input_.released()) {}

  /// Skips blanks, and gives the next byte, or NUL at the end.
  char peek();
  bool at_end() { return peek() == '\0' && at_ == input_.end(); }
  /// The next few bytes.
  std::string_view ahead();
  /// How many blanks are before the next byte, if it is the first of its line.
  int indent();
  void skip(std::size_t bytes) { at_ += bytes; }
  bool take(char byte);
  void open();
  bool close(char closer);
  /// Takes a comma and says so, or else the closer.
  bool next(char closer);
  /// Takes the colon too. Escapes are left as they are.
  std::string key();
  std::string_view value();
  Damage unexpected(Wanted wanted);

  std::size_t offset() const { return at_; }
  int depth() const { return depth_; }
  std::string_view since(std::size_t start) const { return input_.text(start, at_); }
  Place place(std::size_t offset) const { return input_.place(offset); }
  /// Nothing before the cursor is needed any more. The search for a record after damage starts from the last such
  /// point.
  void release();
  std::size_t released() const { return input_.released(); }

  /// Each moves on to the next record of the list at `depth`, or to its end. If that list is broken off they say no,
  /// and stop where an outer one may go on. What they pass is added to `skipped`, if there is one.
  bool recover_by_indent(int indent, int depth, std::string* skipped);
  bool recover_by_brackets(int depth, std::string* skipped);

 private:
  bool has_byte();
  void discard(std::string* skipped);
  Damage damage_at(std::size_t offset, Wanted wanted) const;

  Input input_;
  std::size_t at_;
  int depth_ = 0;
  int released_depth_ = 0;
};

}  // namespace orcheck::monitor::logs
