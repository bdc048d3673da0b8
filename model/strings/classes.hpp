#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/strings/product.hpp"

namespace orcheck::inline model {

/// What a model says about strings.
struct StringUses {
  std::set<std::string> literals;
  std::set<TextPattern> patterns;
  /// How many strings that no run has had it may take to pass a guard or an `any when`, or to see a map change.
  int fresh = 0;
  bool are_chosen = false;  ///< By an `any` statement.
};

/// Strings that a model can tell apart only by comparing them with each other.
struct StringClass {
  Fits fits;  ///< For every pattern.
  /// One, or the first `many_strings`. A literal is a class of its own, as is each of a few that fit the same patterns.
  std::vector<std::string> members;

  bool is_single() const { return members.size() == 1; }
};

constexpr int many_strings = 32;

/// The classes of a model's strings. There can be exponentially many, and then it has only those that were asked for.
class StringClasses {
 public:
  explicit StringClasses(const StringUses& uses);

  const std::vector<TextPattern>& patterns() const { return patterns_; }
  int number_of(const TextPattern& pattern) const;
  /// Those with short members come first.
  const std::vector<StringClass>& known() const { return known_; }
  /// Otherwise one more class, the *rest*, stands for every string that is in no known one.
  bool is_complete() const { return is_complete_; }
  /// What no string of the rest meets.
  const std::set<Fits>& ruled_out() const { return ruled_out_; }

  /// Finds strings that fit just these patterns, or a reason why the rest has none. Says whether that is news.
  bool learn(const Fits& fits);

 private:
  std::size_t members_needed() const { return many_strings + singles_.size(); }
  void add(const Fits& fits, std::vector<std::string> members);
  void add_single(const std::string& text);
  void relate_pairs(const std::vector<std::optional<std::string>>& samples);
  bool is_impossible(const Fits& fits) const;
  void sort();

  std::vector<TextPattern> patterns_;
  std::shared_ptr<const Product> product_;
  std::set<std::string> singles_;
  std::vector<StringClass> known_;
  std::set<Fits> ruled_out_;
  std::set<Fits> asked_;
  bool is_complete_ = true;
};

}  // namespace orcheck::inline model
