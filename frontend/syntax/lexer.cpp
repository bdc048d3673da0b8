#include "frontend/syntax/lexer.hpp"

#include <fmt/core.h>

#include <utility>

#include "frontend/syntax/stray_text.hpp"
#include "model/spelling.hpp"
#include "support/letters.hpp"

namespace orcheck::frontend {
namespace {

constexpr std::string_view reserved_words[] = {"and",  "or",   "not",  "implies", "iff",    "in",    "if",
                                               "then", "else", "true", "forall",  "exists", "false", "none",
                                               "any",  "when", "let",  "for",     "either"};

/// The second row is not in the language, but the parser knows what to suggest instead.
constexpr std::string_view pairs[] = {"==", "!=", "<=", ">=", "+=", "-=", "->", "..",  //
                                      "&&", "||", "=>", ":="};

class Lexer {
 public:
  Lexer(const std::shared_ptr<const SourceFile>& file, std::vector<Diagnostic>& mistakes)
      : file_(file), mistakes_(mistakes), rest_(file->text) {}

  std::vector<Token> run() {
    while (!rest_.empty()) read_next();
    emit(Token::Kind::end, rest_);
    return std::move(tokens_);
  }

 private:
  void read_next() {
    const char first = rest_.front();
    if (is_space(first)) {
      take(1);
      if (first == '\n') fresh_line_ = rest_.data();
    } else if (first == '#' || rest_.starts_with("//")) {
      read_line_comment();
    } else if (rest_.starts_with("/*")) {
      read_block_comment();
    } else if (first == '"') {
      read_string();
    } else if (is_word_part(first)) {
      read_word();
    } else if (const std::optional<Stray> stray = stray_at(rest_, Notation::model)) {
      reject(take(stray->length), stray->message, stray->hint);
    } else if (is_beyond_ascii(first)) {
      const std::string_view text = take_while(is_beyond_ascii);
      reject(text, fmt::format("'{}' can only appear in a comment", text),
             "outside comments a model is plain ASCII, spaces and quotes included");
    } else if (first < ' ' || first > '~') {
      reject(take(1), fmt::format("a control character (code {}) cannot appear here", static_cast<int>(first)));
    } else {
      const bool is_pair = std::ranges::find(pairs, rest_.substr(0, 2)) != std::end(pairs);
      emit(Token::Kind::punctuation, take(is_pair ? 2 : 1));
    }
  }

  void read_line_comment() {
    const std::string_view comment = comments_.emplace_back(take(rest_.find('\n')));
    if (!comment.starts_with("///") || comment.starts_with("////")) return;
    const std::string_view words = trimmed(comment.substr(3));
    if (!doc_.empty() && !words.empty()) doc_ += ' ';
    doc_ += words;
  }

  void read_block_comment() {
    const std::size_t close = rest_.find("*/", 2);
    if (close == std::string_view::npos) reject(rest_.substr(0, 2), "this comment is never closed", "end it with '*/'");
    comments_.push_back(take(close == std::string_view::npos ? close : close + 2));
  }

  void read_string() {
    const std::size_t close = rest_.find_first_of("\"\n", 1);
    const bool is_closed = close != std::string_view::npos && rest_[close] == '"';
    emit(Token::Kind::string, take(is_closed ? close + 1 : close));
    if (!is_closed) reject(tokens_.back().text, "this string is never closed", "end it with '\"' on the same line");
  }

  void read_word() {
    const std::string_view word = take_while(is_word_part);
    if (!is_digit(word.front())) {
      const bool reserved = std::ranges::find(reserved_words, word) != std::end(reserved_words);
      return emit(reserved ? Token::Kind::reserved : Token::Kind::name, word);
    }
    emit(Token::Kind::number, word);
    if (!number_of(word)) {
      reject(word, fmt::format("'{}' is neither a number nor a name", word),
             "numbers are decimal, a duration has one of 'ms', 's', 'min', 'h' and 'd', and a name cannot start with a "
             "digit");
    } else if (rest_.size() > 1 && rest_[0] == '.' && is_digit(rest_[1])) {
      reject(word, "numbers are whole: there are no fractions", "a range is written with two dots, as in '1..3'");
    }
  }

  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_while(bool (*accepts)(char)) {
    return take(std::ranges::find_if_not(rest_, accepts) - rest_.begin());
  }

  void emit(Token::Kind kind, std::string_view text) {
    const int indent = fresh_line_ != nullptr ? static_cast<int>(text.data() - fresh_line_) : -1;
    tokens_.push_back({kind, text, std::exchange(doc_, ""), indent, std::exchange(comments_, {})});
    fresh_line_ = nullptr;
  }

  void reject(std::string_view text, std::string message, std::string hint = "") {
    const std::size_t begin = text.data() - file_->text.data();
    mistakes_.push_back({{file_, begin, begin + text.size()}, std::move(message), std::move(hint)});
  }

  std::shared_ptr<const SourceFile> file_;
  std::vector<Diagnostic>& mistakes_;
  std::string_view rest_;
  const char* fresh_line_ = rest_.data();  ///< The start of the line, until it has a token.
  std::string doc_;
  std::vector<std::string_view> comments_;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(const std::shared_ptr<const SourceFile>& file, std::vector<Diagnostic>& mistakes) {
  return Lexer(file, mistakes).run();
}

std::optional<Int> number_of(std::string_view word) {
  const std::size_t length = std::min(word.find_first_not_of("0123456789_"), word.size());
  std::string digits(word.substr(0, length));
  std::erase(digits, '_');
  const std::optional<Int> number = Int::parse(digits);
  if (!number || length == word.size()) return number;
  const auto* const unit =
      std::ranges::find(time_units, word.substr(length), [](const auto& each) { return each.first; });
  return unit == time_units.end() ? std::nullopt : std::optional(*number * unit->second);
}

}  // namespace orcheck::frontend
