#include "frontend/model_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>

#include "frontend/source_file.hpp"
#include "support/text_decoder.hpp"

namespace orcheck::frontend {
namespace {

namespace fs = std::filesystem;

bool is_word_part(unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; }

struct Import {
  Location string;
  bool is_variant = false;  ///< It has a `with`.
};

/// Each `import`, `cat` and `include`. Unlike the lexer this never gives up, since a file with mistakes still has its
/// parts.
std::vector<Import> imports_in(const std::shared_ptr<const SourceFile>& file) {
  const std::string_view text = file->text;
  std::vector<Import> imports;
  std::string_view previous;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    const std::string_view rest = text.substr(at);
    end = at + 1;
    if (rest[0] == '#' || rest.starts_with("//")) {
      end = text.find_first_of("\r\n", at);
    } else if (rest.starts_with("/*")) {
      end = std::min(text.find("*/", at + 2), text.size()) + 2;
    } else if (rest[0] == '"') {
      end = std::min(text.find_first_of("\"\r\n", end), text.size()) + 1;
      const bool is_import = (previous == "import" || previous == "cat" || previous == "include") && end <= text.size();
      if (is_import) imports.push_back({{file, at, end}});
      previous = is_import ? "import \"" : "";
    } else if (is_word_part(rest[0])) {
      while (end < text.size() && is_word_part(text[end])) ++end;
      if (previous == "import \"" && text.substr(at, end - at) == "with") imports.back().is_variant = true;
      previous = text.substr(at, end - at);
    }
  }
  return imports;
}

struct Imports {
  std::set<std::string> identities;  ///< Of what a file imports, directly or not.
  std::set<std::string> varied;  ///< Those of them that it imports `with` other constants, and so does not stand for.
};

Imports imported_by(const std::string& root, const Sources& sources) {
  Imports found;
  for (std::vector<std::string> waiting{root}; !waiting.empty();) {
    const auto file = std::make_shared<SourceFile>(SourceFile{waiting.back(), ""});
    waiting.pop_back();
    // A pipe can be read only once.
    if (std::error_code ignored; !fs::is_regular_file(file->path, ignored)) continue;
    try {
      file->text = decoded_text(sources.bytes(file->path));
    } catch (const InputError&) {
      continue;  // Loading the model reports it.
    }
    for (const auto& [quoted, is_variant] : imports_in(file)) {
      const std::string path = sources.path_named_at(quoted);
      if (is_variant) found.varied.insert(sources.identity(path));
      if (found.identities.insert(sources.identity(path)).second) waiting.push_back(path);
    }
  }
  return found;
}

struct Candidate {
  std::string path;
  bool named = false;
  std::string identity;
  Imports imports;
};

}  // namespace

std::vector<std::string> files_below(const std::string& folder, std::vector<Diagnostic>& errors) {
  std::vector<std::string> files;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      std::error_code ignored;
      if (entry.path().extension() != ".orch" || entry.is_directory(ignored) || entry.is_other(ignored)) continue;
      files.push_back(folder == "." ? entry.path().lexically_normal() : entry.path());
    }
  } catch (const fs::filesystem_error& error) {
    errors.push_back({{}, fmt::format("cannot read all of '{}': {}", folder, error.code().message())});
    return {};
  }
  if (files.empty()) {
    errors.push_back({{}, fmt::format("there is no model below '{}'", folder), "the name of a model ends in '.orch'"});
  }
  std::ranges::sort(files);
  return files;
}

ModelFiles find_models(const std::vector<std::string>& paths) {
  const Sources sources;
  ModelFiles found;
  std::vector<Candidate> candidates;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const bool named = !fs::is_directory(path, ignored);
    for (const std::string& file : named ? std::vector{path} : files_below(path, found.errors)) {
      candidates.push_back({file, named, sources.identity(file), imported_by(file, sources)});
    }
  }

  const auto includes = [](const Candidate& whole, const Candidate& part) {
    return whole.identity == part.identity ||
           (!whole.imports.varied.contains(part.identity) && whole.imports.identities.contains(part.identity));
  };
  for (const Candidate& each : candidates) {
    // Of files that import each other one must stay, or none of them would be checked.
    const auto stands_for_it = [&](const Candidate& other) {
      return includes(other, each) && (other.named || &other < &each || !includes(each, other));
    };
    if (each.named || std::ranges::none_of(candidates, stands_for_it)) found.models.push_back(each.path);
    found.inputs.push_back(each.path);
    std::ranges::copy(each.imports.identities, std::back_inserter(found.inputs));
  }
  return found;
}

}  // namespace orcheck::frontend
