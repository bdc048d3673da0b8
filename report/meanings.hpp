#pragma once

#include <string>

namespace orcheck::report {

/// What an obligation, a set of `diff` or the code of a warning is about, in sentences.
struct Meaning {
  std::string summary;
  std::string advice;
};

/// Any other name is taken for that of a property.
Meaning meaning_of(const std::string& name);

}  // namespace orcheck::report
