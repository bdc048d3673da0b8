#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

// From the names in a log to names that the language allows.

namespace orcheck::tools::init {

/// `PaymentMethod`.
std::string capitalised(const std::vector<std::string>& words);

bool is_reserved(std::string_view word);
/// The symbol that the string equals in an audit, or nothing if no name does.
std::string symbol_for(std::string_view text);
/// The name itself if it is one, or else with `_` for what a name cannot hold.
std::string legal_name(std::string_view name);
/// Whether it can stand between quotes, which have no escapes.
bool fits_in_string(std::string_view text);

/// The names that are in use.
class Namespace {
 public:
  Namespace();

  void add(const std::string& name) { taken_.insert(name); }
  bool is_free(const std::string& name) const { return !is_reserved(name) && !taken_.contains(name); }
  /// Takes `wanted`, or else that with the suffix, or else with a number too.
  std::string take(const std::string& wanted, const std::string& suffix);

 private:
  std::set<std::string> taken_;
};

}  // namespace orcheck::tools::init
