#pragma once

#include <string>

namespace orcheck::inline support {

/// Turns the bytes of a file, in UTF-8 or UTF-16 and with any line ends, into UTF-8 with LF and no byte-order mark.
/// Bytes that are not valid UTF-8 pass, for the reader to find.
class TextDecoder {
 public:
  /// Takes the blocks of one file in their order, and changes each in place.
  void decode(std::string& block, bool is_last);

 private:
  enum class Encoding { utf8, utf16_little, utf16_big };

  void detect_encoding(std::string& block);
  void decode_utf16(std::string& block, bool is_last);
  void unify_line_ends(std::string& block);

  Encoding encoding_ = Encoding::utf8;
  bool started_ = false;
  bool after_return_ = false;
  std::string undecoded_;  ///< The part of a UTF-16 character that ended the last block.
};

/// The same for a whole file.
std::string decoded_text(std::string bytes);

}  // namespace orcheck::inline support
