#include "model/strings/product.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

#include "support/errors.hpp"
#include "support/task.hpp"

namespace orcheck::inline model {
namespace {

constexpr std::size_t most_states_for_demands = 50'000;
constexpr std::size_t most_characters_kept = 4096;

/// Every character but the surrogates, which are none, with the most readable first.
const Characters readable_first{{'a', 'z'},
                                {'0', '9'},
                                {'A', 'Z'},
                                {'!', '/'},
                                {':', '@'},
                                {'[', '`'},
                                {'{', '~'},
                                {' ', ' '},
                                {0xC0, 0xD7FF},
                                {0xA1, 0xBF},
                                {0xF900, last_character},
                                {0xE000, 0xF8FF},
                                {'\n', '\n'},
                                {'\t', '\t'},
                                {'\v', 0x1F},
                                {0x7F, 0xA0},
                                {0, '\b'}};

}  // namespace

Product::Product(const std::vector<TextPattern>& patterns) : automata_(patterns.begin(), patterns.end()) {
  std::set<char32_t> cuts{last_character + 1};
  for (const Automaton& automaton : automata_) cuts.insert(automaton.cuts().begin(), automaton.cuts().end());
  std::map<std::vector<int>, std::size_t> numbers;
  for (const auto& [first, last] : readable_first) {
    for (char32_t from = first; from <= last;) {
      std::vector<int> own;
      for (const Automaton& automaton : automata_) own.push_back(automaton.letter_of(from));
      const auto [entry, is_new] = numbers.try_emplace(own, letters_.size());
      if (is_new) letters_.push_back({own});
      std::u32string& characters = letters_[entry->second].characters;
      const char32_t end = std::min<char32_t>(*cuts.upper_bound(from), last + 1);
      for (; from < end && characters.size() < most_characters_kept; ++from) characters += from;
      from = end;
    }
  }
}

/// Breadth first. At most `each` strings come to a state, which is enough for as many in every state beyond it.
Product::Found Product::search(const Fits& patterns, bool are_demands, std::size_t each,
                               std::size_t most_states) const {
  ORCHECK_ASSERT(each <= most_characters_kept);
  struct State {
    std::vector<int> parts;
    std::vector<int> next;  ///< By letter; -1 where a demand can no longer be met.
    std::size_t strings = 0;
  };
  struct Prefix {
    int state = 0;
    int shorter = -1;
    char32_t last = 0;
  };
  std::vector<State> states;
  boost::unordered_flat_map<std::vector<int>, int> numbers;
  const auto number_of = [&](const std::vector<int>& parts) {
    for (std::size_t index = 0; are_demands && index < parts.size(); ++index) {
      if (parts[index] == (patterns[index].holds ? Automaton::never : Automaton::always)) return -1;
    }
    const auto [entry, is_new] = numbers.try_emplace(parts, states.size());
    if (is_new) states.push_back({parts});
    return entry->second;
  };
  std::vector<int> parts;
  for (const Fit& fit : patterns) parts.push_back(automata_[fit.pattern].start());
  Found found;
  if (number_of(parts) < 0) return found;
  states.front().strings = 1;
  std::vector<Prefix> prefixes(1);
  for (int index = 0; index < std::ssize(prefixes); ++index) {
    if (index % 256 == 0) this_task::checkpoint();
    const int state = prefixes[index].state;
    Fits own = patterns;
    for (std::size_t part = 0; part < own.size(); ++part)
      own[part].holds = automata_[own[part].pattern].accepts(states[state].parts[part]);
    if (std::vector<std::string>* members = !are_demands || own == patterns ? &found.members[own] : nullptr;
        members != nullptr && members->size() < each) {
      std::u32string text;
      for (int at = index; at > 0; at = prefixes[at].shorter) text.insert(text.begin(), prefixes[at].last);
      members->push_back(boost::locale::conv::utf_to_utf<char>(text));
      if (are_demands && members->size() == each) return found;
    }
    found.is_complete = states.size() <= most_states;
    if (!found.is_complete) return found;
    for (std::size_t letter = 0; letter < letters_.size(); ++letter) {
      if (states[state].next.size() == letter) {
        for (std::size_t part = 0; part < parts.size(); ++part) {
          const int pattern = patterns[part].pattern;
          parts[part] = automata_[pattern].next(states[state].parts[part], letters_[letter].own[pattern]);
        }
        const int to = number_of(parts);
        states[state].next.push_back(to);
      }
      const int to = states[state].next[letter];
      for (const char32_t character : letters_[letter].characters) {
        if (to < 0 || states[to].strings == each) break;
        ++states[to].strings;
        prefixes.push_back({to, index, character});
      }
    }
  }
  return found;
}

Product::Found Product::classes(std::size_t each, std::size_t most_states) const {
  // One string for each state shows most cheaply whether there are too many.
  Found found = search(class_of(""), false, 1, most_states);
  return found.is_complete ? search(class_of(""), false, each, most_states) : found;
}

Product::Found Product::meeting(const Fits& demands, std::size_t count) const {
  return search(demands, true, count, most_states_for_demands);
}

Fits Product::class_of(std::string_view text) const {
  Fits all;
  for (int pattern = 0; pattern < std::ssize(automata_); ++pattern) all.push_back({pattern, fits(text, pattern)});
  return all;
}

}  // namespace orcheck::inline model
