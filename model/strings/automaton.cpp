// A regex becomes a nondeterministic automaton (Thompson, 1968), and that a deterministic one (Rabin and Scott, 1959).
#include "model/strings/automaton.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <map>
#include <set>

namespace orcheck::inline model {
namespace {

constexpr std::size_t most_pattern_states = 10'000;

BadPattern too_large() {
  return {"the automaton of this pattern is too large: the limit is 10,000 states",
          "counts such as '.{20}' after an open start are the usual cause"};
}

/// Where in a string the reading stands.
struct Between {
  bool at_start = false;
  bool at_end = false;
  bool at_boundary = false;
};

class Nfa {
 public:
  static constexpr int match = 0;

  struct State {
    Regex::Kind kind = Regex::Kind::choice;
    const Characters* characters = nullptr;
    std::vector<int> next;
  };

  explicit Nfa(const Regex& regex) : states(1), start(add(regex, match)) {}

  /// The states that are reached without reading.
  std::set<int> closure(std::vector<int> pending, Between place) const {
    std::set<int> reached;
    while (!pending.empty()) {
      const int number = pending.back();
      pending.pop_back();
      const Regex::Kind kind = states[number].kind;
      const bool passes = kind == Regex::Kind::choice || (kind == Regex::Kind::start && place.at_start) ||
                          (kind == Regex::Kind::end && place.at_end) ||
                          (kind == Regex::Kind::word_boundary && place.at_boundary);
      if (reached.insert(number).second && passes)
        pending.insert(pending.end(), states[number].next.begin(), states[number].next.end());
    }
    return reached;
  }

  std::vector<State> states;
  int start;

 private:
  int add(State state) {
    if (states.size() == most_pattern_states) throw too_large();
    states.push_back(std::move(state));
    return static_cast<int>(states.size()) - 1;
  }

  /// The state from which the regex leads to `then`.
  int add(const Regex& regex, int then) {
    if (regex.kind == Regex::Kind::repeat) return add_repeat(regex, then);
    if (regex.kind == Regex::Kind::sequence) {
      for (auto part = regex.parts.rbegin(); part != regex.parts.rend(); ++part) then = add(*part, then);
      return then;
    }
    if (regex.kind != Regex::Kind::choice) return add({regex.kind, &regex.characters, {then}});
    State fork;
    for (const Regex& part : regex.parts) fork.next.push_back(add(part, then));
    return add(std::move(fork));
  }

  int add_repeat(const Regex& regex, int then) {
    int first = then;
    if (regex.most < 0) {
      first = add({.next = {then}});
      const int round = add(regex.parts.front(), first);
      states[first].next.push_back(round);
    }
    for (int round = regex.least; round < regex.most; ++round)
      first = add({.next = {add(regex.parts.front(), first), then}});
    for (int round = 0; round < regex.least; ++round) first = add(regex.parts.front(), first);
    return first;
  }
};

}  // namespace

Automaton::Automaton(const TextPattern& pattern) {
  const Regex regex = regex_of(pattern);
  const Nfa nfa(regex);
  const bool sees_words = std::ranges::count(nfa.states, Regex::Kind::word_boundary, &Nfa::State::kind) > 0;
  std::set<Characters> sets{sees_words ? word_characters() : Characters{}};
  for (const Nfa::State& state : nfa.states) {
    if (state.characters != nullptr) sets.insert(*state.characters);
  }
  std::set<char32_t> cuts{0};
  for (const Characters& set : sets) {
    for (const auto& [first, last] : set) cuts.insert({first, last + 1});
  }
  cuts_.assign(cuts.begin(), cuts.upper_bound(last_character));
  std::map<std::vector<bool>, int> by_sets;
  std::u32string samples;  // One character of each letter.
  for (const char32_t cut : cuts_) {
    std::vector<bool> is_in;
    for (const Characters& set : sets) is_in.push_back(has_character(set, cut));
    const auto [entry, is_new] = by_sets.try_emplace(is_in, by_sets.size());
    letters_.push_back(entry->second);
    if (is_new) samples += cut;
  }

  // A state is where the matches that have begun stand, and whether the last character was of a word.
  using Subset = std::pair<std::vector<int>, bool>;
  std::vector<Subset> subsets{{}, {}, {{nfa.start}, false}};
  std::map<Subset, int> numbers;
  next_ = {std::vector(samples.size(), never), std::vector(samples.size(), always)};
  accepts_ = {false, true};
  for (int number = start_; number < std::ssize(subsets); ++number) {
    const auto [from, after_word] = Subset(subsets[number]);
    accepts_.push_back(nfa.closure(from, {number == start_, true, after_word}).contains(Nfa::match));
    const std::array reached{nfa.closure(from, {number == start_, false, false}),
                             nfa.closure(from, {number == start_, false, true})};
    std::vector<int>& row = next_.emplace_back();
    for (const char32_t sample : samples) {
      const bool is_word = sees_words && has_character(word_characters(), sample);
      const std::set<int>& here = reached.at(is_word != after_word ? 1 : 0);
      std::set<int> to{nfa.start};
      for (const int state : here) {
        if (nfa.states[state].kind == Regex::Kind::character && has_character(*nfa.states[state].characters, sample))
          to.insert(nfa.states[state].next.front());
      }
      if (here.contains(Nfa::match)) {
        row.push_back(always);
        continue;
      }
      const auto [entry, is_new] = numbers.try_emplace({{to.begin(), to.end()}, is_word}, subsets.size());
      row.push_back(entry->second);
      if (is_new) subsets.push_back(entry->first);
      if (subsets.size() > most_pattern_states) throw too_large();
    }
  }
  merge_settled_states();
}

/// A product of automata would otherwise keep apart states in which the answer is long known.
void Automaton::merge_settled_states() {
  std::vector<std::vector<int>> before(next_.size());
  for (int state = 0; state < std::ssize(next_); ++state) {
    for (const int to : next_[state]) before[to].push_back(state);
  }
  const auto can_come_to = [&](bool answer) {
    std::vector<bool> can(next_.size());
    std::vector<int> pending;
    for (int state = 0; state < std::ssize(next_); ++state) {
      if (accepts_[state] == answer) pending.push_back(state);
    }
    while (!pending.empty()) {
      const int state = pending.back();
      pending.pop_back();
      if (!can[state]) pending.insert(pending.end(), before[state].begin(), before[state].end());
      can[state] = true;
    }
    return can;
  };
  const std::vector<bool> can_fit = can_come_to(true);
  const std::vector<bool> can_fail = can_come_to(false);
  const auto settle = [&](int& state) { state = !can_fit[state] ? never : !can_fail[state] ? always : state; };
  settle(start_);
  for (std::vector<int>& row : next_) std::ranges::for_each(row, settle);
}

int Automaton::letter_of(char32_t character) const {
  return letters_[std::ranges::upper_bound(cuts_, character) - cuts_.begin() - 1];
}

bool Automaton::accepts(std::string_view text) const {
  int state = start_;
  for (const char32_t character : boost::locale::conv::utf_to_utf<char32_t>(text.data(), text.data() + text.size()))
    state = next(state, letter_of(character));
  return accepts(state);
}

}  // namespace orcheck::inline model
