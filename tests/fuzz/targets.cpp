#include "tests/fuzz/targets.hpp"

#include <cstdio>
#include <fstream>
#include <map>

#include "support/errors.hpp"

namespace orcheck::fuzz {

Target target_named(const std::string& name) {
  const std::map<std::string, Target> targets{{"models", try_model}, {"cat", try_cat},     {"logs", try_log},
                                              {"traces", try_trace}, {"guard", try_guard}, {"patterns", try_pattern}};
  const auto found = targets.find(name);
  if (found == targets.end()) throw std::invalid_argument("there is no fuzz target '" + name + "'");
  return found->second;
}

void require_printable(const InputError& error) {
  if (error.diagnostics.empty()) throw InternalFault("an error has no diagnostic");
  for (const Diagnostic& diagnostic : error.diagnostics) {
    const Location& place = diagnostic.location;
    if (diagnostic.message.empty()) throw InternalFault("an error has no message");
    if (place.file && (place.begin > place.end || place.begin > place.file->text.size()))
      throw InternalFault("this error lies outside its file: " + diagnostic.message);
  }
}

std::string scratch_file(const std::string& bytes) {
  static std::FILE* const file = std::tmpfile();
  if (file == nullptr) throw std::runtime_error("cannot make a temporary file");
  std::string path = "/dev/fd/" + std::to_string(fileno(file));
  if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush))
    throw std::runtime_error("cannot write a temporary file");
  return path;
}

}  // namespace orcheck::fuzz
