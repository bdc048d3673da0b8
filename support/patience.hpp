#pragma once

#include <stop_token>
#include <utility>

#include "support/scheduler.hpp"

namespace orcheck::inline support {

/// While it lives, `check_patience` on this thread heeds the token. It is for plain code, like the interpreter, that
/// has a few loops which a model can make very long.
class Patience {
 public:
  explicit Patience(std::stop_token stop) : outer_(std::exchange(current(), std::move(stop))) {}
  ~Patience() { current() = outer_; }
  Patience(const Patience&) = delete;
  Patience& operator=(const Patience&) = delete;

  static std::stop_token& current() {
    thread_local std::stop_token token;
    return token;
  }

 private:
  std::stop_token outer_;
};

inline void check_patience() {
  if (Patience::current().stop_requested()) throw Cancelled{};
}

}  // namespace orcheck::inline support
