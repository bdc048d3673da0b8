#pragma once

#include <sys/types.h>

#include <array>
#include <string>
#include <vector>

// Pipes and other programs. A failure is a `std::system_error`.

namespace orcheck::inline support {

/// A file descriptor that closes itself.
struct Descriptor {
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }
  void close();

  int fd = -1;
};

void open_pipe(Descriptor& reader, Descriptor& writer);

/// Starts a program, which is looked for on the path, with these as its standard input, output and error.
pid_t spawn(std::vector<std::string> words, const std::array<int, 3>& streams, bool in_own_group);

}  // namespace orcheck::inline support
