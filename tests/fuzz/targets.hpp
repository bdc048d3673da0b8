#pragma once

#include <string>

#include "support/source.hpp"

// Each target gives any bytes to some of our readers. Bad input is fine; whatever a target throws is a finding.

namespace orcheck::fuzz {

using Target = void (*)(const std::string& bytes);

void try_model(const std::string& bytes);
void try_cat(const std::string& bytes);
void try_log(const std::string& bytes);
void try_trace(const std::string& bytes);
void try_guard(const std::string& bytes);
void try_pattern(const std::string& bytes);

/// By the name of its folder in `found/`.
Target target_named(const std::string& name);

/// Throws unless the error can be shown: it says something, and its places lie within their files.
void require_printable(const InputError& error);

/// Whether the job took its input.
template <typename Job>
bool accepts(const Job& job) {
  try {
    job();
    return true;
  } catch (const InputError& error) {
    require_printable(error);
    return false;
  }
}

/// The path of a nameless temporary file, which holds these bytes until the next call.
std::string scratch_file(const std::string& bytes);

}  // namespace orcheck::fuzz
