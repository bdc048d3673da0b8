#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace orcheck::tools::cli {

/// A folder that holds generated files among others. A manifest there says who wrote each, and a hash of what, so that
/// only an author's own, unedited files are ever replaced or removed. A failure is an `InputError`.
class GeneratedFolder {
 public:
  /// Changes nothing yet. The author is the model, in one `format`.
  GeneratedFolder(std::filesystem::path folder, const std::filesystem::path& model, const std::string& format);

  /// A clause for each scenario that a manifest at or below the path lists, and that is gone.
  static std::vector<std::string> missing_below(const std::filesystem::path& path);

  struct Leftovers {
    int removed = 0;
    std::vector<std::string> edited;  ///< No longer wanted, but kept, and from now on the user's.
  };

  /// Throws if one of the files, by name, would replace another's.
  void refuse_clashes(const std::map<std::string, std::string>& files) const;
  /// Writes the files unless there is a clash. With `prune`, the author's other files go.
  Leftovers update(const std::map<std::string, std::string>& files, bool prune);

 private:
  struct Entry {
    std::string author;
    std::string file;
    std::string hash;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  explicit GeneratedFolder(std::filesystem::path folder);

  bool exists(const std::string& file) const;
  /// Empty unless it is a plain file.
  std::string hash_on_disk(const std::string& file) const;
  bool is_ours(const std::string& file) const { return entries_.contains({author_, file, hash_on_disk(file)}); }
  void write(const std::string& file, const std::string& text) const;
  void write_manifest() const;

  std::filesystem::path folder_;
  std::string author_;
  std::set<Entry> entries_;
  std::map<std::string, std::string> models_;  ///< By file name: the path from the folder, or from one above it.
};

}  // namespace orcheck::tools::cli
