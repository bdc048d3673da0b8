#include "support/source.hpp"

#include <algorithm>

#include "support/letters.hpp"

namespace orcheck::inline support {
namespace {

std::string_view before(const Location& place) { return std::string_view(place.file->text).substr(0, place.begin); }

std::size_t line_start(const Location& place) {
  const std::size_t previous_break = before(place).rfind('\n');
  return previous_break == std::string_view::npos ? 0 : previous_break + 1;
}

}  // namespace

int Location::line() const { return 1 + static_cast<int>(std::ranges::count(before(*this), '\n')); }

int Location::column() const {
  return 1 + static_cast<int>(std::ranges::count_if(before(*this).substr(line_start(*this)), starts_character));
}

std::string_view Location::text() const { return std::string_view(file->text).substr(begin, end - begin); }

std::string_view Location::line_text() const {
  const std::string_view rest = std::string_view(file->text).substr(line_start(*this));
  return rest.substr(0, rest.find('\n'));
}

}  // namespace orcheck::inline support
