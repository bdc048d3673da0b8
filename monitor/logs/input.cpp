#include "monitor/logs/input.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <fmt/core.h>

#include "support/letters.hpp"
#include "support/source.hpp"

namespace orcheck::monitor::logs {
namespace {

constexpr std::size_t block_size = std::size_t{1} << 18;

[[noreturn]] void cannot_read(const std::string& path) {
  throw InputError({}, fmt::format("cannot read '{}': {}", path, std::strerror(errno)));
}

/// In stretches of a fixed length, which the compiler vectorises.
std::int64_t count_characters(std::string_view text) {
  constexpr std::size_t stretch = 64;
  std::int64_t count = 0;
  for (; text.size() >= stretch; text.remove_prefix(stretch)) {
    std::uint8_t here = 0;
    for (std::size_t i = 0; i < stretch; ++i) here += starts_character(text[i]);
    count += here;
  }
  return count + std::ranges::count_if(text, starts_character);
}

}  // namespace

Input::Input(std::string path) : path_(std::move(path)), file_(stdin, [](std::FILE*) { return 0; }) {
  if (path_ != "-") file_ = {std::fopen(path_.c_str(), "rb"), [](std::FILE* file) { return std::fclose(file); }};
  if (!file_) cannot_read(path_);
  read_more();
}

bool Input::read_more() {
  if (ended_) return false;
  window_.resize(size_);
  window_.erase(0, released_ - 1 - base_);
  base_ = released_ - 1;
  for (const std::size_t wanted = 2 * window_.size(); !ended_ && window_.size() < wanted;) {
    read_block();
    window_ += block_;
  }
  size_ = window_.size();
  window_.append(padding, '\0');
  return true;
}

void Input::read_block() {
  block_.resize(block_size);
  block_.resize(std::fread(block_.data(), 1, block_size, file_.get()));
  if (std::ferror(file_.get())) cannot_read(path_);
  ended_ = block_.size() < block_size;
  decoder_.decode(block_, ended_);
}

void Input::release(std::size_t offset) {
  released_place_ = place(offset);
  released_ = offset;
}

Place Input::place(std::size_t offset) const {
  Place place = released_place_;
  std::string_view passed = text(released_, offset);
  for (std::size_t end = passed.find('\n'); end != std::string_view::npos; end = passed.find('\n')) {
    place = {place.line + 1, 1};
    passed.remove_prefix(end + 1);
  }
  place.column += count_characters(passed);
  return place;
}

}  // namespace orcheck::monitor::logs
