#include "frontend/load.hpp"

#include <filesystem>
#include <set>

#include "frontend/parser.hpp"
#include "frontend/resolver.hpp"
#include "frontend/source_file.hpp"
#include "frontend/unsupported.hpp"

namespace orcheck {
namespace frontend {
namespace {

namespace fs = std::filesystem;

fs::path identity(const fs::path& path) {
  std::error_code problem;
  const fs::path canonical = fs::weakly_canonical(fs::absolute(path, problem), problem);
  return problem ? path : canonical;
}

/// Relative to the importing file, and without `..` unless a link makes that another file.
fs::path imported_path(const Node& import) {
  const std::string_view quoted = import[0].text;
  const fs::path path = fs::path(import.location.file->path).parent_path() / quoted.substr(1, quoted.size() - 2);
  return identity(path.lexically_normal()) == identity(path) ? path.lexically_normal() : path;
}

/// The declarations of a file, with those of each imported file in the place of its first `import`.
std::vector<Node> with_imports(const std::shared_ptr<const SourceFile>& root, Diagnostics& diagnostics) {
  std::vector<Node> declarations;
  std::vector<Node> waiting;  // The next one is last.
  std::set<fs::path> read{identity(root->path)};
  const auto add_file = [&](const std::shared_ptr<const SourceFile>& file) {
    std::vector<Node> nodes = parse(file, diagnostics);
    waiting.insert(waiting.end(), std::move_iterator(nodes.rbegin()), std::move_iterator(nodes.rend()));
  };

  for (add_file(root); !waiting.empty();) {
    Node next = std::move(waiting.back());
    waiting.pop_back();
    if (next.kind != Syntax::import) {
      declarations.push_back(std::move(next));
      continue;
    }
    const fs::path path = imported_path(next);
    if (!read.insert(identity(path)).second) continue;
    std::shared_ptr<const SourceFile> file;
    try {
      file = read_source(path.string(), next[0].location);
    } catch (const InputError& error) {
      for (const Diagnostic& found : error.diagnostics) diagnostics.report(found.location, found.message, found.hint);
    }
    if (file) add_file(file);
  }
  return declarations;
}

/// Each phase runs only if those before it found nothing, since their mistakes would make it report false ones.
Model load(const std::shared_ptr<const SourceFile>& root, const LoadOptions& options) {
  Diagnostics diagnostics;
  const std::vector<Node> declarations = with_imports(root, diagnostics);
  diagnostics.throw_if_any();

  for (const Node& declaration : declarations) report_unsupported(declaration, diagnostics);
  diagnostics.throw_if_any();

  Model model = Resolver(options, diagnostics).resolve(declarations);
  diagnostics.throw_if_any();
  model.path = root->path;
  return model;
}

}  // namespace
}  // namespace frontend

Model load_file(const std::string& path, const LoadOptions& options) {
  return frontend::load(frontend::read_source(path), options);
}

Model load_text(const std::string& path, const std::string& text, const LoadOptions& options) {
  return frontend::load(frontend::make_source(path, text), options);
}

}  // namespace orcheck
