#include "model/strings/classes.hpp"

#include <algorithm>

namespace orcheck::inline model {
namespace {

constexpr std::size_t most_states_for_all = 4000;
constexpr std::size_t most_classes_for_all = 256;

}  // namespace

StringClasses::StringClasses(const StringUses& uses)
    : patterns_(uses.patterns.begin(), uses.patterns.end()), product_(std::make_shared<const Product>(patterns_)) {
  for (const std::string& literal : uses.literals) add_single(literal);
  const Product::Found all = product_->classes(members_needed(), most_states_for_all);
  is_complete_ = all.is_complete && all.members.size() <= most_classes_for_all;
  if (is_complete_) {
    for (const auto& [fits, members] : all.members) add(fits, members);
    sort();
    return;
  }
  std::vector<std::optional<std::string>> samples(patterns_.size());
  for (int pattern = 0; pattern < std::ssize(patterns_); ++pattern) {
    for (const bool holds : {false, true}) {
      const Product::Found found = product_->meeting({{pattern, holds}}, 1);
      if (found.members.empty() && found.is_complete) ruled_out_.insert({{pattern, holds}});
      if (found.members.empty()) continue;
      add_single(found.members.begin()->second.front());
      if (holds) samples[pattern] = found.members.begin()->second.front();
    }
  }
  relate_pairs(samples);
  learn(product_->class_of(""));
  sort();
}

int StringClasses::number_of(const TextPattern& pattern) const {
  return static_cast<int>(std::ranges::lower_bound(patterns_, pattern) - patterns_.begin());
}

void StringClasses::add_single(const std::string& text) {
  if (singles_.insert(text).second) known_.push_back({product_->class_of(text), {text}});
}

void StringClasses::add(const Fits& fits, std::vector<std::string> members) {
  std::erase_if(members, [this](const std::string& member) { return singles_.contains(member); });
  if (members.size() < many_strings) {
    for (const std::string& member : members) add_single(member);
  } else {
    known_.push_back({fits, {members.begin(), members.begin() + many_strings}});
  }
}

bool StringClasses::is_impossible(const Fits& fits) const {
  const Product::Found found = product_->meeting(fits, 1);
  return found.is_complete && found.members.empty();
}

/// Which patterns exclude or imply each other would otherwise be learnt one search at a time.
void StringClasses::relate_pairs(const std::vector<std::optional<std::string>>& samples) {
  for (int one = 0; one < std::ssize(samples); ++one) {
    for (int other = 0; other < std::ssize(samples); ++other) {
      const std::optional<std::string>& own = samples[one];
      const std::optional<std::string>& others = samples[other];
      if (one == other || !own || !others) continue;
      const auto fits_both = [&](const std::string& text) {
        return product_->fits(text, one) && product_->fits(text, other);
      };
      const bool may_imply = product_->fits(*own, other);
      if (!may_imply && (other < one || fits_both(*own + " " + *others) || fits_both(*others + " " + *own))) continue;
      if (const Fits pair{{one, true}, {other, !may_imply}}; is_impossible(pair)) ruled_out_.insert(pair);
    }
  }
}

bool StringClasses::learn(const Fits& fits) {
  const auto covers = [&](const Fits& part) {
    return std::ranges::all_of(part, [&](Fit fit) { return fits[fit.pattern] == fit; });
  };
  if (std::ranges::any_of(ruled_out_, covers) || !asked_.insert(fits).second) return false;
  if (is_impossible(fits)) {
    // The fewer patterns the reason names, the more classes it rules out.
    Fits reason = fits;
    std::erase_if(reason, [](Fit fit) { return !fit.holds; });
    if (!is_impossible(reason)) reason = fits;
    for (const Fit& fit : Fits(reason)) {
      Fits fewer = reason;
      std::erase(fewer, fit);
      if (is_impossible(fewer)) reason = std::move(fewer);
    }
    return ruled_out_.insert(reason).second;
  }
  const Product::Found found = product_->meeting(fits, members_needed());
  if (found.members.empty()) return false;
  add(fits, found.members.begin()->second);
  if (found.is_complete) ruled_out_.insert(fits);
  sort();
  return true;
}

void StringClasses::sort() {
  std::ranges::stable_sort(known_, {}, [](const StringClass& each) {
    const std::string& first = each.members.front();
    return std::pair(first.size(), std::ranges::count_if(first, [](char byte) { return byte < ' ' || byte > '~'; }));
  });
}

}  // namespace orcheck::inline model
