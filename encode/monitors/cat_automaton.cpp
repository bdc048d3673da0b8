// A causal relation is a regular expression over the events from the earlier of a pair to the later, in which the two
// sides of a `;` share an event. The states of its automaton are partial derivatives (Antimirov, 1996): what is still
// asked of the events to come. Only a complement needs a set of them as one state (Brzozowski, 1964).

#include "encode/monitors/cat_automaton.hpp"

#include <deque>
#include <set>

#include "support/errors.hpp"
#include "support/task.hpp"

namespace orcheck::encode {
namespace {

/// Each state costs a bit, and each of its letters a little time.
constexpr std::size_t most_residuals = 1 << 15;
constexpr std::int64_t most_derivatives = 1 << 21;

struct TooLarge {};

struct Residual {
  enum class Kind {
    ends_in,   ///< The last event is one of the letters in `parts`.
    both,      ///< Of two `parts`.
    none_of,   ///< The `parts`.
    then,      ///< The one part, and from its last event `node`.
    repeated,  ///< The same, or the part alone.
  };

  Kind kind = Kind::ends_in;
  std::vector<int> parts;
  int node = 0;
  bool is_inverse = false;

  friend auto operator<=>(const Residual&, const Residual&) = default;
};

class Derivatives {
 public:
  using Residuals = std::set<int>;

  Derivatives(const Model& model, const std::vector<CatLetter>& letters, const RelatesLetters& relates)
      : nodes_(model.cat.nodes), letters_(letters), relates_(relates) {}

  /// Whether it relates an event to itself.
  bool is_reflexive(int number, int letter) {
    return remembered(reflexive_, std::pair(number, letter), [&] {
      using Op = CatNode::Op;
      const CatNode& node = nodes_[number];
      const auto arg = [&](int index) { return is_reflexive(node.args[index], letter); };
      switch (node.op) {
        case Op::nothing:
        case Op::earlier: return false;
        case Op::pairs: return relates_(number, letters_[letter], letters_[letter]);
        case Op::unite: return arg(0) || arg(1);
        case Op::intersect:
        case Op::sequence: return arg(0) && arg(1);
        case Op::subtract: return arg(0) && !arg(1);
        case Op::complement: return !arg(0);
        case Op::inverse:
        case Op::closure: return arg(0);
        case Op::identity:
        case Op::product: return is_in(node.args.front(), letter) && is_in(node.args.back(), letter);
        default: throw InternalFault("a causal relation is made of something else");
      }
    });
  }

  /// What the relation, or its inverse, asks of the later event of a pair that starts at the letter.
  Residuals start(int number, bool is_inverse, int letter) {
    return remembered(started_, std::tuple(number, is_inverse, letter), [&]() -> Residuals {
      using Op = CatNode::Op;
      const CatNode& node = nodes_[number];
      const auto arg = [&](int index) { return start(node.args[index], is_inverse, letter); };
      const int first = node.args.empty() ? 0 : is_inverse ? node.args.back() : node.args.front();
      const int second = node.args.empty() ? 0 : is_inverse ? node.args.front() : node.args.back();
      switch (node.op) {
        case Op::nothing:
        case Op::identity: return {};
        case Op::earlier: return is_inverse ? Residuals() : none_of({});
        case Op::pairs:
          return ending_in([&](int last) {
            return relates_(number, letters_[is_inverse ? last : letter], letters_[is_inverse ? letter : last]);
          });
        case Op::product:
          return is_in(first, letter) ? ending_in([&](int last) { return is_in(second, last); }) : Residuals();
        case Op::unite: return either(arg(0), arg(1));
        case Op::intersect:
        case Op::subtract: {
          const Residuals left = arg(0);
          return left.empty() ? left : both(left, node.op == Op::intersect ? arg(1) : none_of(arg(1)));
        }
        case Op::complement: return none_of(arg(0));
        case Op::inverse: return start(first, !is_inverse, letter);
        case Op::sequence:
          return either(wrapped(start(first, is_inverse, letter), {Residual::Kind::then, {}, second, is_inverse}),
                        is_reflexive(first, letter) ? start(second, is_inverse, letter) : Residuals());
        case Op::closure: return wrapped(arg(0), {Residual::Kind::repeated, {}, number, is_inverse});
        default: throw InternalFault("a causal relation is made of something else");
      }
    });
  }

  /// Whether the pair may end at the letter.
  bool accepts(int number, int letter) {
    return remembered(accepted_, std::pair(number, letter), [&] {
      const auto& [kind, parts, node, is_inverse] = *residuals_[number];
      const auto part_does = [&](int part) { return accepts(part, letter); };
      if (kind == Residual::Kind::ends_in) return std::ranges::binary_search(parts, letter);
      if (kind == Residual::Kind::none_of) return std::ranges::none_of(parts, part_does);
      return std::ranges::all_of(parts, part_does) && (kind != Residual::Kind::then || is_reflexive(node, letter));
    });
  }

  /// What is still asked once the letter has passed.
  Residuals next(int number, int letter) {
    const Residual& residual = *residuals_[number];
    if (residual.kind == Residual::Kind::ends_in) return {number};
    return remembered(derived_, std::pair(number, letter), [&]() -> Residuals {
      if (residual.kind == Residual::Kind::both)
        return both(next(residual.parts[0], letter), next(residual.parts[1], letter));
      Residuals inner;
      for (const int part : residual.parts) inner.merge(next(part, letter));
      if (residual.kind == Residual::Kind::none_of) return none_of(inner);
      return either(wrapped(inner, residual), accepts(residual.parts[0], letter)
                                                  ? start(residual.node, residual.is_inverse, letter)
                                                  : Residuals());
    });
  }

 private:
  void spend(std::int64_t work) {
    if ((work_ += work) > most_derivatives || residuals_.size() > most_residuals) throw TooLarge{};
  }

  template <class Key, class Result, class Compute>
  Result remembered(std::map<Key, Result>& known, const Key& key, Compute compute) {
    if (const auto found = known.find(key); found != known.end()) return found->second;
    spend(1);
    Result result = compute();
    return known[key] = std::move(result);
  }

  bool is_in(int set, int letter) const { return letters_[letter].sets.at(set); }

  int number_of(Residual residual) {
    const auto [entry, is_new] = numbers_.try_emplace(std::move(residual), residuals_.size());
    if (is_new) residuals_.push_back(&entry->first);
    return entry->second;
  }

  int anything() { return number_of({Residual::Kind::none_of}); }

  static Residuals either(Residuals a, Residuals b) {
    a.merge(b);
    return a;
  }

  Residuals ending_in(const std::function<bool(int)>& is_last) {
    this_task::checkpoint();
    spend(std::ssize(letters_) / 8);
    Residual residual;
    for (int letter = 0; letter < std::ssize(letters_); ++letter) {
      if (is_last(letter)) residual.parts.push_back(letter);
    }
    return residual.parts.empty() ? Residuals() : Residuals{number_of(std::move(residual))};
  }

  Residuals none_of(const Residuals& parts) {
    return parts.contains(anything()) ? Residuals()
                                      : Residuals{number_of({Residual::Kind::none_of, {parts.begin(), parts.end()}})};
  }

  Residuals both(const Residuals& left, const Residuals& right) {
    spend(std::ssize(left) * std::ssize(right));
    Residuals pairs;
    for (const int a : left) {
      for (const int b : right)
        pairs.insert(a == anything() || a == b ? b : b == anything() ? a : number_of({Residual::Kind::both, {a, b}}));
    }
    return pairs;
  }

  Residuals wrapped(const Residuals& parts, Residual shell) {
    Residuals all;
    for (const int part : parts) {
      shell.parts = {part};
      all.insert(number_of(shell));
    }
    return all;
  }

  const std::vector<CatNode>& nodes_;
  const std::vector<CatLetter>& letters_;
  const RelatesLetters& relates_;
  std::map<Residual, int> numbers_;
  std::vector<const Residual*> residuals_;
  std::map<std::pair<int, int>, bool> reflexive_;
  std::map<std::pair<int, int>, bool> accepted_;
  std::map<std::tuple<int, bool, int>, Residuals> started_;
  std::map<std::pair<int, int>, Residuals> derived_;
  std::int64_t work_ = 0;
};

struct Edge {
  int from = 0;
  int to = 0;
  int letter = 0;
};

/// Between residuals, and `here`.
std::vector<Edge> edges_of(Derivatives& derivatives, int relation, CatPairs wanted, int letters) {
  constexpr int here = CatAutomaton::here;
  std::vector<Edge> edges;
  std::set<int> met{here};
  for (std::deque<int> waiting{here}; !waiting.empty(); waiting.pop_front()) {
    this_task::checkpoint();
    const int from = waiting.front();
    for (int letter = 0; letter < letters; ++letter) {
      std::set<int> targets = from == here ? std::set<int>() : derivatives.next(from, letter);
      if (from == here && wanted.forward) targets.merge(derivatives.start(relation, false, letter));
      if (from == here && wanted.back) targets.merge(derivatives.start(relation, true, letter));
      if (from == here ? derivatives.is_reflexive(relation, letter) : derivatives.accepts(from, letter))
        targets.insert(here);
      for (const int to : targets) {
        edges.push_back({from, to, letter});
        if (met.insert(to).second) waiting.push_back(to);
      }
    }
  }
  return edges;
}

/// Numbers the residuals that can still accept. The others need no state.
std::map<int, int> live_states(const std::vector<Edge>& edges) {
  std::map<int, std::set<int>> sources;
  for (const Edge& edge : edges) sources[edge.to].insert(edge.from);
  std::map<int, int> states{{CatAutomaton::here, CatAutomaton::here}};
  for (std::deque<int> waiting{CatAutomaton::here}; !waiting.empty(); waiting.pop_front()) {
    for (const int from : sources[waiting.front()]) {
      if (states.try_emplace(from, states.size() - 1).second) waiting.push_back(from);
    }
  }
  return states;
}

}  // namespace

std::optional<CatAutomaton> automaton_of(const Model& model, int relation, CatPairs wanted,
                                         const std::vector<CatLetter>& letters, const RelatesLetters& relates) {
  std::vector<Edge> edges;
  try {
    Derivatives derivatives(model, letters, relates);
    edges = edges_of(derivatives, relation, wanted, static_cast<int>(letters.size()));
  } catch (const TooLarge&) {
    return std::nullopt;
  }
  const std::map<int, int> states = live_states(edges);
  CatAutomaton automaton{static_cast<int>(states.size()) - 1};
  automaton.edges.resize(model.events.size());
  for (const auto& [from, to, letter] : edges) {
    if (!states.contains(to)) continue;
    const int event = letters[letter].event;
    const auto first = std::ranges::lower_bound(letters, event, {}, &CatLetter::event) - letters.begin();
    automaton.edges[event][{states.at(from), states.at(to)}].push_back(letter - static_cast<int>(first));
  }
  return automaton;
}

}  // namespace orcheck::encode
