#include "monitor/logs/log.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "monitor/logs/cursor.hpp"
#include "monitor/logs/messages.hpp"
#include "monitor/logs/suspects.hpp"
#include "monitor/logs/traces.hpp"

namespace orcheck::monitor::logs {
namespace {

constexpr std::array<std::string_view, 6> label_keys{"id",         "run_id",   "conversation_id",
                                                     "session_id", "trace_id", "task_id"};
constexpr const char* what_a_log_is =
    "a log holds the messages of an agent, at the top or under a key such as 'messages', or spans";

/// Damage was reported, and the list in which it lay does not go on.
struct BrokenOff {};

/// Finds the runs and messages in the layout of a file, and its way back to them after damage.
class Layout {
 public:
  Layout(const std::string& path, const LogVisitor& visitor) : visitor_(visitor), cursor_(path), runs_(visitor) {}

  std::string read() {
    if (const std::string_view tool = unpacker(cursor_.ahead()); !tool.empty()) {
      report({}, {fmt::format("this file is compressed with {}", tool),
                  fmt::format("pipe it through '{} -dc', and give - as the log", tool)});
      return runs_.formats();
    }
    const bool is_empty = cursor_.at_end();
    while (!cursor_.at_end()) {
      if (cursor_.ahead().starts_with("\xEF\xBB\xBF")) {
        cursor_.skip(3);  // Files that were joined each bring their byte-order mark.
      } else if (!has_faults_ || !(cursor_.take(',') || cursor_.take(']') || cursor_.take('}'))) {
        int indent = Cursor::any_indent;
        read_or_recover(indent, [&] { read_record(); });
      }
    }
    traces_.hand_over();
    if (!runs_.any_visited() && !has_faults_) {
      report({}, {is_empty ? "this log is empty" : "this file holds no run", what_a_log_is});
    }
    return runs_.formats();
  }

 private:
  /// What a message that stands outside any run's record has to do with the current run.
  enum class State {
    between,  ///< It begins another.
    closed,   ///< It begins another, unless it is the response to this one.
    open,     ///< It goes on with it.
    lost,     ///< It goes on with it, but further damage is that of another run.
  };

  void report(Place place, Cause cause) {
    has_faults_ = true;
    visitor_.on_fault({place.line, place.column, std::move(cause.message), std::move(cause.hint)});
  }

  void begin(State state, std::int64_t line) {
    runs_.begin(line);
    state_ = state;
    list_is_new_ = false;
  }

  /// Reads one record of a list, and says whether it was whole. If not, the cursor is at the next record, or at the end
  /// of the list. `indent` is that of the list's records so far.
  template <class Read>
  bool read_or_recover(int& indent, Read read) {
    const int depth = cursor_.depth();
    const bool is_junk = !is_opener(cursor_.peek());
    const bool by_indent = depth == 0 || cursor_.indent() != Cursor::mid_line;
    if (!is_junk && by_indent) indent = std::max(cursor_.indent(), 0);
    cursor_.release();
    const std::int64_t line = cursor_.place(cursor_.offset()).line;
    const std::int64_t run_before = runs_.number();
    const bool is_fenced = is_junk && is_fence(cursor_.ahead());
    const bool is_marker = is_junk && is_merge_marker(cursor_.ahead());
    std::string skipped;
    const auto recover = [&] {
      std::string* kept = has_spans_ ? &skipped : nullptr;
      return by_indent ? cursor_.recover_by_indent(indent, depth, kept) : cursor_.recover_by_brackets(depth, kept);
    };
    bool goes_on = false;
    try {
      read();
      return true;
    } catch (const Damage& damage) {
      const Place place = cursor_.place(damage.offset);
      goes_on = recover();
      // What went wrong only in the next record, or at the end of the file, is that this one stops short.
      const bool stops_short = !is_junk && damage.offset >= cursor_.offset() && cursor_.released() < cursor_.offset();
      stops_short ? report(cursor_.place(cursor_.released()), cut_off()) : report(place, damage.cause);
      if (is_fenced || (is_marker && state_ != State::open)) return false;
      if (has_spans_) {
        traces_.damage(skipped, !goes_on || damage.cause.message.find("cut off") != std::string::npos || stops_short,
                       line);
      } else {
        lose_record(runs_.number() != run_before, line);
      }
    } catch (const BrokenOff&) {
      goes_on = recover();
      if (runs_.number() != run_before && state_ == State::open) state_ = State::lost;
    }
    if (!goes_on && depth > 0) throw BrokenOff{};
    return false;
  }

  void lose_record(bool began_run, std::int64_t line) {
    if (!began_run && state_ != State::open) begin(State::lost, line);
    list_is_new_ = false;
    if (state_ == State::open || state_ == State::lost) runs_.damage();
    if (began_run && state_ == State::open) state_ = State::lost;
  }

  /// A list whose records are read one by one, so that damage to one spares the others.
  template <class Read>
  void read_list(Read read) {
    cursor_.open();
    if (cursor_.close(']')) return;
    for (int indent = Cursor::any_indent;;) {
      const bool whole = read_or_recover(indent, read);
      if (whole) cursor_.release();
      if (cursor_.close(']')) return;
      if (!whole) continue;
      if (!cursor_.take(',')) {
        const Damage damage = cursor_.unexpected(Wanted::comma_or_bracket);
        if (cursor_.at_end() || (is_opener(cursor_.peek()) && cursor_.indent() == 0)) throw Damage(damage);
        if (is_opener(cursor_.peek())) report(cursor_.place(damage.offset), damage.cause);
      } else if (cursor_.release(); cursor_.at_end() || starts_next_line_of_messages()) {
        throw Damage{cursor_.offset(), cut_off()};
      }
    }
  }

  bool starts_next_line_of_messages() { return list_is_run_ && cursor_.peek() == '[' && cursor_.indent() == 0; }

  void read_record() {
    if (cursor_.peek() == '{') return read_object();
    if (cursor_.peek() == '[') return read_array();
    const std::size_t start = cursor_.offset();
    cursor_.value();
    throw Damage{start, {"this is neither a run nor a message", what_a_log_is}};
  }

  /// Of runs, or of the messages of one run, or a batch of JSON-RPC within a run.
  void read_array() {
    const std::int64_t line = cursor_.place(cursor_.offset()).line;
    const bool is_nested = cursor_.depth() > 0;
    bool is_empty = true;
    list_is_new_ = true;
    list_is_run_ = list_has_request_ = false;
    read_list([&] {
      is_empty = false;
      read_record();
    });
    if (is_empty) begin(State::between, line);
    if (is_empty && is_nested) runs_.confirm();
    if (std::exchange(list_is_run_, false)) state_ = State::closed;
    list_is_new_ = false;
  }

  /// Calls `read` with each key. It takes the value, or says that it has not.
  template <class Read>
  void read_members(Read read) {
    if (cursor_.peek() != '{') throw Damage{cursor_.offset(), {"expected an object", what_a_log_is}};
    cursor_.open();
    if (cursor_.close('}')) return;
    do {
      if (!read(cursor_.key())) cursor_.value();
    } while (cursor_.next('}'));
  }

  /// Its long lists are streamed. If it has none, it is parsed as a whole.
  void read_object() {
    const std::size_t start = cursor_.offset();
    const Place place = cursor_.place(start);
    bool is_run = false;
    bool holds_runs = false;
    std::string label;
    std::ptrdiff_t label_rank = label_keys.size();
    std::string response;  // It comes after the messages, wherever it is written.
    std::vector<std::string> suspects;
    std::vector<std::string> with_calls;
    bool is_sample = false;
    bool may_repeat_calls = false;
    read_members([&](const std::string& key) {
      const char first = cursor_.peek();
      if (first == '[' && (key == "messages" || key == "traj") && !is_run) {
        is_run = true;
        read_messages(place.line);
      } else if (first == '[' && (key == "simulations" || key == "samples")) {
        holds_runs = may_repeat_calls = true;
        read_list([&] { read_record(); });
      } else if (first == '[' && key == "resourceSpans") {
        holds_runs = has_spans_ = true;
        read_spans();
      } else if (first == '[' && key == "observations" && !is_run) {
        holds_runs = has_spans_ = true;
        read_list([&] {
          may_repeat_calls = true;
          read_parsed([&](Json observation, std::int64_t line) { traces_.add(read_observation(observation), line); });
        });
      } else if (first == '[' && (key == "resourceMetrics" || key == "resourceLogs")) {
        holds_runs = true;
        if (mentions(cursor_.value(), {"tool", "user_prompt", "user.message"}) && key == "resourceLogs")
          runs_.unread(place.line, "the events in", key);
      } else if (first == '[' && may_hold_steps(key)) {
        if (cursor_.value().find_first_of("{\"") != std::string_view::npos) suspects.push_back(key);
      } else if (is_opener(first) && (key == "choices" || key == "response")) {
        response = fmt::format("{{\"{}\":{}}}", key, cursor_.value());
      } else if (const auto rank = std::ranges::find(label_keys, key) - label_keys.begin(); rank < label_rank) {
        label_rank = rank;
        label = cursor_.value();
      } else {
        is_sample = is_sample || key == "epoch";
        if (!(is_opener(first) || first == '"') || !may_hold_calls_beside_run(key)) return false;
        if (holds_call(parser_.parse_padded(cursor_.value()))) with_calls.push_back(key);
      }
      return true;
    });
    // The events of a sample of Inspect repeat its messages.
    if (is_sample) std::erase(suspects, "events");
    if (!is_sample && !may_repeat_calls) suspects.insert(suspects.end(), with_calls.begin(), with_calls.end());
    for (const std::string& key : is_run || holds_runs ? suspects : std::vector<std::string>())
      runs_.unread(place.line, "the member", key);
    try {
      if (is_run) {
        if (!response.empty()) messages_.read({parser_.parse(response), Shape::exchange}, place.line);
        runs_.confirm();
      } else if (holds_runs || !read_whole(record_of(parser_.parse_padded(cursor_.since(start))), place)) {
        return;
      }
      std::string room;
      if (!label.empty()) runs_.label(parser_.parse(label).text(room));
      state_ = State::closed;
    } catch (const Malformed& malformed) {
      report(place, malformed.cause);
      lose_record(is_run || std::exchange(in_exchange_, false), place.line);
    }
  }

  /// Says whether the record is a run.
  bool read_whole(const Record& record, Place place) {
    const Shape shape = record.shape;
    if (shape == Shape::aside || shape == Shape::unread) {
      messages_.read(record, place.line);
      return false;
    }
    const bool continues = (state_ == State::open || state_ == State::lost) && (!list_is_new_ || shape == Shape::rpc);
    if (shape == Shape::unknown) {
      report(place, {"this is neither a run nor a message", what_a_log_is});
      state_ == State::open&& continues ? runs_.damage() : begin(State::lost, place.line);
      return false;
    }
    if ((shape == Shape::response && state_ == State::closed && !list_is_new_) ||
        (shape == Shape::exchange && messages_.continues_run(record.json, place.line))) {
      in_exchange_ = true;
    } else if (in_exchange_ = shape == Shape::exchange; in_exchange_ || !continues) {
      begin(State::open, place.line);
    }
    state_ = State::open;
    list_is_new_ = false;
    // A batch holds requests or responses. What holds both is a whole session.
    list_has_request_ = cursor_.depth() > 0 && (list_has_request_ || record.json["method"]);
    const bool may_be_batch = shape == Shape::rpc && !list_is_run_ && (!list_has_request_ || record.json["method"]);
    list_is_run_ = cursor_.depth() > 0 && !in_exchange_ && !may_be_batch;
    messages_.read(record, place.line);
    if (std::exchange(in_exchange_, false)) state_ = State::closed;
    return shape == Shape::exchange;
  }

  void read_messages(std::int64_t line) {
    begin(State::open, line);
    list_is_run_ = false;
    cursor_.release();
    cursor_.open();
    if (cursor_.close(']')) return;
    do {
      read_parsed([&](Json message, std::int64_t message_line) {
        const Record record = record_of(message);
        if (record.shape == Shape::exchange) throw Malformed{{"a run stands where a message should"}};
        messages_.read(record, message_line);
      });
      cursor_.release();
    } while (cursor_.next(']'));
  }

  /// `resourceSpans`, `scopeSpans` and `spans` lie in each other.
  void read_spans() {
    read_list([&] {
      read_members([&](const std::string& key) {
        if (cursor_.peek() != '[') return false;
        if (key == "scopeSpans" || key == "instrumentationLibrarySpans") {
          read_spans();
        } else if (key == "spans") {
          read_list([&] { read_parsed([&](Json span, std::int64_t line) { traces_.add(read_span(span), line); }); });
        } else {
          runs_.unread(cursor_.place(cursor_.offset()).line, "the member", key);
          return false;
        }
        return true;
      });
    });
  }

  template <class Read>
  void read_parsed(Read read) {
    cursor_.peek();
    const std::size_t start = cursor_.offset();
    const std::int64_t line = cursor_.place(start).line;
    try {
      read(parser_.parse_padded(cursor_.value()), line);
    } catch (const Malformed& malformed) {
      throw Damage{start, malformed.cause};
    }
  }

  const LogVisitor& visitor_;
  Cursor cursor_;
  JsonParser parser_;
  Runs runs_;
  Messages messages_{runs_};
  Traces traces_{runs_};
  State state_ = State::between;
  bool list_is_new_ = false;  ///< Nothing of the innermost array was read yet.
  bool list_is_run_ = false;  ///< The innermost array holds the messages of the current run.
  bool list_has_request_ = false;
  bool in_exchange_ = false;  ///< The record being read ends its run.
  bool has_spans_ = false;
  bool has_faults_ = false;
};

}  // namespace
}  // namespace orcheck::monitor::logs

std::string orcheck::monitor::logs::read_log(const std::string& path, const LogVisitor& visitor) {
  return Layout(path, visitor).read();
}
