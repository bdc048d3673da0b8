#include "tools/cli/generated_folder.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <sstream>

#include "frontend/source_file.hpp"
#include "tools/cli/output.hpp"

namespace orcheck::tools::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* manifest = "orcheck.manifest";
constexpr const char* heading =
    "# The files that 'orcheck scenarios' wrote, and may replace or remove. Commit it with them.";

/// A checkout that turns line breaks into CRLF has edited nothing.
std::string hash_of(std::string text) {
  std::erase(text, '\r');
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~0ULL, ~0ULL, true, true> crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:016x}", crc.checksum());
}

}  // namespace

GeneratedFolder::GeneratedFolder(fs::path folder, std::string author)
    : folder_(std::move(folder)), author_(std::move(author)) {
  std::error_code ignored;
  if (folder_.empty() || (fs::exists(folder_, ignored) && !fs::is_directory(folder_, ignored)))
    throw InputError({}, fmt::format("cannot write to '{}': it is not a folder", folder_.string()));
  if (!exists(manifest)) return;
  const auto source = frontend::Sources().read((folder_ / manifest).string());
  std::istringstream lines(source->text);
  std::size_t at = 0;
  for (std::string line; std::getline(lines, line); at += line.size() + 1) {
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
