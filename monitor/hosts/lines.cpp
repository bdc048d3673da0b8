#include "monitor/hosts/lines.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "monitor/guard/message.hpp"

namespace orcheck::monitor::hosts {

bool LineReader::read(const Visit& visit) {
  const ssize_t size = ::read(descriptor_, block_.data(), block_.size());
  if (size < 0 && (errno == EINTR || errno == EAGAIN)) return true;
  if (size <= 0) {
    if (!line_.empty()) visit(line_, Part::whole);
    line_.clear();
    return false;
  }
  for (std::string_view rest(block_.data(), size); !rest.empty();) {
    const std::size_t end = rest.find('\n');
    const bool ends = end != std::string_view::npos;
    line_ += rest.substr(0, end);
    rest.remove_prefix(ends ? end + 1 : rest.size());
    if (is_too_long_ || line_.size() > guard::longest_line) {
      if (ends) line_ += '\n';
      visit(line_, std::exchange(is_too_long_, !ends) ? Part::rest : Part::start);
    } else if (ends) {
      visit(line_, Part::whole);
    } else {
      break;
    }
    line_.clear();
  }
  return true;
}

std::string too_long_text() { return fmt::format("it is longer than the limit of {} MB", guard::longest_line >> 20U); }

bool write_whole(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t size = write(descriptor, text.data(), text.size());
    if (size < 0 && errno != EINTR) return false;
    text.remove_prefix(std::max<ssize_t>(size, 0));
  }
  return true;
}

}  // namespace orcheck::monitor::hosts
