#pragma once

#include <functional>
#include <map>
#include <string>

namespace orcheck::frontend {

/// Files as a version control system keeps them. Their locations read `name:path`.
struct Revision {
  std::string name;
  /// The bytes of a file. Throws `InputError`, whose message is the cause alone, if there are none.
  std::function<std::string(const std::string& path)> read;
  /// Equal for all paths of one file. Without it, links lead where they do on the disk.
  std::function<std::string(const std::string& path)> identity = nullptr;
};

/// The bytes of files, by path.
using FileCache = std::map<std::string, std::string>;

}  // namespace orcheck::frontend
