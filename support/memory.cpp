#include "support/memory.hpp"

#include <cerrno>
#include <new>
#include <system_error>

#include "support/errors.hpp"

namespace orcheck::inline support {

bool caught_lack_of_memory() {
  const bool allocation_failed = errno == ENOMEM;
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return true;
  } catch (const std::system_error& error) {
    return error.code() == std::errc::resource_unavailable_try_again || error.code() == std::errc::not_enough_memory;
  } catch (const InternalFault&) {
    return false;
  } catch (...) {
    return allocation_failed;
  }
}

std::atomic<int>& memory_shortages() {
  static std::atomic<int> count = 0;
  return count;
}

std::atomic<int>& lost_threads() {
  static std::atomic<int> count = 0;
  return count;
}

}  // namespace orcheck::inline support
