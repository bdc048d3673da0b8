#pragma once

#include <string_view>
#include <vector>

#include "model/strings/pattern.hpp"

namespace orcheck::inline model {

/// A deterministic automaton for the strings that fit a pattern. It reads *letters*: sets of characters that the
/// pattern does not tell apart.
class Automaton {
 public:
  /// Nothing leads out of these two: no string fits from the first on, and every string from the second.
  static constexpr int never = 0;
  static constexpr int always = 1;

  /// Throws `BadPattern`.
  explicit Automaton(const TextPattern& pattern);

  int start() const { return start_; }
  int next(int state, int letter) const { return next_[state][letter]; }
  bool accepts(int state) const { return accepts_[state]; }
  bool accepts(std::string_view text) const;

  /// Ascending from 0. The characters from one up to the next are of one letter.
  const std::vector<char32_t>& cuts() const { return cuts_; }
  int letter_of(char32_t character) const;

 private:
  void merge_settled_states();

  std::vector<char32_t> cuts_;
  std::vector<int> letters_;  ///< By cut.
  std::vector<std::vector<int>> next_;
  std::vector<bool> accepts_;
  int start_ = 2;
};

}  // namespace orcheck::inline model
