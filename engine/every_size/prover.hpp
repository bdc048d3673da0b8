#pragma once

#include <vector>

#include "engine/certify/first_order_certifier.hpp"
#include "engine/every_size/generaliser.hpp"
#include "engine/portfolio/search.hpp"

namespace orcheck::engine {

/// Proves questions about a first-order system, which then hold at every size. It is used on one thread.
class ParameterisedProver {
 public:
  /// The problem's targets are terms of `system`, which takes the place of its own.
  ParameterisedProver(System system, Problem problem, const SearchOptions& options);
  ParameterisedProver(const ParameterisedProver&) = delete;
  ParameterisedProver& operator=(const ParameterisedProver&) = delete;

  /// Tries for these questions, with the lemmas of the instance that has `size` ids of each sort. That instance gets
  /// half of the time. It is called outside a task.
  void attempt(int size, const std::set<int>& questions, Cancellation& cancellation);

  bool is_proved(int question) const { return open_parts(question).empty(); }
  std::vector<int> open_parts(int question) const;

  System& system() { return system_; }
  const std::vector<Property>& properties() const { return problem_.properties; }
  /// Whether the lemmas exclude its target.
  bool is_excluded(std::size_t property) const { return is_excluded_[property]; }
  const std::vector<Term>& lemmas() const { return certifier_.lemmas(); }
  Backend backend() const { return certifier_.backend(); }

  /// If it is set, it is shown the simplest path to each question that an instance reaches.
  std::function<void(const Grounding&, const Path&)> on_path;

 private:
  bool is_due(const Property& property, const std::set<int>& questions) const;
  void learn_from_instance(int size, const std::set<int>& questions, Cancellation& cancellation);
  bool certify(std::vector<Term> candidates, const std::set<int>& questions, std::int64_t work);

  System system_;
  Problem problem_;
  SearchOptions options_;
  Generaliser generaliser_{system_};
  FirstOrderCertifier certifier_;
  std::vector<bool> is_excluded_;  ///< By property.
  std::set<std::pair<int, int>> proved_parts_;
  std::pair<std::set<int>, std::int64_t> last_tried_;  ///< The questions, and the work for each.
  std::set<int> reached_;                              ///< The questions to which an instance has a path.
};

}  // namespace orcheck::engine
