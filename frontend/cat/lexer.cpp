#include "frontend/cat/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "frontend/syntax/stray_text.hpp"
#include "support/letters.hpp"

namespace orcheck::frontend {
namespace {

const std::set<std::string_view> reserved_words{"let",         "rec",     "and",  "in",      "as",        "empty",
                                                "irreflexive", "acyclic", "flag", "include", "procedure", "call",
                                                "begin",       "end",     "show", "unshow"};

struct Refused {
  std::string_view construct;
  std::string_view hint;
};

/// By the token that starts them.
const std::map<std::string_view, Refused> refused_constructs{
    {"with", {"'with ... from'", "a trace has no choices left to enumerate"}},
    {"match", {"'match'", ""}},
    {"try", {"'try'", ""}},
    {"if", {"'if'", "put the condition in a 'relation' of the model"}},
    {"enum", {"'enum'", "name sets of events with 'events' in the model"}},
    {"forall", {"'forall'", "call a procedure for each case"}},
    {"fun", {"'fun'", "give the function a name: 'let f(x) = ...'"}},
    {"++", {"'++'", "'|' unites two sets or two relations"}},
    {"&&", {"'&&'", "'&' intersects two sets or two relations"}},
    {"||", {"'||'", "'|' unites two sets or two relations"}},
    {"=>", {"'=>'", "to say that all of 'a' is in 'b', write 'empty a \\ b'"}},
    {"when", {"'let rec ... when'", "write the test as a statement of its own"}},
    {"undefined_unless", {"'undefined_unless'", "write a check or a 'flag'"}},
};

/// 0 if the text does not start with a name.
std::size_t name_length(std::string_view text) {
  std::size_t length = text.starts_with('_') ? 1 : 0;
  if (length == text.size() || !is_letter(text[length])) return 0;
  const auto continues = [](char c) { return is_word_part(c) || c == '.' || c == '-'; };
  while (length < text.size() && continues(text[length])) ++length;
  return text.substr(length).starts_with('\'') ? length + 1 : length;
}

class Lexer {
 public:
  Lexer(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics)
      : file_(file), diagnostics_(diagnostics), rest_(file->text) {}

  std::vector<Token> tokens() {
    std::vector<Token> all;
    for (skip_blanks(); !rest_.empty(); skip_blanks()) {
      const Token& token = all.emplace_back(next());
      if (const auto refused = refused_constructs.find(token.text); refused != refused_constructs.end()) {
        fail(token.text.size(), fmt::format("{} is not part of orcheck's cat", refused->second.construct),
             refused->second.hint);
      }
      rest_.remove_prefix(token.text.size());
    }
    all.push_back({Token::Kind::end, rest_});
    if (all.size() > 2) refuse_statement_as_title(all[0], all[1]);
    refuse_capital_lets(all);
    return all;
  }

 private:
  /// `EMPTY r` at the start of a file would pass for its title, and the check would be lost.
  void refuse_statement_as_title(const Token& first, const Token& second) {
    const std::string word = lower_case(first.text);
    const bool takes_name = word == "let" || word == "empty" || word == "irreflexive" || word == "acyclic";
    const bool is_statement =
        takes_name ? second.kind == Token::Kind::name : word == "include" && second.text.ends_with(".cat\"");
    if (word == first.text || !is_statement) return;
    fail_capitals(first, "if this is a title, put it in quotes");
  }

  /// The parser would take `LET a` for the end of the statement before, and stop only at the `=`.
  void refuse_capital_lets(const std::vector<Token>& all) {
    for (std::size_t i = 1; i + 2 < all.size(); ++i) {
      const bool names_a_function = all[i - 1].kind == Token::Kind::reserved;
      if (all[i].kind == Token::Kind::name && all[i + 1].kind == Token::Kind::name && all[i + 2].text == "=" &&
          !names_a_function && lower_case(all[i].text) == "let") {
        fail_capitals(all[i], "");
      }
    }
  }

  [[noreturn]] void fail_capitals(const Token& word, std::string_view hint) {
    rest_ = std::string_view(file_->text).substr(word.text.data() - file_->text.data());
    fail(word.text.size(), fmt::format("keywords are in lower case: write '{}'", lower_case(word.text)), hint);
  }

  void skip_blanks() {
    while (!rest_.empty()) {
      if (rest_.starts_with("(*")) {
        rest_.remove_prefix(comment_length());
      } else if (rest_.starts_with("//") || rest_.starts_with('#')) {
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
      } else if (rest_[0] == ' ' || rest_[0] == '\t' || rest_[0] == '\n') {
        rest_.remove_prefix(1);
      } else {
        return;
      }
    }
  }

  std::size_t comment_length() const {
    std::size_t open = 0;
    for (std::size_t at = 0; at < rest_.size();) {
      const std::string_view pair = rest_.substr(at, 2);
      at += pair == "(*" || pair == "*)" ? 2 : 1;
      if (pair == "(*") ++open;
      if (pair == "*)" && --open == 0) return at;
    }
    fail(2, "this comment is never closed", "comments nest: each '(*' needs its own '*)'");
  }

  Token next() const {
    if (const std::size_t length = name_length(rest_)) {
      const std::string_view word = rest_.substr(0, length);
      return {reserved_words.contains(word) ? Token::Kind::reserved : Token::Kind::name, word};
    }
    if (rest_[0] == '"') {
      const std::size_t close = rest_.find('"', 1);
      if (close == std::string_view::npos) fail(1, "this string is never closed");
      return {Token::Kind::string, rest_.substr(0, close + 1)};
    }
    if (const std::size_t length = name_length(rest_.substr(1)); rest_[0] == '\'' && length > 0) {
      fail(length + 1, fmt::format("a tag such as {} is not part of orcheck's cat", rest_.substr(0, length + 1)),
           "name sets of events with 'events' in the model");
    }
    if (const auto stray = stray_at(rest_, Notation::cat)) fail(stray->length, stray->message, stray->hint);
    for (const std::string_view pair : {"++", "-1", "&&", "||", "=>"}) {
      if (rest_.starts_with(pair)) return {Token::Kind::punctuation, rest_.substr(0, 2)};
    }
    if (std::string_view("()[]{}_0|&*~+^\\?=;,").find(rest_[0]) != std::string_view::npos) {
      return {Token::Kind::punctuation, rest_.substr(0, 1)};
    }
    std::size_t length = 1;
    while (length < rest_.size() && !starts_character(rest_[length])) ++length;
    const bool printable = static_cast<unsigned char>(rest_[0]) > ' ';
    fail(length,
         printable ? fmt::format("'{}' means nothing in cat", rest_.substr(0, length))
                   : "this control character means nothing in cat",
         rest_[0] == '-' ? "the difference of two sets or relations is 'a \\ b'" : "");
  }

  [[noreturn]] void fail(std::size_t length, std::string message, std::string_view hint = "") const {
    const std::size_t at = file_->text.size() - rest_.size();
    diagnostics_.fail({file_, at, at + length}, std::move(message), std::string(hint));
  }

  std::shared_ptr<const SourceFile> file_;
  Diagnostics& diagnostics_;
  std::string_view rest_;
};

}  // namespace

std::vector<Token> tokenize_cat(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics) {
  return Lexer(file, diagnostics).tokens();
}

}  // namespace orcheck::frontend
