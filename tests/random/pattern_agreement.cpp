// Compares the automata from which the classes of strings are made with RE2, which the interpreter uses: on random
// strings, and on the members of the classes of two patterns at a time.
#include <fmt/format.h>

#include "interpret/comparison.hpp"
#include "model/strings/classes.hpp"
#include "support/json.hpp"
#include "tests/random/generator/draft.hpp"

namespace orcheck::random {
namespace {

constexpr int strings_for_a_pattern = 200;

/// `k`, `s` and `σ` each have a third case.
std::string any_character(Dice& dice) {
  return dice.word({"a", "a", "b", "b", "A", "k", "K", "\u212A", "s", "\u017F", "σ",
                    "ς", "Σ", "é", "É", "0", "7", "_", " ",      "/", "/",      "\U0001F600"});
}

std::string class_member(Dice& dice) {
  return dice.chance(50) ? any_character(dice)
                         : dice.word({"a-c", "A-Z", "0-9", "j-t", "\\d", "\\w", "\\s", "\\D", "\\W", "\\S", "\\n",
                                      "\\.", "\\-", "\\]", "à-ω", "."});
}

std::string any_regex(Dice& dice, int depth) {
  const auto part = [&] { return any_regex(dice, depth - 1); };
  const auto repeat = [&] { return dice.word({"*", "+", "?", "{2}", "{1,}", "{0,2}", "{2,3}"}); };
  const int nested = depth > 0 ? 1 : 0;
  return dice.one_of({
      {5, [&] { return any_character(dice); }},
      {3,
       [&] {
         return dice.word(
             {".", "\\d", "\\w", "\\s", "\\D", "\\W", "\\S", "\\n", "\\t", "\\.", "\\$", "\\x41", "\\x{e9}"});
       }},
      {3,
       [&] {
         return dice.word({"^", "$", "\\b"});
       }},
      {3,
       [&] {
         return fill("[$$$]", {dice.word({"", "^"}), class_member(dice), dice.chance(50) ? class_member(dice) : ""});
       }},
      {2,
       [&] {
         return fill("$$", {any_character(dice), repeat()});
       }},
      {20 * nested,
       [&] {
         return fill("$$", {part(), part()});
       }},
      {6 * nested,
       [&] {
         return fill("($$|$)", {dice.word({"", "?:"}), part(), dice.chance(10) ? "" : part()});
       }},
      {6 * nested,
       [&] {
         return fill("($)$", {part(), repeat()});
       }},
  });
}

TextPattern any_pattern(Dice& dice) {
  if (dice.chance(75)) {
    const bool is_whole = dice.chance(30);
    return {
        fill("$$$$", {dice.chance(25) ? "(?i)" : "", is_whole ? "^" : "", any_regex(dice, 3), is_whole ? "$" : ""})};
  }
  std::string glob;
  for (auto left = dice.between(0, 4); left > 0; --left)
    glob += dice.chance(50) ? any_character(dice) : dice.word({"*", "*", "**", "?", ".", "[", "\\"});
  return {glob, true};
}

std::string any_string(Dice& dice) {
  std::string text;
  for (auto left = dice.between(0, 5); left > 0; --left)
    text += dice.chance(85) ? any_character(dice)
                            : dice.word({"\n", "\t", "\v", "\f", "\r", ".", "-", "]", "[", "\\", "$", "\u00A0"});
  return text;
}

struct Counts {
  std::int64_t strings = 0;
  std::int64_t fitting = 0;
  std::int64_t disagreements = 0;

  void add(const TextPattern& pattern, const std::string& text, bool fits) {
    const bool truth = interpret::compare_values(pattern.is_glob ? Compare::like : Compare::matches, string_value(text),
                                                 string_value(pattern.text), {.kind = Type::Kind::string});
    ++strings;
    fitting += truth ? 1 : 0;
    if (fits != truth && disagreements++ < 10)
      fmt::print("RE2 says {} of {} {} {}\n", truth, compact(text), pattern.is_glob ? "like" : "matches", pattern.text);
  }
};

/// A random string must also be in one of the classes.
void compare_pair(Dice& dice, Counts& counts) {
  StringUses uses;
  uses.patterns = {any_pattern(dice), any_pattern(dice)};
  const StringClasses classes(uses);
  const std::vector<TextPattern>& patterns = classes.patterns();
  for (const StringClass& each : classes.known()) {
    for (const auto& [pattern, holds] : each.fits) counts.add(patterns[pattern], each.members.back(), holds);
  }
  const Product product(patterns);
  for (int number = 0; number < strings_for_a_pattern; ++number) {
    const std::string text = any_string(dice);
    const Fits fits = product.class_of(text);
    for (const auto& [pattern, holds] : fits) counts.add(patterns[pattern], text, holds);
    if (classes.is_complete() && std::ranges::count(classes.known(), fits, &StringClass::fits) == 0 &&
        counts.disagreements++ < 10)
      fmt::print("{} is in no class of {} and {}\n", compact(text), patterns.front().text, patterns.back().text);
  }
}

int compare_patterns(std::uint64_t first, int count) {
  Counts counts;
  int too_large = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    Dice dice(seed);
    try {
      compare_pair(dice, counts);
    } catch (const BadPattern& bad) {
      if (too_large++ < 3) fmt::print("seed {}: {}\n", seed, bad.message);
    }
  }
  fmt::print("{} strings, of which {} fit; {} disagreements; {} pairs refused\n", counts.strings, counts.fitting,
             counts.disagreements, too_large);
  return counts.disagreements == 0 && counts.fitting > 0 && 100 * too_large <= count ? 0 : 1;
}

}  // namespace
}  // namespace orcheck::random

int main(int argc, char** argv) {
  if (argc != 3) return fmt::print(stderr, "usage: pattern_agreement FIRST_SEED PAIRS\n"), 2;
  return orcheck::random::compare_patterns(std::stoull(argv[1]), std::stoi(argv[2]));
}
