#include "tools/lsp/workspace.hpp"

#include <algorithm>
#include <filesystem>

#include "frontend/source_file.hpp"
#include "report/printable.hpp"
#include "tools/lsp/places.hpp"

namespace orcheck::tools::lsp {
namespace {

namespace fs = std::filesystem;

/// An editor may be started in a huge folder.
constexpr int most_entries_to_list = 20'000;
constexpr int near_folders = 3;

}  // namespace

std::string identity_of(const std::string& path) { return frontend::Sources().identity(path); }

void Workspace::put(const std::string& uri, std::string text) {
  const std::string path = path_from_uri(uri);
  buffers_[identity_of(path)] = {uri, path, std::move(text)};
  outlines_.erase(identity_of(path));
}

void Workspace::close(const std::string& uri) {
  buffers_.erase(identity_of(path_from_uri(uri)));
  refresh();
}

void Workspace::refresh() {
  outlines_.clear();
  listings_.clear();
}

const Buffer* Workspace::buffer(const std::string& path) const {
  const auto found = buffers_.find(identity_of(path));
  return found == buffers_.end() ? nullptr : &found->second;
}

std::string Workspace::uri_of(const std::string& path) const {
  const Buffer* open = buffer(path);
  return open != nullptr ? open->uri : report::uri_of(path);
}

std::string Workspace::read(const std::string& path) const {
  if (const Buffer* open = buffer(path)) return open->text;
  // Reading a pipe or a device might never end.
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
    throw InputError({}, fs::exists(path, ignored) ? "it is not a plain file" : "there is no such file");
  }
  return frontend::Sources().bytes(path);
}

Model Workspace::load(const std::string& path) const {
  const frontend::Revision unsaved{"", [this](const std::string& file) { return read(file); }};
  return frontend::load_file(path, {.keeps_open = true, .revision = &unsaved});
}

const Outline& Workspace::outline(const std::string& path) {
  const std::string identity = identity_of(path);
  if (const auto known = outlines_.find(identity); known != outlines_.end()) return known->second;
  std::shared_ptr<const SourceFile> file;
  try {
    file = frontend::make_source(path, read(path));
  } catch (const InputError& error) {
    file = error.diagnostics.front().location.file;  // Text that is not UTF-8 comes back mended.
  }
  if (!file) file = frontend::make_source(path, "");
  return outlines_.try_emplace(identity, file).first->second;
}

std::map<std::string, const Outline*> Workspace::parts_of(const std::string& path) {
  std::map<std::string, const Outline*> parts;
  for (std::vector<std::string> waiting{path}; !waiting.empty();) {
    const Outline& part = outline(waiting.back());
    waiting.pop_back();
    if (!parts.emplace(identity_of(part.file->path), &part).second) continue;
    for (const Location& quoted : part.imports) waiting.push_back(frontend::Sources().path_named_at(quoted));
  }
  return parts;
}

const std::vector<std::string>& Workspace::files_in(const std::string& folder, bool recursive) {
  const auto [listing, is_new] = listings_.try_emplace({folder, recursive});
  std::vector<std::string>& files = listing->second;
  if (!is_new) return files;
  std::error_code problem;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, problem);
  for (int seen = 0; !problem && entry != end(entry) && seen < most_entries_to_list; entry.increment(problem), ++seen) {
    if (!recursive || entry->path().filename().string().starts_with('.')) entry.disable_recursion_pending();
    if (entry->path().extension() == ".orch") files.push_back(entry->path());
  }
  std::ranges::sort(files);
  return files;
}

std::string Workspace::outermost_importer(std::string path, const std::vector<std::string>& candidates) {
  // Each round takes in more files, so files that import each other cannot keep it going.
  for (;;) {
    const auto own = parts_of(path);
    const std::string identity = identity_of(path);
    const auto importer = std::ranges::find_if(candidates, [&](const std::string& other) {
      return !outline(other).imports.empty() && !own.contains(identity_of(other)) && parts_of(other).contains(identity);
    });
    if (importer == candidates.end()) return path;
    path = *importer;
  }
}

std::string Workspace::model_of(const std::string& path) {
  std::vector<std::string> candidates;
  const auto add = [&](const std::vector<std::string>& files) {
    candidates.insert(candidates.end(), files.begin(), files.end());
  };
  for (const auto& [identity, open] : buffers_) candidates.push_back(open.path);
  fs::path folder = path;
  for (int level = 0; level < near_folders; ++level) add(files_in(folder = folder.parent_path(), false));
  std::string near = outermost_importer(path, candidates);
  try {
    load(near);
    return near;
  } catch (const InputError&) {
    // What it lacks may be in a model further away.
    for (const std::string& each : folders_) add(files_in(each, true));
    return outermost_importer(near, candidates);
  }
}

}  // namespace orcheck::tools::lsp
