#include "tools/cli/generated_folder.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <sstream>

#include "frontend/source_file.hpp"
#include "report/printable.hpp"
#include "tools/cli/output.hpp"

namespace orcheck::tools::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* manifest = "orcheck.manifest";
constexpr std::string_view model_word = "model ";
constexpr const char* heading =
    "# The files that 'orcheck scenarios' wrote, and may replace or remove. Commit it with them.";

/// A checkout that turns line breaks into CRLF has edited nothing.
std::string hash_of(std::string text) {
  std::erase(text, '\r');
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~0ULL, ~0ULL, true, true> crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:016x}", crc.checksum());
}

/// The file at that path from the folder, or else from the nearest folder above it. Empty if there is none.
fs::path nearest_file(fs::path folder, const fs::path& path) {
  for (std::error_code ignored;; folder = folder.parent_path()) {
    if (fs::path file = (folder / path).lexically_normal(); fs::is_regular_file(file, ignored)) return file;
    if (!folder.has_relative_path()) return {};
  }
}

}  // namespace

GeneratedFolder::GeneratedFolder(fs::path folder) : folder_(std::move(folder)) {
  std::error_code ignored;
  if (folder_.empty() || (fs::exists(folder_, ignored) && !fs::is_directory(folder_, ignored)))
    throw InputError({}, fmt::format("cannot write to '{}': it is not a folder", folder_.string()));
  if (!exists(manifest)) return;
  const auto source = frontend::Sources().read((folder_ / manifest).string());
  std::istringstream lines(source->text);
  std::size_t at = 0;
  for (std::string line; std::getline(lines, line); at += line.size() + 1) {
    if (at > 0 && line.starts_with(model_word)) {
      const fs::path path = line.substr(model_word.size());
      models_[path.filename()] = path;
      continue;
    }
    Entry entry;
    std::istringstream words(line);
    std::getline(words >> entry.hash >> entry.file >> std::ws, entry.author);
    const bool is_entry =
        entry.hash.size() == 16 && !entry.author.empty() && fs::path(entry.file).filename() == entry.file;
    if (at == 0 ? line != heading : !is_entry && !line.empty()) {
      throw InputError({source, at, at + line.size()}, "this is not a line of a manifest that orcheck wrote",
                       "repair it, or choose another folder");
    }
    if (is_entry) entries_.insert(std::move(entry));
  }
}

GeneratedFolder::GeneratedFolder(fs::path folder, const fs::path& model, const std::string& format)
    : GeneratedFolder(std::move(folder)) {
  const std::string name = report::printable_line(model.filename().string());
  author_ = fmt::format("{} ({})", name, format);
  std::error_code ignored;
  if (!fs::is_regular_file(model, ignored)) return;
  // A model that is no longer where it was has been moved. A folder without its scenarios is free.
  const bool is_in_use =
      std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.author.starts_with(name + " ("); });
  const fs::path home = fs::weakly_canonical(fs::absolute(folder_));
  const fs::path earlier = nearest_file(home, models_.try_emplace(name, name).first->second);
  if (is_in_use && !earlier.empty() && !fs::equivalent(earlier, model, ignored)) {
    throw InputError({},
                     fmt::format("{} holds the scenarios of another model named '{}': {}", folder_.string(), name,
                                 fs::proximate(earlier).string()),
                     "nothing was written; choose another folder");
  }
  const std::string exact =
      (fs::relative(fs::absolute(model).parent_path(), home) / model.filename()).lexically_normal();
  std::string brief = exact;
  while (brief.starts_with("../")) brief.erase(0, brief.find('/') + 1);
  models_[name] = report::printable_line(fs::equivalent(nearest_file(home, brief), model, ignored) ? brief : exact);
}

std::vector<std::string> GeneratedFolder::missing_below(const fs::path& path) {
  std::vector<std::string> missing;
  std::error_code problem;
  for (fs::recursive_directory_iterator found(path, problem), end; !problem && found != end; found.increment(problem)) {
    if (found->path().filename().string().starts_with('.')) found.disable_recursion_pending();
    if (found->path().filename() != manifest) continue;
    const GeneratedFolder folder(found->path().parent_path());
    for (const Entry& entry : folder.entries_) {
      if (entry.file.ends_with(".json") && !folder.exists(entry.file))
        missing.push_back(
            fmt::format("{} is gone, though its manifest lists it", (folder.folder_ / entry.file).string()));
    }
  }
  std::ranges::sort(missing);
  missing.erase(std::unique(missing.begin(), missing.end()), missing.end());
  return missing;
}

bool GeneratedFolder::exists(const std::string& file) const {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(folder_ / file, ignored));
}

std::string GeneratedFolder::hash_on_disk(const std::string& file) const {
  std::error_code ignored;
  if (!fs::is_regular_file(fs::symlink_status(folder_ / file, ignored))) return "";
  return hash_of(frontend::Sources().bytes((folder_ / file).string()));
}

void GeneratedFolder::refuse_clashes(const std::map<std::string, std::string>& files) const {
  std::vector<Diagnostic> clashes;
  for (const auto& [file, text] : files) {
    if (!exists(file) || is_ours(file) || hash_on_disk(file) == hash_of(text)) continue;
    const auto entry = std::ranges::find(entries_, file, &Entry::file);
    const std::string why = entry == entries_.end()    ? "the manifest does not list it"
                            : entry->author == author_ ? "it has been edited"
                                                       : "it was written for " + entry->author;
    clashes.push_back({{}, fmt::format("will not overwrite {}: {}", (folder_ / file).string(), why)});
  }
  if (clashes.empty()) return;
  clashes.back().hint = "nothing was written; rename or remove what is in the way, or choose another folder";
  throw InputError(std::move(clashes));
}

void GeneratedFolder::write(const std::string& file, const std::string& text) const {
  if (hash_on_disk(file) == hash_of(text)) return;
  Output output((folder_ / file).string(), {});
  output.write(text);
  output.finish();
}

void GeneratedFolder::write_manifest() const {
  std::string text = std::string(heading) + "\n";
  for (const Entry& entry : entries_) text += fmt::format("{} {} {}\n", entry.hash, entry.file, entry.author);
  for (const auto& [name, path] : models_) text += path == name ? "" : fmt::format("{}{}\n", model_word, path);
  write(manifest, text);
}

GeneratedFolder::Leftovers GeneratedFolder::update(const std::map<std::string, std::string>& files, bool prune) {
  refuse_clashes(files);
  std::error_code problem;
  fs::create_directories(folder_, problem);
  if (problem) throw InputError({}, fmt::format("cannot make {}: {}", folder_.string(), problem.message()));

  // The manifest lists old and new for a while, so that a run that is cut off leaves no file without an author.
  for (const auto& [file, text] : files) {
    if (!exists(file) || is_ours(file)) entries_.insert({author_, file, hash_of(text)});
  }
  write_manifest();
  for (const auto& [file, text] : files) write(file, text);

  Leftovers leftovers;
  std::erase_if(entries_, [&](const Entry& entry) {
    if (entry.author != author_) return false;
    const bool unedited = hash_on_disk(entry.file) == entry.hash;
    if (files.contains(entry.file)) return !unedited;
    if (!prune) return false;
    if (unedited && !fs::remove(folder_ / entry.file, problem))
      throw InputError({}, fmt::format("cannot remove {}: {}", (folder_ / entry.file).string(), problem.message()));
    leftovers.removed += unedited ? 1 : 0;
    if (exists(entry.file) && !is_ours(entry.file)) leftovers.edited.push_back(entry.file);
    return true;
  });
  write_manifest();
  return leftovers;
}

}  // namespace orcheck::tools::cli
