#pragma once

#include <map>
#include <utility>

#include "model/value.hpp"
#include "support/serialise.hpp"

// What an evaluator keeps about one run, as ordered tables. They are in memory or in a file, of which a process then
// reads only the rows that a verdict needs.

namespace orcheck::monitor {

/// Rows of bytes, in the order of their keys.
class Rows {
 public:
  virtual ~Rows() = default;

  virtual std::optional<std::string> find(const std::string& key) = 0;
  /// Without a value, the row is erased.
  virtual void set(const std::string& key, const std::optional<std::string>& value) = 0;
  /// The last row whose key is from `lowest` on, and below `bound`.
  virtual std::optional<std::pair<std::string, std::string>> last(const std::string& lowest,
                                                                  const std::string& bound) = 0;
};

/// What the tables of a run share.
struct Storage {
  Rows* rows = nullptr;  ///< Null if they are in memory.
  bool keeps_journal = false;
  std::vector<std::function<void()>> journal;  ///< Each undoes one change.
  char tables = 0;

  void undo_to(std::size_t mark) {
    for (; journal.size() > mark; journal.pop_back()) journal.back()();
  }

  /// Gives what the job gives, and undoes its changes.
  template <class Job>
  auto tentatively(Job job) {
    const std::size_t mark = journal.size();
    auto outcome = job();
    undo_to(mark);
    return outcome;
  }
};

/// Keys of numbers that are not negative sort as the numbers do.
std::string number_key(std::int64_t number);
/// No such key is the start of another.
std::string value_key(const Value& value);
/// The size of the `value_key` at the start of the text.
std::size_t value_key_size(std::string_view text);
/// Sorts before every `value_key`, and is measured like one.
std::string blank_key();
/// Sorts after every key that goes on from this one with a number or a value.
inline std::string end_of(const std::string& prefix) { return prefix + '\xff'; }

template <class Row>
class Table {
 public:
  explicit Table(Storage& storage) : storage_(storage), tag_(++storage.tables) {}

  std::optional<Row> find(const std::string& key) const {
    if (storage_.rows != nullptr) {
      const std::optional<std::string> bytes = storage_.rows->find(tag_ + key);
      return bytes ? std::optional(deserialised<Row>(*bytes)) : std::nullopt;
    }
    const auto found = rows_.find(key);
    return found == rows_.end() ? std::nullopt : std::optional(found->second);
  }

  /// Without a row, it is erased.
  void set(const std::string& key, std::optional<Row> row) {
    if (storage_.keeps_journal)
      storage_.journal.emplace_back([this, key, old = find(key)]() mutable { put(key, std::move(old)); });
    put(key, std::move(row));
  }

  /// The last row whose key is from `lowest` on, and below `bound`.
  std::optional<std::pair<std::string, Row>> last(const std::string& lowest, const std::string& bound) const {
    if (storage_.rows != nullptr) {
      const auto found = storage_.rows->last(tag_ + lowest, tag_ + bound);
      if (!found) return std::nullopt;
      return std::pair(found->first.substr(1), deserialised<Row>(found->second));
    }
    auto found = rows_.lower_bound(bound);
    if (found == rows_.begin() || (--found)->first < lowest) return std::nullopt;
    return *found;
  }

  /// The rows below a prefix, from the last to the first, until `visit` says to stop. It may change them.
  template <class Visit>
  void go_back(const std::string& prefix, Visit visit) const {
    auto row = last(prefix, end_of(prefix));
    while (row && visit(row->first, row->second)) row = last(prefix, row->first);
  }

 private:
  void put(const std::string& key, std::optional<Row> row) {
    if (storage_.rows != nullptr)
      return storage_.rows->set(tag_ + key, row ? std::optional(serialised(*row)) : std::nullopt);
    row ? void(rows_.insert_or_assign(key, std::move(*row))) : void(rows_.erase(key));
  }

  Storage& storage_;
  char tag_;
  std::map<std::string, Row> rows_;
};

}  // namespace orcheck::monitor
