#pragma once

#include <string>

namespace orcheck::report {

/// Terminal colours, or none.
struct Style {
  bool colour = false;

  std::string bold(const std::string& text) const { return paint("1", text); }
  std::string dim(const std::string& text) const { return paint("2", text); }
  std::string bad(const std::string& text) const { return paint("1;31", text); }
  std::string good(const std::string& text) const { return paint("1;32", text); }
  std::string open(const std::string& text) const { return paint("1;33", text); }

 private:
  std::string paint(const std::string& code, const std::string& text) const {
    return colour ? "\x1b[" + code + "m" + text + "\x1b[0m" : text;
  }
};

}  // namespace orcheck::report
