#pragma once

#include "monitor/guard/cone.hpp"
#include "monitor/table.hpp"

namespace orcheck::monitor::guard {

/// The steps of a message follow each other within these positions.
constexpr Position positions_per_message = Position{1} << 32U;

/// A step of a call in flight.
struct Pending {
  Position position = 0;
  LoggedStep step;
  std::string call_id;
  std::string asked_for;  ///< The authority, if the call may still be waiting for a person's yes.
  bool may_come_last = true;
};

/// The history of a run that is still going on. A step lies somewhere between the message that issued it and the one
/// that ended it, and an answer is known only if it is the same for every such order.
///
/// Each match of a query has a series of steps for each value of the fields that it compares for equality. An entry
/// sums up those before it, so most answers take a few rows however long the run is.
class LiveHistory final : public History {
 public:
  LiveHistory(const Model& model, const Cones& cones, Storage& storage);

  /// `until` is as in `Latest`. With a `doubt` it may not have happened.
  void record(Position position, const LoggedStep& step, Position until = -1, Unknown doubt = {});
  /// Times never go back.
  void note_time(std::int64_t time, Position last_of_message);
  Int number_of_id(int id_type, std::string_view text);

  LoggedStep step_at(Position position) const override;
  Latest latest(const std::vector<Sought>& pattern) override;
  Partial total(const Expr& query, const std::vector<Sought>& pattern, const Latest& ending,
                const Latest& too_old) override;
  Latest last_step(bool with_rejections) const override;
  Truth after_attempt(const std::function<Truth()>& ask) override;
  Partial now() const override { return Partial(Unknown{Unknown::Cause::time}, times); }
  Latest outside(Int window) const override;
  std::optional<std::string> id_text(int id_type, Int id) const override;
  Int id_total(int id_type) const override;

  /// What answers are about: the time, the steps that may yet happen, and the attempt that is judged.
  Interval times;
  std::vector<Pending> pending;
  Pending attempt;
  /// The step whose handlers ask. Those that overlap it may be still to come.
  std::optional<Position> viewpoint;

 private:
  /// Of an entry and all before it in its series.
  struct Summary {
    std::int64_t count = 0;
    Interval sums;  ///< Of the negative terms, and of the positive ones.
    Position until = -1;
    Interval compared{Int::infinity(), -Int::infinity()};  ///< The values in the first field that is searched.
  };
  struct Entry {
    Position position = 0;
    Position until = -1;
    Unknown doubt;
    bool may_repeat = false;
    Interval term;  ///< What it adds to a `sum`.
    Interval compared;
    Summary summary;
  };
  struct Search;

  Entry entry_for(const Match& match, Position position, const LoggedStep& step, bool has_ended) const;
  bool may_be_ahead(Position position, Position until) const;
  void file(const std::string& series, Entry entry);
  Search search_for(const Sought& sought) const;
  Summary summary_up_to(const std::string& series, Position position) const;
  void scan(const Search& search, const std::string& series, Position from,
            const std::function<bool(const Entry&, bool passes)>& visit) const;
  void add_pending(const Search& search, std::vector<Entry>& found) const;

  const Model& model_;
  const Cones& cones_;
  Storage& storage_;
  Table<LoggedStep> steps_;
  Table<Entry> series_;
  Table<Latest> last_steps_;
  Table<Position> positions_;  ///< By time.
  Table<std::int64_t> id_numbers_;
  Table<std::string> id_texts_;
};

}  // namespace orcheck::monitor::guard
