#include <boost/locale/encoding_utf.hpp>

#include "interpret/comparison.hpp"
#include "model/strings/automaton.hpp"
#include "support/errors.hpp"
#include "tests/fuzz/targets.hpp"

namespace orcheck::fuzz {

/// The first line is a pattern, and the rest a string on which our automaton must agree with RE2.
void try_pattern(const std::string& bytes) {
  const std::string text = boost::locale::conv::utf_to_utf<char>(bytes);
  const std::string pattern = text.substr(0, text.find('\n'));
  const std::string subject = text.substr(std::min(pattern.size() + 1, text.size()));
  for (const bool is_glob : {false, true}) {
    if (!is_glob && !interpret::regex_error(pattern).empty()) continue;
    try {
      const bool fits = Automaton({pattern, is_glob}).accepts(subject);
      if (fits != interpret::compare_values(is_glob ? Compare::like : Compare::matches, string_value(subject),
                                            string_value(pattern), {.kind = Type::Kind::string}))
        throw InternalFault("the automaton disagrees with RE2");
    } catch (const BadPattern& bad) {
      if (bad.message.empty()) throw InternalFault("an error has no message");
    }
  }
}

}  // namespace orcheck::fuzz
