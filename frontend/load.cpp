#include "frontend/load.hpp"

#include <fmt/core.h>
#include "frontend/instance.hpp"
#include "model/sizes.hpp"

#include <map>

#include "frontend/check/resolver.hpp"
#include "frontend/source_file.hpp"
#include "frontend/syntax/parser.hpp"
#include "model/strings/strings.hpp"

namespace orcheck::frontend {
namespace {

/// Puts the value after each `with` in the place of its constant's own.
void apply_settings(std::vector<Node> settings, std::vector<Node>& declarations, Diagnostics& diagnostics) {
  std::map<std::string_view, Node*> constants;
  std::vector<std::string_view> names;
  for (Node& declaration : declarations) {
    if (declaration.kind == Syntax::constant) constants.emplace(names.emplace_back(declaration[0].text), &declaration);
  }
  std::set<std::string_view> set;
  for (Node& setting : settings) {
    const Node& name = setting[0];
    const auto constant = constants.find(name.text);
    if (constant == constants.end() || constant->second->location.file == name.location.file) {
      diagnostics.report(
          name.location, fmt::format("no imported file has a constant named '{}'", name.text),
          constant == constants.end() ? did_you_mean(name.text, names) : "change it where it is declared");
    } else if (!set.insert(name.text).second) {
      diagnostics.report(name.location, fmt::format("'{}' is already set by a 'with'", name.text),
                         "a constant has one value in a model");
    } else {
      constant->second->children[1] = std::move(setting.children[1]);
    }
  }
}

/// The declarations of a file, with those of each imported file in the place of its first `import`.
std::vector<Node> with_imports(const std::shared_ptr<const SourceFile>& root, const Sources& sources,
                               std::vector<std::string>& imported, Diagnostics& diagnostics) {
  std::vector<Node> declarations;
  std::vector<Node> settings;
  std::vector<Node> waiting;  // The next one is last.
  std::set<std::string> read{sources.identity(root->path)};
  const auto add_file = [&](const std::shared_ptr<const SourceFile>& file) {
    SyntaxTree tree = parse(file);
    diagnostics.report(tree.mistakes);
    if (!tree.mistakes.empty()) return;
    std::vector<Node>& nodes = tree.declarations;
    waiting.insert(waiting.end(), std::move_iterator(nodes.rbegin()), std::move_iterator(nodes.rend()));
  };

  for (add_file(root); !waiting.empty();) {
    Node next = std::move(waiting.back());
    waiting.pop_back();
    if (next.kind != Syntax::import) {
      declarations.push_back(std::move(next));
      continue;
    }
    std::ranges::copy(next.from(1), std::back_inserter(settings));
    const std::string path = sources.path_named_at(next[0].location);
    if (read.insert(sources.identity(path)).second) {
      imported.push_back(path);
      attempt([&] { add_file(sources.read(path, next[0].location, diagnostics)); });
    }
  }
  if (diagnostics.empty()) apply_settings(std::move(settings), declarations, diagnostics);
  return declarations;
}

/// Each phase runs only if those before it found nothing, since their mistakes would make it report false ones.
Model load(const std::shared_ptr<const SourceFile>& root, const LoadOptions& options) {
  Diagnostics diagnostics;
  std::vector<std::string> imported;
  const std::vector<Node> declarations =
      with_imports(root, Sources(options.revision, options.cache), imported, diagnostics);
  diagnostics.throw_if_any();

  Model model = Resolver(options, diagnostics).resolve(declarations);
  diagnostics.throw_if_any();
  model.path = root->path;
  model.files = std::move(imported);
  if (has_strings(model) && options.finds_strings) {
    StringClasses classes(model.string_uses);
    model = with_classes(std::move(model), std::move(classes));
  }
  if (!is_open(model) || options.keeps_open) return model;
  Sizes sizes = uniform_sizes(model, usual_size);
  if (options.sizes.contains(string_numbers)) sizes[string_numbers] = options.sizes.at(string_numbers);
  const Model instance = instance_of(model, sizes);
  return options.finds_strings ? instance : with_further_strings(instance, model.string_uses.literals);
}

}  // namespace

Model load_file(const std::string& path, const LoadOptions& options) {
  const Sources sources(options.revision, options.cache);
  return load(sources.read(sources.path_of(path)), options);
}

Model load_text(const std::string& path, const std::string& text, const LoadOptions& options) {
  return load(make_source(Sources(options.revision, options.cache).path_of(path), text), options);
}

Model Instances::load(LoadOptions options) {
  if (options.cache == nullptr) options.cache = &files_;
  return load_file(path_, options);
}

const std::shared_ptr<const Model>& Instances::at(const Sizes& sizes) {
  if (const auto known = loaded_.find(sizes); known != loaded_.end()) return known->second;
  LoadOptions options = options_;
  for (const auto& size : sizes) {
    if (options.sizes.insert(size).second) options.optional_defines.insert(size.first);
  }
  return loaded_.emplace(sizes, std::make_shared<const Model>(load(options))).first->second;
}

Model Instances::as_written() {
  LoadOptions options = options_;
  options.keeps_open = true;
  return load(options);
}

}  // namespace orcheck::frontend
