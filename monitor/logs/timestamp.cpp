#include "monitor/logs/timestamp.hpp"

#include <re2/re2.h>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <string>

namespace orcheck::monitor::logs {

std::optional<std::int64_t> rfc3339_milliseconds(std::string_view text) {
  using namespace std::chrono;
  static const RE2 form(
      R"((\d{4})-(\d\d)-(\d\d)[Tt ]([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(?:\.(\d+))?(?:[Zz]|([+-](?:[01]\d|2[0-3]):[0-5]\d)))");
  std::array<int, 6> parts{};
  std::string fraction;
  std::string offset;
  if (!RE2::FullMatch(text, form, parts.data(), &parts[1], &parts[2], &parts[3], &parts[4], &parts[5], &fraction,
                      &offset))
    return std::nullopt;
  const year_month_day date = year(parts[0]) / parts[1] / parts[2];
  if (!date.ok()) return std::nullopt;
  const minutes ahead = offset.empty() ? 0min
                                       : (hours(std::stoi(offset.substr(1))) + minutes(std::stoi(offset.substr(4)))) *
                                             (offset[0] == '-' ? -1 : 1);
  return (sys_days(date).time_since_epoch() + hours(parts[3]) + minutes(parts[4]) + seconds(parts[5]) +
          milliseconds(std::stoi((fraction + "000").substr(0, 3))) - ahead)
      .count();
}

std::optional<std::int64_t> stamp_milliseconds(std::string_view text) {
  if (text.empty()) return std::nullopt;
  // Before March 1973, a number is more likely to be of seconds.
  constexpr double earliest = 1e11;
  if (double number = 0; std::from_chars(text.begin(), text.end(), number).ptr == text.end()) {
    if (number < earliest) number *= 1000;
    return number >= earliest && number < 1000 * earliest ? std::optional<std::int64_t>(std::llround(number))
                                                          : std::nullopt;
  }
  const std::optional<std::int64_t> instant = rfc3339_milliseconds(text);
  return instant ? instant : rfc3339_milliseconds(std::string(text) + "Z");
}

}  // namespace orcheck::monitor::logs
