#include "support/words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/letters.hpp"

namespace orcheck::inline support {

namespace {

/// The length of the comment at the start of the text, or 0.
std::size_t comment_length(std::string_view text) {
  if (text.starts_with("//") || text.starts_with('#')) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  return 0;
}

}  // namespace

std::string quoted(const Location& location) {
  constexpr std::size_t longest = 100;
  if (!location.file) return "the condition";
  std::string text;
  for (std::string_view rest = location.text(); !rest.empty();) {
    if (const std::size_t end = rest.starts_with('"') ? rest.find('"', 1) : std::string_view::npos;
        end != std::string_view::npos) {
      text += rest.substr(0, end + 1);
      rest.remove_prefix(end + 1);
      continue;
    }
    const std::size_t comment = comment_length(rest);
    if (comment == 0 && !is_space(rest.front())) {
      text += rest.front();
    } else if (!text.empty() && text.back() != ' ') {
      text += ' ';
    }
    rest.remove_prefix(std::max<std::size_t>(comment, 1));
  }
  if (text.ends_with(' ')) text.pop_back();
  if (text.size() > longest) text = text.substr(0, std::min(text.rfind(' ', longest), longest)) + " ...";
  return "`" + text + "`";
}

std::string line_reference(const Location& location) {
  return fmt::format("{}:{}", location.file->path, location.line());
}

std::string joined(const std::vector<std::string>& items) { return fmt::format("{}", fmt::join(items, ", ")); }

std::string in_brackets(const std::vector<std::string>& items) {
  return items.empty() ? "" : "(" + joined(items) + ")";
}

std::string listed(const std::vector<std::string>& items) {
  if (items.size() <= 1) return joined(items);
  return joined({items.begin(), items.end() - 1}) + " and " + items.back();
}

std::string counted(std::int64_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace orcheck::inline support
