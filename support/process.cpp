#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <system_error>

namespace orcheck::inline support {

void Descriptor::close() {
  if (fd >= 0) ::close(fd);
  fd = -1;
}

void open_pipe(Descriptor& reader, Descriptor& writer) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  reader.fd = ends[0];
  writer.fd = ends[1];
}

pid_t spawn(std::vector<std::string> words, const std::array<int, 3>& streams, bool in_own_group) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, in_own_group ? POSIX_SPAWN_SETPGROUP : 0);
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
  return pid;
}

}  // namespace orcheck::inline support
