#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/lsp/workspace.hpp"

namespace orcheck::tools::lsp {

/// A place in a file, and what names mean there. It is good until the workspace changes.
class Cursor {
 public:
  Cursor(Workspace& workspace, const std::string& path, std::size_t offset);

  /// The word or string that the cursor touches. It is empty if there is none.
  Location word() const;
  /// The file that an `import` or `cat` line names here.
  std::optional<std::string> named_file() const;
  /// There are several for a symbol that enums share, and for a field in a handler of several events.
  std::vector<const Entry*> declarations() const;
  /// The names that could be typed here, the nearest first.
  std::vector<const Entry*> candidates() const;
  bool admits_keywords() const { return !is_in_prose() && !events_of_field() && !before().is({"unmet", "."}); }
  /// The declaration as Markdown, with its comment and a constant's value.
  std::string describe(const Entry& entry) const;

 private:
  /// Beyond either end there are empty tokens.
  const frontend::Token& token(int index) const;
  const frontend::Token& before() const { return token(token_ - 1); }
  /// The bracket that is open after this token.
  int open_bracket(int index) const;
  bool is_in_prose() const;
  /// If only a field's name can stand here, the events that it would belong to.
  std::optional<std::vector<std::string_view>> events_of_field() const;
  std::vector<const Entry*> fields_of(const std::vector<std::string_view>& events) const;
  std::vector<const Entry*> locals() const;
  std::vector<const Entry*> all_from(Kind first, Kind last) const;

  const Workspace& workspace_;
  const Outline& outline_;
  std::size_t offset_;
  int token_;  ///< The word or string that the cursor touches, or else the first token after it.
  std::string model_;
  std::map<std::string, const Outline*> parts_;
};

/// The first line of its declaration, without the brace that opens a body.
std::string heading_of(const Entry& entry);

}  // namespace orcheck::tools::lsp
