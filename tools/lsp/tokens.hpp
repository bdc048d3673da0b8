#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace orcheck::tools::lsp {

struct Token {
  std::string_view text;
  std::size_t begin = 0;
  std::string doc;  ///< The `///` comments before it.
  int indent = -1;  ///< Its column if it is the first on its line.
  int inside = -1;  ///< The bracket that is open here. A closing bracket is inside its partner.
  int closed = -1;  ///< For an opening bracket, the token at which it ends.

  std::size_t end() const { return begin + text.size(); }
  bool is(std::initializer_list<std::string_view> any) const;
  bool is_word() const;
  /// A word that is not reserved.
  bool is_name() const;
  bool is_string() const { return text.starts_with('"'); }
};

/// The tokens of any text, however broken: the frontend's lexer gives up where an editor must go on.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  /// Beyond either end there are empty tokens.
  const Token& operator[](int index) const { return 0 <= index && index < size() ? tokens_[index] : outside_; }
  int size() const { return static_cast<int>(tokens_.size()); }
  /// The word or string that touches the offset, or else the first token after it.
  int at(std::size_t offset) const;
  bool is_in_comment(std::size_t offset) const;

 private:
  void pair_brackets();

  std::vector<Token> tokens_;
  Token outside_;
  std::vector<std::pair<std::size_t, std::size_t>> comments_;  ///< The first and last offset inside each.
};

}  // namespace orcheck::tools::lsp
