#pragma once

#include <stdexcept>
#include <string>

namespace orcheck::inline support {

/// orcheck has caught itself in a mistake. This is exit code 4, and never a verdict.
struct InternalFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

[[noreturn]] inline void fail_assertion(const char* condition, const char* function) {
  throw InternalFault(std::string("`") + condition + "` does not hold in " + function);
}

}  // namespace orcheck::inline support

/// States an invariant of orcheck's own. It is checked in every build, since a wrong verdict is worse than none.
#define ORCHECK_ASSERT(...) ((__VA_ARGS__) ? void() : ::orcheck::fail_assertion(#__VA_ARGS__, __func__))
