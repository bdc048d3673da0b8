#include "report/printable.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>

namespace orcheck::report {
namespace {

namespace utf = boost::locale::utf;

bool is_printable(utf::code_point character) {
  if (character == '\t' || character == '\n') return true;
  const bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
  const bool is_barred_from_xml = character == 0xFFFE || character == 0xFFFF;
  return utf::is_valid_codepoint(character) && !is_control && !is_barred_from_xml;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    const utf::code_point character = utf::utf_traits<char>::decode(next, text.end());
    if (!utf::is_valid_codepoint(character)) next = start + 1;
    shown += is_printable(character) ? std::string_view(start, next) : "?";
  }
  return shown;
}

std::string printable_line(std::string_view text) {
  std::string line = printable(text);
  std::ranges::replace(line, '\n', '?');
  return line;
}

}  // namespace orcheck::report
