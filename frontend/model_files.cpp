#include "frontend/model_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "frontend/cat/lexer.hpp"
#include "frontend/source_file.hpp"
#include "support/text_decoder.hpp"

namespace orcheck::frontend {
namespace {

namespace fs = std::filesystem;

std::vector<Import> includes_of_cat(const std::shared_ptr<const SourceFile>& file) {
  Diagnostics ignored;
  std::vector<Token> tokens;
  attempt([&] { tokens = tokenize_cat(file, ignored); });
  std::vector<Import> includes;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at - 1].text != "include" || tokens[at].kind != Token::Kind::string) continue;
    const std::size_t begin = tokens[at].text.data() - file->text.data();
    includes.push_back({{file, begin, begin + tokens[at].text.size()}, true});
  }
  return includes;
}

struct Imports {
  std::set<std::string> identities;  ///< Of what a file imports, directly or not.
  std::set<std::string> varied;  ///< Those of them that it imports `with` other constants, and so does not stand for.
};

Imports imported_by(const std::string& root, const Sources& sources) {
  Imports found;
  for (std::vector<std::pair<std::string, bool>> waiting{{root, false}}; !waiting.empty();) {
    const bool in_cat = waiting.back().second;
    const auto file = std::make_shared<SourceFile>(SourceFile{waiting.back().first, ""});
    waiting.pop_back();
    // A pipe can be read only once.
    if (std::error_code ignored; !fs::is_regular_file(file->path, ignored)) continue;
    try {
      file->text = decoded_text(sources.bytes(file->path));
    } catch (const InputError&) {
      continue;  // Loading the model reports it.
    }
    // Without a file name in quotes, there is no need to parse it.
    if (file->text.find('"') == std::string::npos) continue;
    for (const auto& [quoted, is_cat, is_variant] : in_cat ? includes_of_cat(file) : imports_of(parse(file))) {
      const std::string path = sources.path_named_at(quoted);
      if (is_variant) found.varied.insert(sources.identity(path));
      if (found.identities.insert(sources.identity(path)).second) waiting.emplace_back(path, is_cat);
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

std::vector<Import> imports_of(const SyntaxTree& tree) {
  std::vector<Import> imports;
  const auto add = [&](const Node& line) {
    const Node* name = line.find(Syntax::string);
    if (name == nullptr || name->text.size() < 2 || !name->text.ends_with('"')) return;
    imports.push_back({name->location, line.kind == Syntax::cat, line.find(Syntax::setting) != nullptr});
  };
  for (const Node& declaration : tree.declarations) {
    if (declaration.kind == Syntax::import) add(declaration);
    for (const Node* line : declaration.all(Syntax::cat)) add(*line);
  }
  return imports;
}

std::vector<std::string> files_below(const std::string& folder, std::vector<Diagnostic>& errors,
                                     std::vector<std::string>* left_out) {
  std::vector<std::string> files;
  std::set<fs::path> entered;
  try {
    // Links come last, so that a file is known by its own path where it has one below the folder.
    for (std::set<std::pair<bool, fs::path>> waiting{{false, folder}}; !waiting.empty();) {
      const auto [is_linked, here] = waiting.extract(waiting.begin()).value();
      if (!entered.insert(fs::canonical(here)).second) continue;
      for (const fs::directory_entry& entry : fs::directory_iterator(here)) {
        std::error_code ignored;
        const std::string path = folder == "." ? entry.path().lexically_normal() : entry.path();
        if (entry.is_directory(ignored)) {
          waiting.emplace(is_linked || entry.is_symlink(), entry.path());
        } else if (entry.path().extension() == ".orch" && !entry.is_other(ignored)) {
          files.push_back(path);
        } else if (left_out != nullptr && entry.path().extension() == ".orch") {
          left_out->push_back(path + " is left out: it is not a plain file");
        } else if (left_out != nullptr && !entry.exists(ignored)) {
          left_out->push_back(path + " is left out: it is a link to nothing");
        }
      }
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
    for (const std::string& file : named ? std::vector{path} : files_below(path, found.errors, &found.left_out)) {
      candidates.push_back({file, named, sources.identity(file), imported_by(file, sources)});
    }
  }

  const auto includes = [](const Candidate& whole, const Candidate& part) {
    // Through a link, the same file may import others.
    return std::ranges::includes(whole.imports.identities, part.imports.identities) &&
           (whole.identity == part.identity ||
            (!whole.imports.varied.contains(part.identity) && whole.imports.identities.contains(part.identity)));
  };
  for (const Candidate& each : candidates) {
    // Of files that import each other one must stay, or none of them would be checked.
    const auto stands_for_it = [&](const Candidate& other) {
      return includes(other, each) && (other.named || &other < &each || !includes(each, other));
    };
    const auto other = each.named ? candidates.end() : std::ranges::find_if(candidates, stands_for_it);
    if (other == candidates.end()) {
      found.models.push_back(each.path);
    } else if (other->identity != each.identity) {
      found.left_out.push_back(fmt::format("{} is not checked on its own: {} imports it", each.path, other->path));
    } else if (other->path != each.path) {
      found.left_out.push_back(fmt::format("{} is left out: it is the same file as {}", each.path, other->path));
    }
    found.inputs.push_back(each.path);
    std::ranges::copy(each.imports.identities, std::back_inserter(found.inputs));
  }
  std::ranges::sort(found.left_out);
  return found;
}

}  // namespace orcheck::frontend
