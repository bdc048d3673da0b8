#pragma once

#include <map>
#include <string>
#include <vector>

#include "frontend/load.hpp"
#include "tools/lsp/outline.hpp"

namespace orcheck::tools::lsp {

/// Equal for all paths of one file.
std::string identity_of(const std::string& path);

struct Buffer {
  std::string uri;
  std::string path;
  std::string text;
};

/// The files on the disk, with the editor's buffers in the place of those that are open.
class Workspace {
 public:
  void add_folder(const std::string& path) { folders_.push_back(path); }
  void put(const std::string& uri, std::string text);
  void close(const std::string& uri);
  /// Forgets what was read from the disk.
  void refresh();

  /// By identity.
  const std::map<std::string, Buffer>& buffers() const { return buffers_; }
  const Buffer* buffer(const std::string& path) const;
  /// As the editor spells it, if the file is open.
  std::string uri_of(const std::string& path) const;

  /// Throws `InputError`.
  Model load(const std::string& path) const;
  /// It is empty if the file cannot be read.
  const Outline& outline(const std::string& path);
  /// The file, and all that it imports, by identity.
  std::map<std::string, const Outline*> parts_of(const std::string& path);
  /// The model that the file is a part of, or else the file itself.
  std::string model_of(const std::string& path);

 private:
  std::string read(const std::string& path) const;
  std::string outermost_importer(std::string path, const std::vector<std::string>& candidates);
  const std::vector<std::string>& files_in(const std::string& folder, bool recursive);

  std::vector<std::string> folders_;
  std::map<std::string, Buffer> buffers_;
  std::map<std::string, Outline> outlines_;
  std::map<std::pair<std::string, bool>, std::vector<std::string>> listings_;
};

}  // namespace orcheck::tools::lsp
