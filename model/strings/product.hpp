#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/strings/automaton.hpp"

namespace orcheck::inline model {

/// That a string fits a pattern, by its number, or that it does not.
struct Fit {
  int pattern = 0;
  bool holds = true;

  friend auto operator<=>(const Fit&, const Fit&) = default;
};

using Fits = std::vector<Fit>;

/// Several automata that read one string together.
class Product {
 public:
  explicit Product(const std::vector<TextPattern>& patterns);

  struct Found {
    /// By which patterns they fit. Short and printable strings come first.
    std::map<Fits, std::vector<std::string>> members;
    /// Whether no class is missing, and each has all its members or as many as were asked for.
    bool is_complete = true;
  };

  /// The classes of all strings, each with up to `each` members.
  Found classes(std::size_t each, std::size_t most_states) const;
  /// Up to `count` strings that meet the demands. They are under the key `demands`.
  Found meeting(const Fits& demands, std::size_t count) const;
  Fits class_of(std::string_view text) const;
  bool fits(std::string_view text, int pattern) const { return automata_[pattern].accepts(text); }

 private:
  struct Letter {
    std::vector<int> own;       ///< By automaton.
    std::u32string characters;  ///< The most printable ones.
  };

  Found search(const Fits& patterns, bool are_demands, std::size_t each, std::size_t most_states) const;

  std::vector<Automaton> automata_;
  std::vector<Letter> letters_;
};

}  // namespace orcheck::inline model
