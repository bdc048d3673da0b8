#include "support/failure.hpp"

#include <system_error>

namespace orcheck::inline support {

Failure failure_for(Cutoff cutoff) {
  const char* message = cutoff == Cutoff::memory      ? "memory ran out"
                        : cutoff == Cutoff::interrupt ? "interrupted while the model was read"
                                                      : "time ran out while the model was read";
  return {Failure::Kind::cut_short, {{.message = message}}};
}

std::optional<Failure> failure_of(const std::function<void()>& job) {
  try {
    job();
    return std::nullopt;
  } catch (const Failure& failure) {
    return failure;
  } catch (const InputError& error) {
    return Failure{Failure::Kind::bad_input, error.diagnostics};
  } catch (const std::exception& error) {
    if (is_lack_of_memory(error)) return failure_for(Cutoff::memory);
    return Failure{Failure::Kind::fault, {{.message = std::string("internal fault: ") + error.what()}}};
  }
}

bool is_lack_of_memory(const std::exception& error) {
  // A thread that gets no stack is reported as a system error.
  const auto* of_system = dynamic_cast<const std::system_error*>(&error);
  if (of_system == nullptr) return dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  return of_system->code() == std::errc::resource_unavailable_try_again ||
         of_system->code() == std::errc::not_enough_memory;
}

}  // namespace orcheck::inline support
