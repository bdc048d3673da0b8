#pragma once

#include <mutex>

#include "engine/portfolio/search.hpp"

namespace orcheck::engine {

/// What the workers of a search have found, part by part. Any thread may use it.
class Results {
 public:
  /// `on_all_settled` is called once every question has had its last word.
  Results(const std::vector<Problem>& problems, const std::vector<Request>& requests,
          std::function<void()> on_all_settled);

  std::vector<SearchResult> all() const;

  /// Whether a proof of the part would still be of use.
  bool wants_proof(const Property& property) const;
  /// Whether nobody has a path for the question, or a proof.
  bool is_open(int question) const;
  /// Whether the question is open, and the part is not ruled out.
  bool wants_path(const Property& property) const;
  /// Whether the part is open, and its question has not had its last word.
  bool is_unsettled(const Property& property) const;
  /// Whether an engine has shown that no path reaches it, even if that has not been re-checked.
  bool is_ruled_out(const Property& property) const;
  bool is_proved_in(const Property& property, int problem) const;
  int clear_depth(const Property& property) const;
  const std::vector<int>& problems_of(int question) const { return entries_[question].problems; }
  /// The shortest path that has been reported for the question.
  SearchResult best_path(int question) const;

  void note_clear(const Property& property, int depth);
  void note_ruled_out(const Property& property);
  void note_proof(const Property& property, Certified proof, Method method, Backend solver);
  void note_large_orbit(const Property& property);
  /// Says whether it is now time to look for the path that is reported. That is said once for a question.
  [[nodiscard]] bool note_path(const Property& property, const SearchResult& found, bool is_final);
  /// The search for that path waits until each cluster of the question has had its first round.
  void expect_first_round(int question);
  [[nodiscard]] bool end_first_round(int question);
  void post(int question, const SearchResult& found, bool is_final);

  /// Work that has begun and does not end by itself counts as cut short.
  void begin_work(std::span<const Property> properties) { count_work(properties, 1); }
  void end_work(std::span<const Property> properties) { count_work(properties, -1); }

 private:
  struct Part {
    Certified proof;
    int clear_depth = -1;
    bool is_reached = false;
    bool is_ruled_out = false;
  };
  struct Entry {
    SearchResult found;
    std::vector<Part> parts;
    std::vector<int> problems;
    std::vector<int> dependants;
    int unproved = 0;
    int first_rounds = 0;
    int work = 0;
    bool needs_simplest = true;
    bool met_large_orbit = false;
    bool is_being_traced = false;
    bool is_settled = false;
  };

  void count_work(std::span<const Property> properties, int change);
  bool start_tracing(Entry& entry);
  void settle(Entry& entry);

  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
  std::size_t settled_ = 0;
  std::function<void()> on_all_settled_;
};

}  // namespace orcheck::engine
