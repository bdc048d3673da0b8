// The subset construction, done symbolically: a bit says whether some earlier event has brought the automaton to that
// state. A set inside a relation is a part of each letter, and may itself be the answer of another monitor.

#include "encode/monitors/cat_monitors.hpp"

#include <fmt/format.h>

#include <utility>

#include "encode/expressions.hpp"

namespace orcheck::encode {
namespace {

constexpr std::int64_t most_letters = 1 << 13;
constexpr const char* cat_part = "the monitor of a `cat` check";

void add_sorts(const Type& type, std::set<Name>& ids) {
  if (type.id_type >= 0) ids.insert({type.id_type, 0});
  for (const Type& part : type.parts) add_sorts(part, ids);
}

void add_slots(const Expr& expr, std::set<int>& slots) {
  if (expr.op == Expr::Op::local) slots.insert(expr.index);
  for_each_child(expr, [&](const Expr& child) { add_slots(child, slots); });
}

/// The `pairs` and the sets that a relation is built on.
void add_leaves(const std::vector<CatNode>& nodes, int number, std::set<int>& met, std::set<int>& pairs,
                std::set<int>& sets) {
  const CatNode& node = nodes[number];
  if (!met.insert(number).second) return;
  if (node.op == CatNode::Op::pairs) pairs.insert(number);
  for (const int arg : node.args) {
    if (nodes[arg].is_relation) {
      add_leaves(nodes, arg, met, pairs, sets);
    } else {
      sets.insert(arg);
    }
  }
}

}  // namespace

const CatMonitors::PairIndex& CatMonitors::index_of(int node) {
  const auto [entry, is_new] = indices_.try_emplace(node);
  if (!is_new) return entry->second;
  for (const auto& [first, second, holds] : ctx_.model.cat.nodes[node].pairs) {
    entry->second.conditions[{first, second}] = &holds;
    std::set<int> slots;
    add_slots(holds, slots);
    const int split = static_cast<int>(ctx_.model.events[first].fields.size());
    for (const int slot : slots) {
      if (slot < split + std::ssize(ctx_.model.events[second].fields))
        entry->second.slots[slot < split ? first : second].insert(slot < split ? slot : slot - split);
    }
  }
  return entry->second;
}

bool CatMonitors::relates(int node, const CatLetter& first, const CatLetter& second) {
  const auto& conditions = index_of(node).conditions;
  const auto condition = conditions.find({first.event, second.event});
  if (condition == conditions.end()) return false;
  Symbolics frame;
  for (const CatLetter* letter : {&first, &second}) {
    for (const Local& field : ctx_.model.events[letter->event].fields) {
      const auto value = letter->fields.find(field.slot);
      frame.push_back(value == letter->fields.end() ? Symbolic{} : constant(ctx_.terms, field.type, value->second));
    }
  }
  const Term holds = ExpressionEncoder(ctx_, {}, std::move(frame)).term(*condition->second);
  // With constant fields, only a binder over an open type leaves it open.
  if (!ctx_.terms.is_constant(holds)) throw TooManyValues{condition->second->location, true};
  return holds == true_term;
}

CatMonitors::Reading& CatMonitors::any_reading(int event) {
  const auto [entry, is_new] = any_occurrences_.try_emplace(event, SymbolicEvent{event});
  std::vector<Term> variables;
  for (std::size_t slot = 0; is_new && slot < ctx_.model.events[event].fields.size(); ++slot)
    entry->second.fields.push_back(ctx_.storage.placeholder(ctx_.model.events[event].fields[slot].type, variables));
  return any_readings_.try_emplace(event, Reading{entry->second}).first->second;
}

std::vector<CatLetter> CatMonitors::letters_of(int event, const std::set<int>& pairs, const std::set<int>& sets,
                                               const Location& where) {
  std::vector<CatLetter> letters{{event}};
  const auto vary = [&](const Type& type, const std::function<void(CatLetter&, const Value&)>& set) {
    if (type.value_count() * std::ssize(letters) > most_letters)
      throw TooManyValues{where, sampled(type).value_count() != type.value_count()};
    for (CatLetter& letter : std::exchange(letters, {})) {
      for (const Value& value : type.values()) set(letters.emplace_back(letter), value);
    }
  };
  std::set<int> slots;
  for (const int node : pairs) {
    if (const auto& read = index_of(node).slots; read.contains(event))
      slots.insert(read.at(event).begin(), read.at(event).end());
  }
  for (const int slot : slots)
    vary(ctx_.model.events[event].fields[slot].type,
         [&](CatLetter& letter, const Value& value) { letter.fields[slot] = value; });
  for (const int set : sets) {
    const Term member = is_member(set, any_reading(event));
    vary(integer_type({member == true_term ? 1 : 0, member == false_term ? 0 : 1}),
         [&](CatLetter& letter, const Value& value) { letter.sets[set] = value.scalar != 0; });
  }
  return letters;
}

const CatMonitors::Monitor& CatMonitors::monitor(int relation, CatPairs wanted) {
  wanted = {wanted.forward && nodes_[relation].may_go_forward, wanted.back && nodes_[relation].may_go_back};
  const std::tuple key(relation, wanted.forward, wanted.back);
  if (const auto known = monitors_.find(key); known != monitors_.end()) return known->second;
  const Model& model = ctx_.model;
  const Location& where = model.cat.nodes[relation].location;
  std::set<int> met;
  std::set<int> pairs;
  std::set<int> sets;
  add_leaves(model.cat.nodes, relation, met, pairs, sets);
  Monitor made;
  std::vector<CatLetter> letters;
  // Its states have no names, so each says that no permutation of the ids that it reads maps it to another.
  std::set<Name> ids;
  for (int event = 0; event < std::ssize(model.events); ++event) {
    std::ranges::copy(made.letters.emplace_back(letters_of(event, pairs, sets, where)), std::back_inserter(letters));
    for (const auto& field : letters.back().fields) {
      const Type& type = model.events[event].fields[field.first].type;
      add_sorts(type, ids);
    }
  }
  std::optional<CatAutomaton> automaton =
      automaton_of(model, relation, wanted, letters, std::bind_front(&CatMonitors::relates, this));
  if (!automaton) throw TooManyValues{where};
  made.automaton = std::move(*automaton);
  for (int state = 0; state < made.automaton.states; ++state) {
    ctx_.storage.tag(made.states.emplace_back(ctx_.storage.add_state(Type{}, Value{}, cat_part, where)),
                     {fmt::format("cat {} {}", monitors_.size(), state), {ids.begin(), ids.end()}});
  }
  return monitors_.emplace(key, std::move(made)).first->second;
}

std::map<int, Term> CatMonitors::step(const Monitor& monitor, Reading& reading, bool only_accepts) {
  Terms& terms = ctx_.terms;
  const int event = reading.occurrence.event;
  const std::vector<CatLetter>& letters = monitor.letters[event];
  std::vector<std::optional<Term>> is_letter(letters.size());
  const auto is = [&](std::size_t number) {
    std::optional<Term>& known = is_letter[number];
    if (known) return *known;
    std::vector<Term> parts;
    for (const auto& [slot, value] : letters[number].fields)
      parts.push_back(compare(terms, Compare::equal, reading.occurrence.fields[slot],
                              constant(terms, ctx_.model.events[event].fields[slot].type, value)));
    for (const auto& [set, is_in] : letters[number].sets) parts.push_back(is_member(set, reading).negated_if(!is_in));
    return known.emplace(terms.all(parts));
  };
  std::map<int, std::vector<Term>> ways{{CatAutomaton::here, {}}};
  for (const auto& [ends, numbers] : monitor.automaton.edges[event]) {
    if (only_accepts && ends.second != CatAutomaton::here) continue;
    // The event is exactly one of the letters, so the shorter of the two lists will do.
    const bool is_most = 2 * numbers.size() > letters.size();
    std::vector<Term> listed;
    for (std::size_t number = 0; number < letters.size(); ++number) {
      if (std::ranges::binary_search(numbers, number) != is_most) listed.push_back(is(number));
    }
    const Term from = ends.first == CatAutomaton::here ? true_term : monitor.states[ends.first].value.scalar;
    ways[ends.second].push_back(terms.and_of(from, terms.any(listed).negated_if(is_most)));
  }
  std::map<int, Term> reached;
  for (const auto& [state, edges] : ways) reached[state] = terms.any(edges);
  return reached;
}

Term CatMonitors::accepts(int relation, CatPairs wanted, Reading& reading) {
  return step(monitor(relation, wanted), reading, true).at(CatAutomaton::here);
}

Term CatMonitors::is_member(int set, Reading& reading) {
  using Op = CatNode::Op;
  if (const auto known = reading.memberships.find(set); known != reading.memberships.end()) return known->second;
  const CatNode& node = ctx_.model.cat.nodes[set];
  Terms& terms = ctx_.terms;
  const auto compute = [&] {
    if (node.op == Op::nothing || node.op == Op::all_events) return truth(node.op == Op::all_events);
    if (node.op == Op::matching)
      return matches(terms, ExpressionEncoder(ctx_, {}).filter(node.pattern), reading.occurrence);
    if (node.op == Op::range || node.op == Op::domain)
      return accepts(node.args[0], {node.op == Op::range, node.op == Op::domain}, reading);
    const Term first = is_member(node.args[0], reading);
    if (node.op == Op::complement) return !first;
    if (node.op == Op::unite) return terms.or_of(first, is_member(node.args[1], reading));
    // The second is read in any case, so that its monitors exist before any step is encoded.
    return terms.and_of(first, is_member(node.args[1], reading).negated_if(node.op == Op::subtract));
  };
  const Term member = compute();
  return reading.memberships[set] = member;
}

const Causality& CatMonitors::prepare(const CatCheck& check) {
  if (nodes_.empty()) nodes_ = causality_of(ctx_.model.cat);
  const auto [entry, is_new] = checks_.try_emplace(&check, causality_of(check, nodes_));
  Causality& found = entry->second;
  if (!is_new || !found.obstacle.empty()) return found;
  try {
    for (int event = 0; event < std::ssize(ctx_.model.events); ++event) violates(check, any_reading(event).occurrence);
  } catch (const TooManyValues& cause) {
    found = {.obstacle = cause.is_open ? "it compares ids of an open type" : "its monitor would be too large",
             .location = cause.location};
  }
  return found;
}

Term CatMonitors::violates(const CatCheck& check, const SymbolicEvent& occurrence) {
  Reading reading{occurrence};
  if (!ctx_.model.cat.nodes[check.node].is_relation) return is_member(check.node, reading);
  // A relation that goes one way has no cycles but those of a single event.
  const bool has_all = check.test == CatCheck::Test::empty;
  return accepts(check.node, {has_all, has_all}, reading);
}

Term CatMonitors::was_violated(const CatCheck& check) {
  auto known = std::ranges::find(violated_, &check, &std::pair<const CatCheck*, Stored>::first);
  if (known == violated_.end())
    known = violated_.emplace(known, &check, ctx_.storage.add_state(Type{}, Value{}, cat_part, check.location));
  return known->second.value.scalar;
}

void CatMonitors::update(Transition& transition, const Recording& recording) {
  if (recording.happens == false_term) return;
  Terms& terms = ctx_.terms;
  const auto store = [&](const Stored& place, Term next) {
    ctx_.storage.store(transition, place, Symbolic::of(terms.ite(recording.happens, next, place.value.scalar)));
  };
  Reading reading{recording.occurrence};
  for (const auto& [key, monitor] : monitors_) {
    this_task::checkpoint();
    const std::map<int, Term> reached = step(monitor, reading, false);
    for (int state = 0; state < monitor.automaton.states; ++state)
      store(monitor.states[state], reached.contains(state) ? reached.at(state) : false_term);
  }
  for (const auto& [check, place] : violated_)
    store(place, terms.or_of(place.value.scalar, violates(*check, recording.occurrence)));
}

}  // namespace orcheck::encode
