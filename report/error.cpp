#include "report/error.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/printable.hpp"
#include "report/style.hpp"
#include "support/letters.hpp"

namespace orcheck::report {
namespace {

/// The source line, and under it a mark as long as the part of the place that is on it.
std::string excerpt(const Location& location, const Style& style) {
  // A generated model may be one long line, of which only the stretch around the place is of use.
  constexpr std::size_t reach = 160;
  const std::string_view line = location.line_text();
  const std::size_t offset = location.begin - static_cast<std::size_t>(line.data() - location.file->text.data());
  std::size_t from = offset > reach ? offset - reach / 2 : 0;
  std::size_t to = std::min(line.size(), offset + reach);
  while (from > 0 && !starts_character(line[from])) --from;
  while (to < line.size() && !starts_character(line[to])) ++to;

  const std::string before = (from > 0 ? "..." : "") + std::string(line.substr(from, offset - from));
  const std::string_view rest = line.substr(offset, to - offset);
  std::string indent;
  for (const char byte : before) {
    if (starts_character(byte)) indent += byte == '\t' ? '\t' : ' ';
  }
  const auto width = std::ranges::count_if(rest.substr(0, location.end - location.begin), starts_character);
  const std::string mark = "^" + std::string(std::max<std::ptrdiff_t>(width, 1) - 1, '~');

  const std::string shown = printable(before + std::string(rest) + (to < line.size() ? "..." : ""));
  const std::string number = fmt::format("{:>4}", location.line());
  return fmt::format("{} | {}\n{} | {}{}\n", number, shown, std::string(number.size(), ' '), indent, style.bad(mark));
}

}  // namespace

std::string render_error(const InputError& error, bool colour) {
  const Style style{colour};
  std::string text;
  for (const auto& [location, message, hint] : error.diagnostics) {
    const std::string place =
        location.file ? fmt::format("{}:{}:{}:", location.file->path, location.line(), location.column()) : "orcheck:";
    text += fmt::format("{} {} {}\n", style.bold(printable_line(place)), style.bad("error:"), printable_line(message));
    if (location.file) text += excerpt(location, style);
    if (!hint.empty()) text += fmt::format("  {} {}\n", style.bold("hint:"), printable_line(hint));
  }
  return text;
}

}  // namespace orcheck::report
