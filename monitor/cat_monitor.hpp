#pragma once

#include <boost/dynamic_bitset.hpp>

#include <deque>
#include <functional>
#include <map>
#include <tuple>
#include <vector>

#include "interpret/evaluate.hpp"
#include "model/cat_causality.hpp"
#include "model/model.hpp"
#include "monitor/partial.hpp"

namespace orcheck::monitor {

/// Follows the causal checks of `cat` along one run. Events are known by their positions, from 0.
class CatMonitor {
 public:
  CatMonitor(const Model& model, const std::vector<Causality>& causality, const LoggedRun& run)
      : model_(model), nodes_(model.cat.nodes), causality_(causality), run_(run) {}

  /// The step of the run at each position.
  const std::vector<int>& steps() const { return steps_; }
  /// `lacks` is why the log does not show all that `cat` reads of it.
  void push(int step, Unknown lacks);
  void drop_from(int step);
  Unknown first_lack() const { return lacks_.empty() ? Unknown{} : lacks_.back(); }

  /// The other event of a violation that the last event brings, or that event itself, or -1 if it brings none.
  int violation(const CatCheck& check);
  bool has_any_violation(const CatCheck& check);

 private:
  /// The pairs of a relation, or of its inverse, that do not go back in time.
  struct Forward {
    int node = 0;
    bool is_inverse = false;

    friend auto operator<=>(const Forward&, const Forward&) = default;
  };

  /// A set of events, worked out as far as it has been asked about.
  struct Events {
    std::function<int(int)> origin_of;
    const Events* parent = nullptr;
    bool reads_itself = false;
    std::vector<int> origins;  ///< By position: the event from which it is reached, or -1 for one that is no member.
    /// The members, ascending: all under {-1, -1}, by event under {event, -1}, and by the value of each field.
    std::map<std::tuple<int, int, Value>, std::vector<int>> members;
    int filed = 0;  ///< The positions that `members` covers.
  };

  using Row = boost::dynamic_bitset<>;

  const LoggedStep& step_at(int position) const { return run_.steps[steps_[position]]; }
  std::vector<std::tuple<int, int, Value>> keys_of(int position) const;
  void rewind(Events& events, int position) const;
  int origin(Events& events, int position);

  Events& set(int node);
  Events& image(Events& sources, Forward relation);
  Events& closure(Events& sources, Forward relation);
  Events& violations(const CatCheck& check);
  bool is_member(int number, int position);

  Forward operand(Forward relation, int index) const;
  bool stays(Forward relation) const;
  int source(Events& sources, Forward relation, int to);
  std::vector<const std::vector<int>*> candidates(Events& sources, Forward relation, int to);
  bool relates(Forward relation, int from, int to);
  bool in_pairs(const CatNode& node, int first, int second) const;
  bool is_by_rows(Forward relation) const;
  const Row& row(Forward relation, int to);
  Row next_row(Forward relation, int to);

  const Model& model_;
  const std::vector<CatNode>& nodes_;
  const std::vector<Causality>& causality_;
  const LoggedRun& run_;
  const interpret::State no_state_;
  const interpret::View view_ = interpret::view_of(model_, no_state_);
  std::vector<int> steps_;
  std::vector<Unknown> lacks_;                                         ///< By position: the first up to there.
  std::map<int, Events> sets_;                                         ///< By node, and under -1 all events.
  std::map<std::tuple<const Events*, Forward, bool>, Events> images_;  ///< With whether it is a closure.
  std::map<const CatCheck*, Events> violations_;
  std::map<Forward, std::deque<Row>> rows_;
};

}  // namespace orcheck::monitor
