#include "support/text_decoder.hpp"

#include <boost/locale/utf.hpp>
#include <iterator>
#include <string_view>

namespace orcheck::inline support {

void TextDecoder::decode(std::string& block, bool is_last) {
  if (!started_) detect_encoding(block);
  started_ = true;
  if (encoding_ != Encoding::utf8) decode_utf16(block, is_last);
  unify_line_ends(block);
}

void TextDecoder::detect_encoding(std::string& block) {
  const auto skip = [&](std::string_view mark) {
    const bool found = block.starts_with(mark);
    if (found) block.erase(0, mark.size());
    return found;
  };
  if (skip("\xEF\xBB\xBF") || block.size() < 2) return;
  // Each of our formats starts with an ASCII character, one half of which is zero in UTF-16.
  if (skip("\xFF\xFE") || (block[0] != 0 && block[1] == 0)) {
    encoding_ = Encoding::utf16_little;
  } else if (skip("\xFE\xFF") || (block[0] == 0 && block[1] != 0)) {
    encoding_ = Encoding::utf16_big;
  }
}

void TextDecoder::decode_utf16(std::string& block, bool is_last) {
  namespace utf = boost::locale::utf;
  undecoded_ += block;
  const std::size_t low = encoding_ == Encoding::utf16_little ? 0 : 1;
  std::u16string units(undecoded_.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto byte = [&](std::size_t half) { return static_cast<unsigned char>(undecoded_[2 * i + half]); };
    units[i] = static_cast<char16_t>(byte(low) | byte(1 - low) << 8);
  }
  block.clear();
  auto done = units.begin();
  while (done != units.end()) {
    auto next = done;
    const utf::code_point point = utf::utf_traits<char16_t>::decode(next, units.end());
    if (point == utf::incomplete) break;
    const bool lone = point == utf::illegal;
    utf::utf_traits<char>::encode(lone ? 0xFFFD : point, std::back_inserter(block));
    done = lone ? done + 1 : next;
  }
  undecoded_.erase(0, 2 * static_cast<std::size_t>(done - units.begin()));
  if (is_last && !undecoded_.empty()) block += '\xFF';  // Half a character, for the reader to find.
}

void TextDecoder::unify_line_ends(std::string& block) {
  if (!after_return_ && block.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  for (const char byte : block) {
    if (byte != '\n' || !after_return_) block[kept++] = byte == '\r' ? '\n' : byte;
    after_return_ = byte == '\r';
  }
  block.resize(kept);
}

std::string decoded_text(std::string bytes) {
  TextDecoder().decode(bytes, true);
  return bytes;
}

}  // namespace orcheck::inline support
