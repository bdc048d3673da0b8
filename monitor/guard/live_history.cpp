#include "monitor/guard/live_history.hpp"

#include <boost/endian/conversion.hpp>

#include "interpret/evaluate.hpp"
#include "support/errors.hpp"

namespace orcheck::monitor::guard {
namespace {

constexpr Position never_ends = INT64_MAX - 1;

/// Holds the steps that lack a field of the match, or may not have happened.
std::string vague_series(int match) { return number_key(match) + 'v'; }
std::string plain_series(int match) { return number_key(match) + 'p'; }

Unknown overlap_of(const Match& match) { return {Unknown::Cause::overlap, match.event}; }

}  // namespace

struct LiveHistory::Search {
  const Sought& sought;
  std::string plain;
  std::string vague;
  Unknown operand;    ///< Why one is not known.
  int searched = -1;  ///< The first test that neither names the series nor has a constant.

  /// A test of what is not known may pass.
  bool may_pass(const LoggedStep& step) const {
    const std::vector<Test>& tests = sought.match->tests;
    for (std::size_t index = 0; index < tests.size(); ++index) {
      const Test& test = tests[index];
      if (sought.operands[index].unknown || unknown_in(step, test.field)) continue;
      if (!interpret::passes(test, step.fields[test.field].value, sought.operands[index].value)) return false;
    }
    return true;
  }

  bool rules_out(const Summary& summary) const {
    if (searched < 0) return false;
    const Test& test = sought.match->tests[searched];
    return test.operand.type.is_scalar() && test.order.empty() &&
           compare_ranges(test.compare, summary.compared, sought.operands[searched].range()) == false;
  }
};

LiveHistory::LiveHistory(const Model& model, const Cones& cones, Storage& storage)
    : model_(model),
      cones_(cones),
      storage_(storage),
      steps_(storage),
      series_(storage),
      last_steps_(storage),
      positions_(storage),
      id_numbers_(storage),
      id_texts_(storage) {}

LiveHistory::Entry LiveHistory::entry_for(const Match& match, Position position, const LoggedStep& step,
                                          bool has_ended) const {
  Entry entry{.position = position,
              .doubt = happened(step).unknown,
              .may_repeat = !step.is_certain,
              .compared = Interval::everything()};
  const auto range_of = [&](int field, const FieldPath& path) {
    return Partial(part_at(step.fields[field].value, path)).range();
  };
  for (const Test& test : match.tests) {
    if (!entry.doubt) entry.doubt = unknown_in(step, test.field);
  }
  const auto searched = std::ranges::find_if(match.tests, is_searched);
  if (searched != match.tests.end() && !unknown_in(step, searched->field))
    entry.compared = range_of(searched->field, searched->path);
  if (match.value_field < 0) return entry;
  const Type type = part_type(model_.events[step.event].fields[match.value_field].type, match.value_path);
  if (type.kind != Type::Kind::integer) return entry;
  if (unknown_in(step, match.value_field)) {
    // Only a result that is still to come can be taken to fit.
    const bool is_to_come = !has_ended && match.value_field >= model_.events[step.event].param_count;
    entry.term = is_to_come ? hull(type.range, {0, 0}) : Interval::everything();
  } else if (!part_at(step.fields[match.value_field].value, match.value_path).is_none()) {
    entry.term = range_of(match.value_field, match.value_path);
  }
  return entry;
}

/// A step that ends late goes before those that were issued after it.
void LiveHistory::file(const std::string& series, Entry entry) {
  std::vector<Entry> rewritten;
  Summary summary;
  series_.go_back(series, [&](const std::string& /*key*/, const Entry& other) {
    other.position > entry.position ? rewritten.push_back(other) : void(summary = other.summary);
    return other.position > entry.position;
  });
  rewritten.push_back(entry);
  for (auto next = rewritten.rbegin(); next != rewritten.rend(); ++next) {
    summary = {summary.count + 1, summary.sums + hull(next->term, {0, 0}), std::max(summary.until, next->until),
               hull(summary.compared, next->compared)};
    next->summary = summary;
    series_.set(series + number_key(next->position), *next);
  }
}

void LiveHistory::record(Position position, const LoggedStep& step, Position until, Unknown doubt) {
  steps_.set(number_key(position), step);
  for (const auto& [match, number] : cones_.matches_of[step.event]) {
    std::string series = plain_series(number);
    bool may_pass = true;
    for (const Test& test : match->tests) {
      if (unknown_in(step, test.field)) continue;
      const Value& value = step.fields[test.field].value;
      if (has_fixed_operand(test)) may_pass = may_pass && interpret::passes(test, value, test.operand.constant());
      if (names_series(test)) series += value_key(part_at(value, test.path));
    }
    if (!may_pass) continue;
    Entry entry = entry_for(*match, position, step, true);
    entry.until = until;
    if (doubt) entry.doubt = doubt;
    file(entry.doubt || entry.term.lo != entry.term.hi ? vague_series(number) : series, entry);
  }
  if (!doubt) doubt = happened(step).unknown;
  for (const bool with_rejections : {false, true}) {
    if (!with_rejections && model_.events[step.event].is_rejection()) continue;
    Latest last = last_steps_.find(number_key(with_rejections)).value_or(Latest{});
    if (position > last.sure) last = {position, position, doubt, last.until};
    last.until = std::max(last.until, until);
    if (last.until >= last.sure && !last.unknown) last.unknown = {Unknown::Cause::overlap, step.event};
    last_steps_.set(number_key(with_rejections), last);
  }
}

void LiveHistory::note_time(std::int64_t time, Position last_of_message) {
  positions_.set(number_key(time), last_of_message);
}

Latest LiveHistory::outside(Int window) const {
  const auto last_up_to = [&](Int time) {
    const auto row = time < 0 ? std::nullopt : positions_.last("", number_key(time.small() + 1));
    return row ? row->second : -1;
  };
  return {last_up_to(times.lo - window), last_up_to(times.hi - window), {Unknown::Cause::time}};
}

Int LiveHistory::number_of_id(int id_type, std::string_view text) {
  const std::string key = number_key(id_type).append(text);
  if (const std::optional<std::int64_t> known = id_numbers_.find(key)) return *known;
  const std::int64_t number = id_total(id_type).small();
  id_numbers_.set(key, number);
  id_texts_.set(number_key(id_type) + number_key(number), std::string(text));
  return number;
}

Int LiveHistory::id_total(int id_type) const {
  const std::string prefix = number_key(id_type);
  const auto row = id_texts_.last(prefix, end_of(prefix));
  return row ? boost::endian::load_big_s64(reinterpret_cast<const unsigned char*>(&row->first[prefix.size()])) + 1 : 0;
}

std::optional<std::string> LiveHistory::id_text(int id_type, Int id) const {
  return id_texts_.find(number_key(id_type) + number_key(id.small()));
}

LoggedStep LiveHistory::step_at(Position position) const {
  const auto found = std::ranges::find(pending, position, &Pending::position);
  return found != pending.end() ? found->step : steps_.find(number_key(position)).value();
}

LiveHistory::Search LiveHistory::search_for(const Sought& sought) const {
  const int number = cones_.match_numbers.at(sought.match);
  Search search{sought, plain_series(number), vague_series(number), first_unknown(sought.operands)};
  for (int index = 0; index < std::ssize(sought.operands); ++index) {
    const Test& test = sought.match->tests[index];
    if (names_series(test)) search.plain += value_key(sought.operands[index].value);
    if (search.searched < 0 && is_searched(test)) search.searched = index;
  }
  return search;
}

LiveHistory::Summary LiveHistory::summary_up_to(const std::string& series, Position position) const {
  const auto row = series_.last(series, series + number_key(position + 1));
  return row ? row->second.summary : Summary{};
}

bool LiveHistory::may_be_ahead(Position position, Position until) const {
  return viewpoint && position != viewpoint && std::max(position, until) >= viewpoint;
}

/// Goes back through a series from a position, until `visit` says to stop or nothing earlier can pass.
void LiveHistory::scan(const Search& search, const std::string& series, Position from,
                       const std::function<bool(const Entry&, bool passes)>& visit) const {
  const bool has_tests = search.searched >= 0 || series == search.vague;
  for (auto row = series_.last(series, series + number_key(from + 1)); row && !search.rules_out(row->second.summary);
       row = series_.last(series, row->first)) {
    Entry& entry = row->second;
    if (!entry.doubt && may_be_ahead(entry.position, entry.until)) entry.doubt = overlap_of(*search.sought.match);
    if (!visit(entry, !has_tests || search.may_pass(steps_.find(number_key(entry.position)).value()))) break;
  }
}

void LiveHistory::add_pending(const Search& search, std::vector<Entry>& found) const {
  const Match& match = *search.sought.match;
  for (const Pending& each : pending) {
    if (each.step.event != match.event || !search.may_pass(each.step)) continue;
    Entry& entry = found.emplace_back(entry_for(match, each.position, each.step, false));
    entry.until = each.may_come_last ? never_ends : attempt.position - attempt.position % positions_per_message - 1;
    entry.doubt = {viewpoint ? Unknown::Cause::overlap : Unknown::Cause::in_flight, match.event};
  }
}

Latest LiveHistory::latest(const std::vector<Sought>& pattern) {
  std::vector<Entry> found;
  Latest latest;
  for (const Sought& sought : pattern) {
    const Search search = search_for(sought);
    add_pending(search, found);
    if (search.operand) {
      // Any step of the match may be meant.
      const std::string all = number_key(cones_.match_numbers.at(sought.match));
      const Latest last = last_steps_.find(number_key(true)).value_or(Latest{});
      if (series_.last(all, end_of(all))) found.push_back({last.sure, std::max(last.sure, last.until), search.operand});
      continue;
    }
    for (const std::string* series : {&search.plain, &search.vague}) {
      Position newest = -1;
      scan(search, *series, never_ends, [&](const Entry& entry, bool passes) {
        if (passes) {
          if (!may_be_ahead(entry.position, entry.until)) newest = std::max(newest, entry.position);
          found.push_back(entry);
          if (entry.until >= 0) latest.unknown = overlap_of(*sought.match);
        }
        return entry.summary.until >= newest;
      });
    }
  }
  for (const Entry& entry : found) {
    if (!entry.doubt) latest.sure = std::max(latest.sure, entry.position);
    latest.possible = std::max(latest.possible, entry.position);
    latest.until = std::max(latest.until, entry.until);
  }
  for (const Entry& entry : found) {
    latest.is_contested |= entry.position < latest.possible && entry.until >= latest.possible;
    if (entry.doubt && std::max(entry.position, entry.until) >= latest.sure &&
        latest.unknown.cause != Unknown::Cause::in_flight)
      latest.unknown = entry.doubt;
  }
  return latest;
}

Partial LiveHistory::total(const Expr& query, const std::vector<Sought>& pattern, const Latest& ending,
                           const Latest& too_old) {
  const Latest since = later_of(ending, too_old);
  const Position surely_after = std::max(since.possible, std::min(ending.until, never_ends));
  const bool counts = query.op == Expr::Op::count;
  Interval total{0, 0};
  Unknown unknown;
  const auto add = [&](Interval part, Unknown why) {
    total = total + part;
    if (part.lo != part.hi && unknown.cause != Unknown::Cause::in_flight) unknown = why;
  };
  const Unknown of_boundary = ending.until > since.possible ? ending.unknown : since.unknown;
  std::map<Position, std::pair<Interval, Unknown>> parts;  // A step that several alternatives match counts once.
  for (const Sought& sought : pattern) {
    const Match& match = *sought.match;
    const Search search = search_for(sought);
    if (search.operand) return Partial(search.operand, query.type.range);
    std::vector<Entry> found;
    add_pending(search, found);
    const auto may_count = [&](Position position, Position until) {
      return position > too_old.sure && (position > ending.sure || until >= ending.sure);
    };
    const auto collect = [&](const Entry& entry, bool passes) {
      if (passes) found.push_back(entry);
      return may_count(entry.position, entry.summary.until);
    };
    scan(search, search.vague, never_ends, collect);
    const auto is_of_event = [&](const Sought& other) { return other.match->event == match.event; };
    const bool is_summed_up = search.searched < 0 && std::ranges::count_if(pattern, is_of_event) == 1;
    scan(search, search.plain, is_summed_up ? since.sure : never_ends, collect);
    if (is_summed_up) {
      const auto part_after = [&](Position position, const Summary& later) {
        const Summary earlier = summary_up_to(search.plain, position);
        const Interval part = counts ? Interval{0, later.count - earlier.count}
                                     : Interval{later.sums.lo - earlier.sums.lo, later.sums.hi - earlier.sums.hi};
        return std::pair(part, earlier);
      };
      const auto last = series_.last(search.plain, end_of(search.plain));
      const Summary all = last ? last->second.summary : Summary{};
      const bool is_settled = !last || !viewpoint || (last->second.position <= viewpoint && all.until < viewpoint);
      const auto [sure, before] = part_after(is_settled ? surely_after : never_ends, all);
      add({sure.lo + sure.hi, sure.lo + sure.hi}, {});
      add(part_after(since.sure, before).first, is_settled ? of_boundary : overlap_of(match));
    }
    for (const Entry& entry : found) {
      if (!may_count(entry.position, entry.until)) continue;
      const bool is_sure = !entry.doubt && entry.position > surely_after;
      const Interval part =
          (counts ? Interval{1, 1} : entry.term) * Interval{is_sure ? 1 : 0, entry.may_repeat ? Int::infinity() : 1};
      const Unknown why = entry.doubt   ? entry.doubt
                          : is_sure     ? Unknown{Unknown::Cause::missing, match.event, match.value_field}
                          : of_boundary ? of_boundary
                                        : overlap_of(match);
      const auto [known, is_new] = parts.try_emplace(entry.position, part, why);
      if (!is_new) known->second.first = is_sure ? part : meet(known->second.first, part);
    }
  }
  for (const auto& [position, part] : parts) add(part.first, part.second);
  ORCHECK_ASSERT(unknown || total.lo == total.hi);
  return Partial(unknown, total);
}

Latest LiveHistory::last_step(bool with_rejections) const {
  Latest last = last_steps_.find(number_key(with_rejections)).value_or(Latest{});
  for (const Pending& each : pending) {
    if (with_rejections || !model_.events[each.step.event].is_rejection())
      last.unknown = {Unknown::Cause::in_flight, each.step.event};
  }
  return last;
}

Truth LiveHistory::after_attempt(const std::function<Truth()>& ask) {
  return storage_.tentatively([&] {
    record(attempt.position, attempt.step);
    return ask();
  });
}

}  // namespace orcheck::monitor::guard
