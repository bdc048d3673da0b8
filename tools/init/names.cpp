#include "tools/init/names.hpp"

#include <algorithm>
#include <cctype>

#include "frontend/syntax/lexer.hpp"
#include "model/spelling.hpp"
#include "monitor/mapping/values.hpp"
#include "support/letters.hpp"

namespace orcheck::tools::init {

std::string capitalised(const std::vector<std::string>& words) {
  std::string name;
  for (const std::string& word : words) name += static_cast<char>(std::toupper(word.front())) + word.substr(1);
  return name;
}

bool is_reserved(std::string_view word) {
  std::vector<Diagnostic> mistakes;
  const auto source = std::make_shared<const SourceFile>(SourceFile{"", std::string(word)});
  return frontend::tokenize(source, mistakes).front().kind == frontend::Token::Kind::reserved;
}

std::string symbol_for(std::string_view text) {
  if (std::ranges::any_of(text, is_beyond_ascii)) return "";
  const std::string symbol = monitor::symbol_spelling(text);
  // An audit ignores a `_` at either end.
  if (!symbol.empty() && is_digit(symbol.front())) return "_" + symbol;
  return is_reserved(symbol) ? symbol + "_" : symbol;
}

std::string legal_name(std::string_view name) {
  std::string legal;
  for (const char c : name) {
    if (is_letter_or_digit(c) || c == '_') {
      legal += c;
    } else if (!legal.empty() && legal.back() != '_') {
      legal += '_';
    }
  }
  if (legal.find_first_not_of('_') == std::string::npos) return "unnamed";
  return is_digit(legal.front()) ? "_" + legal : legal;
}

bool fits_in_string(std::string_view text) {
  const auto is_barred = [](unsigned char c) { return c < ' ' || c == '"' || c == 0x7F; };
  return !text.empty() && std::ranges::none_of(text, is_barred);
}

Namespace::Namespace() {
  for (const std::string_view symbol : names_up_to(Status::neither)) add(std::string(symbol));
}

std::string Namespace::take(const std::string& wanted, const std::string& suffix) {
  std::string name = is_free(wanted) ? wanted : wanted + suffix;
  for (int number = 2; !is_free(name); ++number) name = wanted + suffix + std::to_string(number);
  add(name);
  return name;
}

}  // namespace orcheck::tools::init
