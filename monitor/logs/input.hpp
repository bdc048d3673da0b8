#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "support/text_decoder.hpp"

namespace orcheck::monitor::logs {

struct Place {
  std::int64_t line = 1;
  std::int64_t column = 1;  ///< In characters.
};

/// A window on a file, as UTF-8 with LF between lines, whatever the file has. Offsets count from the start of that
/// text.
class Input {
 public:
  /// So many NULs follow the window, and a scan may look that far beyond it.
  static constexpr std::size_t padding = 64;

  explicit Input(std::string path);

  /// Widens the window to at least twice what is held, so that starting a scan again takes linear time in all.
  /// Pointers into it are void afterwards, unless it says that the file has ended.
  bool read_more();
  /// Lets go of what is before `offset`.
  void release(std::size_t offset);
  std::size_t released() const { return released_; }
  std::size_t end() const { return base_ + size_; }

  const char* at(std::size_t offset) const { return window_.data() + (offset - base_); }
  std::size_t offset_of(const char* byte) const { return base_ + static_cast<std::size_t>(byte - window_.data()); }
  std::string_view text(std::size_t from, std::size_t to) const { return {at(from), to - from}; }
  Place place(std::size_t offset) const;

 private:
  void read_block();

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  TextDecoder decoder_;
  bool ended_ = false;
  std::string block_;

  // The byte before `released_` is kept too, and a line end stands before the file, to tell where a line starts.
  std::string window_ = "\n";
  std::size_t base_ = 0;
  std::size_t size_ = 1;
  std::size_t released_ = 1;
  Place released_place_;
};

}  // namespace orcheck::monitor::logs
