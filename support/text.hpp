#pragma once

#include <compare>
#include <memory>
#include <string>
#include <string_view>

namespace orcheck::inline support {

/// A string that never changes. A copy costs one pointer, and the empty one costs nothing.
class Text {
 public:
  Text() = default;
  explicit Text(std::string_view bytes)
      : bytes_(bytes.empty() ? nullptr : std::make_shared<const std::string>(bytes)) {}

  std::string_view view() const { return bytes_ ? *bytes_ : std::string_view(); }
  std::string str() const { return std::string(view()); }

  friend bool operator==(const Text& a, const Text& b) { return a.bytes_ == b.bytes_ || a.view() == b.view(); }
  friend std::strong_ordering operator<=>(const Text& a, const Text& b) { return a.view() <=> b.view(); }

 private:
  std::shared_ptr<const std::string> bytes_;
};

}  // namespace orcheck::inline support
