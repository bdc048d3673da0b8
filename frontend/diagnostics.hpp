#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/source.hpp"
#include "support/words.hpp"

namespace orcheck::frontend {

/// Thrown to give up on a construct whose mistake is already reported, so that nothing follows from it.
struct Abandoned {};

/// Whether `work` ran to its end.
template <class Work>
bool attempt(const Work& work) {
  try {
    work();
    return true;
  } catch (const Abandoned&) {
    return false;
  }
}

/// The mistakes found so far.
class Diagnostics {
 public:
  /// Only the first report about a place is kept: a declaration that lists several events is checked for each.
  void report(const Location& place, std::string message, std::string hint = "");
  void report(const std::vector<Diagnostic>& mistakes);
  /// Reports, and throws `Abandoned`.
  [[noreturn]] void fail(const Location& place, std::string message, std::string hint = "");
  /// Throws `InputError`, in the order of the text, if anything was reported.
  void throw_if_any() const;
  bool empty() const { return found_.empty(); }

 private:
  std::vector<Diagnostic> found_;
};

/// `did you mean 'X'?` for the candidate that is closest to `word`, or nothing if none is close.
std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& candidates);

/// `'a', 'b' or 'c'`.
std::string one_of(const std::vector<std::string_view>& words);

/// The text of a place in quotes, shortened if it is long.
std::string quote(const Location& place);

/// From the start of one place to the end of another.
inline Location spanning(const Location& first, const Location& last) { return {first.file, first.begin, last.end}; }

}  // namespace orcheck::frontend
