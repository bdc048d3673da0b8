#include "interpret/explain/cat.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "interpret/cat_values.hpp"
#include "model/spelling.hpp"

namespace orcheck::interpret {
namespace {

using CatOp = CatNode::Op;

/// A shortest way of at least one edge, with both its ends. There must be one.
std::vector<int> shortest_path(const Relation& edges, int from, int to) {
  std::vector<int> previous(edges.rows(), -1);
  std::vector<int> queue{from};
  for (std::size_t next = 0; previous[to] < 0; ++next) {
    const int event = queue.at(next);
    for (int successor = 0; successor < edges.columns(); ++successor) {
      if (!edges.has(event, successor) || previous[successor] >= 0) continue;
      previous[successor] = event;
      queue.push_back(successor);
    }
  }
  std::vector<int> path{to};
  do {
    path.push_back(previous[path.back()]);
  } while (path.back() != from);
  std::ranges::reverse(path);
  return path;
}

/// Writes an outline of why events are, or are not, in sets and relations. A named node gets a line, with its own
/// reasons below it; the operators between names get none. For a set, `from` is 0.
class Outline {
 public:
  explicit Outline(const View& view) : model_(view.model), values_(view, true) {}

  CatValues& values() { return values_; }
  const std::string& text() const { return text_; }
  const std::vector<Link>& edges() const { return edges_; }

  std::string event_text(int event) const {
    const RecordedEvent& recorded = *values_.events()[event];
    return fmt::format("{} (step {})", model_.events[recorded.event].name, recorded.step);
  }

  std::string member_text(int node, int from, int to) const {
    return (declared(node).is_relation ? event_text(from) + " -> " : "") + event_text(to);
  }

  std::string title(int node) const {
    const CatNode& named = declared(node);
    if (!named.name.empty()) return "`" + named.name + "`";
    return named.location.file ? quoted(named.location) : named.is_relation ? "the relation" : "the set";
  }

  void add_edge(int node, int from, int to, bool present = true) {
    const bool is_relation = declared(node).is_relation;
    Link edge{is_relation ? Link::Kind::edge : Link::Kind::member, title(node),
              values_.events()[is_relation ? from : to]->step, values_.events()[to]->step, present};
    if (std::ranges::find(edges_, edge) == edges_.end()) edges_.push_back(std::move(edge));
  }

  void explain(int node, int from, int to) { explain(node, from, to, {}); }
  /// For a node whose own line has been said in other words.
  void explain_parts(int node, int from, int to) { expand(node, from, to, {}); }

 private:
  /// Where an explanation stands. Inside a recursion it looks at an earlier round, so that nothing justifies itself.
  struct Place {
    int depth = 1;
    int component = -1;
    int round = 0;
  };

  static constexpr int deepest = 6;
  static constexpr int most_lines = 40;

  const CatNode& declared(int node) const { return model_.cat.nodes[node]; }
  int size() const { return static_cast<int>(values_.events().size()); }

  const Relation& value(int node, Place place) {
    const Relation& in_the_end = values_.value(node);
    return values_.component(node) == place.component ? values_.rounds(node)[place.round] : in_the_end;
  }

  void line(Place place, const std::string& said) {
    if (++lines_ <= most_lines) text_ += fmt::format("\n{:{}}- {}", "", 2 * place.depth, said);
    if (lines_ == most_lines + 1) text_ += "\n  - and so on";
  }

  void explain(int node, int from, int to, Place place) {
    if (lines_ > most_lines) return;
    // What is missing is missing in the end, not just in some round.
    if (!values_.value(node).has(from, to)) place.component = -1;
    const CatNode& named = declared(node);
    if (named.name.empty() && !named.args.empty() && named.op != CatOp::recursive) return expand(node, from, to, place);
    if (named.op == CatOp::all_events) return;

    const bool present = value(node, place).has(from, to);
    const bool is_own_name =
        named.op == CatOp::matching && named.name == model_.events[values_.events()[to]->event].name;
    if (present && is_own_name) return;
    if (!named.name.empty() || named.op != CatOp::recursive) {
      line(place, fmt::format("{} is {} {}", member_text(node, from, to), present ? "in" : "not in", title(node)));
      if (named.is_relation) add_edge(node, from, to, present);
      ++place.depth;
    }
    if (place.depth <= deepest && expanded_.emplace(node, from, to).second) expand(node, from, to, place);
  }

  void expand(int node, int from, int to, Place place) {
    const CatNode& parts = declared(node);
    const std::vector<int>& args = parts.args;
    const bool present = value(node, place).has(from, to);
    const auto agrees = [&](int arg) { return value(arg, place).has(from, to) == present; };
    switch (parts.op) {
      case CatOp::unite:
      case CatOp::intersect:
        if (present == (parts.op == CatOp::unite)) return explain(*std::ranges::find_if(args, agrees), from, to, place);
        // A second name for a node is its union with itself.
        for (const int arg : std::set(args.begin(), args.end())) explain(arg, from, to, place);
        return;
      case CatOp::subtract:
        if (agrees(args[0])) explain(args[0], from, to, place);
        if (present || !agrees(args[0])) explain(args[1], from, to, place);
        return;
      case CatOp::complement: return explain(args[0], from, to, place);
      case CatOp::inverse: return explain(args[0], to, from, place);
      case CatOp::identity:
        if (from != to) return line(place, event_text(from) + " and " + event_text(to) + " are different events");
        return explain(args[0], 0, to, place);
      case CatOp::product:
        if (value(args[0], place).has(0, from) == present) explain(args[0], 0, from, place);
        if (value(args[1], place).has(0, to) == present) explain(args[1], 0, to, place);
        return;
      case CatOp::sequence: return present ? through(args, from, to, place) : no_way(node, from, to, place);
      case CatOp::closure: return present ? along(args[0], from, to, place) : no_way(node, from, to, place);
      case CatOp::domain:
      case CatOp::range: return projection(node, to, place);
      case CatOp::recursive: return unfold(node, from, to, place);
      case CatOp::nothing:
      case CatOp::all_events:
      case CatOp::matching:
      case CatOp::earlier:
      case CatOp::pairs: return;
    }
  }

  void through(const std::vector<int>& args, int from, int to, Place place) {
    int middle = size() - 1;
    while (!value(args[0], place).has(from, middle) || !value(args[1], place).has(middle, to)) --middle;
    explain(args[0], from, middle, place);
    explain(args[1], middle, to, place);
  }

  void along(int edges, int from, int to, Place place) {
    const std::vector<int> path = shortest_path(value(edges, place), from, to);
    for (std::size_t i = 1; i < path.size(); ++i) explain(edges, path[i - 1], path[i], place);
  }

  void no_way(int node, int from, int to, Place place) {
    const CatNode& parts = declared(node);
    if (parts.op == CatOp::sequence && declared(parts.args[0]).op == CatOp::identity) {
      const bool starts = value(parts.args[0], place).has(from, from);
      return starts ? explain(parts.args[1], from, to, place) : explain(parts.args[0], from, from, place);
    }
    if (parts.name.empty()) {
      line(place, fmt::format("{} does not lead from {} to {}", title(node), event_text(from), event_text(to)));
    }
  }

  void projection(int node, int event, Place place) {
    const int edges = declared(node).args[0];
    const bool is_range = declared(node).op == CatOp::range;
    for (int other = size() - 1; other >= 0; --other) {
      const auto [from, to] = is_range ? std::pair(other, event) : std::pair(event, other);
      if (value(edges, place).has(from, to)) return explain(edges, from, to, place);
    }
    const CatNode& parts = declared(edges);
    if (is_range && parts.op == CatOp::sequence && declared(parts.args[0]).op == CatOp::identity) {
      return no_source(declared(parts.args[0]).args[0], parts.args[1], event, place);
    }
    line(place, is_range ? fmt::format("{} leads from no event to {}", title(edges), event_text(event))
                         : fmt::format("{} leads from {} to no event", title(edges), event_text(event)));
  }

  /// The usual way to say that an event needs an earlier one: `range([sources] ; edges)`.
  void no_source(int sources, int edges, int event, Place place) {
    constexpr int most_shown = 2;
    int candidates = 0;
    for (int source = size() - 1; source >= 0; --source) {
      if (!value(sources, place).has(0, source) || ++candidates > most_shown) continue;
      line(place,
           fmt::format("{} is in {}, but does not lead to {}", event_text(source), title(sources), event_text(event)));
      explain(edges, source, event, {place.depth + 1});
    }
    if (candidates == 0) line(place, "no event is in " + title(sources));
    if (candidates > most_shown) line(place, fmt::format("nor does any other event of {}", title(sources)));
  }

  void unfold(int node, int from, int to, Place place) {
    if (value(node, place).has(from, to)) {
      const std::vector<Relation>& rounds = values_.rounds(node);
      const auto first = std::ranges::find_if(rounds, [&](const Relation& each) { return each.has(from, to); });
      place.component = values_.component(node);
      place.round = static_cast<int>(first - rounds.begin()) - 1;
    }
    const int body = declared(node).args[0];
    const bool same_name = declared(body).name == declared(node).name && declared(body).op != CatOp::recursive;
    same_name ? expand(body, from, to, place) : explain(body, from, to, place);
  }

  const Model& model_;
  CatValues values_;
  std::set<std::tuple<int, int, int>> expanded_;
  std::string text_;
  std::vector<Link> edges_;
  int lines_ = 0;
};

/// What the check finds on the outline's trace: a violation that is not among the `known` ones, or that there is none.
std::string finding(Outline& outline, const CatCheck& check, const Relation& known) {
  const int node = check.node;
  const auto violation = outline.values().violations(check).latest_not_in(known);
  const std::string title = outline.title(node);
  if (!violation) {
    if (check.test == CatCheck::Test::empty) return title + " is empty.";
    return title + (check.test == CatCheck::Test::acyclic ? " has no cycle." : " relates no event to itself.");
  }

  const auto [from, event] = *violation;
  std::string statement;
  if (check.test == CatCheck::Test::empty) {
    statement = fmt::format("{} is in {}", outline.member_text(node, from, event), title);
    outline.add_edge(node, from, event);
    outline.explain_parts(node, from, event);
  } else if (check.test == CatCheck::Test::irreflexive) {
    statement = fmt::format("{} relates {} to itself", title, outline.event_text(event));
    outline.add_edge(node, event, event);
    outline.explain_parts(node, event, event);
  } else {
    const std::vector<int> cycle = shortest_path(outline.values().value(node), event, event);
    statement = fmt::format("{} has the cycle {}", title, outline.event_text(event));
    for (std::size_t i = 1; i < cycle.size(); ++i) {
      statement += " -> " + outline.event_text(cycle[i]);
      outline.add_edge(node, cycle[i - 1], cycle[i]);
      outline.explain_parts(node, cycle[i - 1], cycle[i]);
    }
  }
  return statement + (outline.text().empty() ? "." : ", because" + outline.text());
}

}  // namespace

Remark explain_broken_check(const Attempt& attempt, int check) {
  const CatCheck& broken = attempt.now().model.cat.checks[check];
  Outline outline(attempt.after());
  const std::string name = broken.name.empty() ? "A `cat` check" : "The `cat` check `" + broken.name + "`";
  return {name + " fails: " + finding(outline, broken, violations_in(attempt.now())[check]), broken.location};
}

Remark explain_flag(const View& view, int flag) {
  const CatCheck& fired = view.model.cat.flags[flag];
  Outline outline(view);
  return {"The flag `" + fired.name + "` fires: " + finding(outline, fired, {}), fired.location};
}

std::vector<Link> edges_of_broken_check(const Attempt& attempt, int check) {
  Outline outline(attempt.after());
  finding(outline, attempt.now().model.cat.checks[check], violations_in(attempt.now())[check]);
  return outline.edges();
}

std::vector<Link> edges_of_flag(const View& view, int flag) {
  Outline outline(view);
  finding(outline, view.model.cat.flags[flag], {});
  return outline.edges();
}

}  // namespace orcheck::interpret
