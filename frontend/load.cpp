#include "frontend/load.hpp"

#include <set>

#include "frontend/parser.hpp"
#include "frontend/resolver.hpp"
#include "frontend/source_file.hpp"

namespace orcheck {
namespace frontend {
namespace {

/// The declarations of a file, with those of each imported file in the place of its first `import`.
std::vector<Node> with_imports(const std::shared_ptr<const SourceFile>& root, Diagnostics& diagnostics) {
  std::vector<Node> declarations;
  std::vector<Node> waiting;  // The next one is last.
  std::set<std::string> read{file_identity(root->path)};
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
    const std::string path = path_named_at(next[0].location);
    if (read.insert(file_identity(path)).second) {
      attempt([&] { add_file(read_source(path, next[0].location, diagnostics)); });
    }
  }
  return declarations;
}

/// Each phase runs only if those before it found nothing, since their mistakes would make it report false ones.
Model load(const std::shared_ptr<const SourceFile>& root, const LoadOptions& options) {
  Diagnostics diagnostics;
  const std::vector<Node> declarations = with_imports(root, diagnostics);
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
