#include "tools/lsp/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace orcheck::tools::lsp {
namespace {

bool is_word_part(unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; }

std::size_t token_length(std::string_view rest) {
  if (rest[0] == '"') {
    const std::size_t close = std::min(rest.find_first_of("\"\n", 1), rest.size());
    return rest.substr(close).starts_with('"') ? close + 1 : close;
  }
  if (is_word_part(rest[0])) return std::ranges::find_if_not(rest, is_word_part) - rest.begin();
  return rest.starts_with("->") || rest.starts_with("..") ? 2 : 1;
}

void add_to_doc(std::string& doc, std::string_view comment) {
  if (!comment.starts_with("///") || comment.starts_with("////")) return;
  if (!doc.empty()) doc += '\n';
  doc += comment.substr(std::min(comment.find_first_not_of(" \t", 3), comment.size()));
}

}  // namespace

bool Token::is(std::initializer_list<std::string_view> any) const { return std::ranges::find(any, text) != any.end(); }

bool Token::is_word() const { return !text.empty() && is_word_part(text[0]); }

bool Token::is_name() const {
  return is_word() && std::isdigit(text[0]) == 0 &&
         !is({"and", "or", "not", "implies", "iff", "in", "if", "then", "else", "forall", "exists", "true", "false",
              "none", "any", "when", "let", "for", "either"});
}

Tokens::Tokens(std::string_view text) : outside_{.begin = text.size()} {
  std::string doc;
  int indent = 0;
  for (std::size_t at = 0, length = 0; at < text.size(); at += length) {
    const std::string_view rest = text.substr(at);
    if (std::isspace(static_cast<unsigned char>(rest[0])) != 0) {
      length = 1;
      indent = rest[0] == '\n' ? 0 : indent < 0 ? indent : indent + 1;
    } else if (rest[0] == '#' || rest.starts_with("//")) {
      length = std::min(rest.find('\n'), rest.size());
      comments_.emplace_back(at + 1, at + length);
      add_to_doc(doc, rest.substr(0, length));
    } else if (rest.starts_with("/*")) {
      length = std::min(rest.find("*/", 2), rest.size()) + 2;
      comments_.emplace_back(at + 1, at + length - 1);
    } else {
      length = token_length(rest);
      tokens_.push_back({rest.substr(0, length), at, std::exchange(doc, ""), std::exchange(indent, -1)});
    }
  }
  pair_brackets();
}

void Tokens::pair_brackets() {
  int open = -1;
  for (int index = 0; index <= size(); ++index) {
    const Token& token = (*this)[index];
    const auto close = [&] {
      tokens_[open].closed = index;
      open = tokens_[open].inside;
    };
    const auto is_open = [&](std::initializer_list<std::string_view> any) { return (*this)[open].is(any); };
    // Brackets that were left open end at a brace, and at two names in a row, which no expression has.
    const bool starts_anew = token.indent >= 0 && token.is_name() && (*this)[index + 1].is_name() &&
                             !token.is({"since"}) && !(*this)[index + 1].is({"of", "since"});
    while (is_open({"(", "["}) && (token.is({"}"}) || starts_anew)) close();
    while (open >= 0 && index == size()) close();
    if (index == size()) break;
    tokens_[index].inside = open;
    if (token.is({"(", "[", "{"})) {
      open = index;
    } else if (token.is({"}"}) ? open >= 0 : token.is({")", "]"}) && is_open({"(", "["})) {
      close();
    }
  }
}

int Tokens::at(std::size_t offset) const {
  const auto is_before = [&](const Token& token) {
    return token.is_word() || token.is_string() ? token.end() < offset : token.end() <= offset;
  };
  return static_cast<int>(std::ranges::partition_point(tokens_, is_before) - tokens_.begin());
}

bool Tokens::is_in_comment(std::size_t offset) const {
  return std::ranges::any_of(comments_,
                             [&](const auto& each) { return each.first <= offset && offset <= each.second; });
}

}  // namespace orcheck::tools::lsp
