#include "tools/lsp/outline.hpp"

#include <algorithm>
#include <map>

#include "frontend/model_files.hpp"

namespace orcheck::tools::lsp {

namespace {

using frontend::Node;
using frontend::Syntax;

const std::map<Syntax, Kind> declared_kinds{{Syntax::constant, Kind::constant}, {Syntax::type, Kind::type},
                                            {Syntax::enumeration, Kind::type},  {Syntax::definition, Kind::definition},
                                            {Syntax::events, Kind::definition}, {Syntax::property, Kind::property},
                                            {Syntax::section, Kind::block},     {Syntax::ideal, Kind::block},
                                            {Syntax::log, Kind::block},         {Syntax::initially, Kind::block},
                                            {Syntax::context, Kind::block},     {Syntax::base, Kind::block},
                                            {Syntax::variable, Kind::variable}, {Syntax::step, Kind::step},
                                            {Syntax::event, Kind::event},       {Syntax::operation, Kind::event},
                                            {Syntax::call, Kind::handler},      {Syntax::handler, Kind::handler},
                                            {Syntax::check, Kind::handler},     {Syntax::policy, Kind::handler},
                                            {Syntax::claim, Kind::claim},       {Syntax::item, Kind::claim},
                                            {Syntax::authority, Kind::claim},   {Syntax::relation, Kind::claim},
                                            {Syntax::record, Kind::type}};

class OutlineBuilder {
 public:
  explicit OutlineBuilder(Outline& outline) : outline_(outline) {}

  void add_declaration(const Node& node, int parent) {
    if (!declared_kinds.contains(node.kind)) return;
    Kind kind = declared_kinds.at(node.kind);
    const Node* name = node.find(Syntax::name);
    if (node.kind == Syntax::section && name != nullptr) kind = Kind::component;
    const std::vector<const Node*> events = kind == Kind::handler ? events_of(node) : std::vector<const Node*>();
    if (!events.empty()) name = events.front();
    if (kind != Kind::block && name == nullptr) return;
    const Location keyword{outline_.file, node.location.begin, node.location.begin + node.text.size()};
    const int self = add(kind, kind == Kind::block ? keyword : name->location, node, parent);

    if (kind == Kind::handler) {
      Entry& handler = outline_.entries[self];
      handler.name = node.kind == Syntax::call ? "call" : node.text;
      handler.scope = scope(node, node);
      for (const Node* event : events) {
        handler.name += (handler.events.empty() ? " " : ", ") + std::string(event->text);
        handler.events.push_back(event->text);
      }
    }
    const Kind of_params = node.kind == Syntax::context ? Kind::context
                           : kind == Kind::event        ? Kind::field
                                                        : Kind::local;
    for (const Node& child : node.children) {
      if (node.kind == Syntax::section)
        add_declaration(child, self);
      else if (child.kind == Syntax::params)
        add_params(child, of_params, scope(node, node), self);
      else if (child.kind == Syntax::results && !child.children.empty())
        add_params(child[0], Kind::field, scope(child, node), self);
      else if (node.kind == Syntax::enumeration && &child != name && child.kind != Syntax::sign)
        add(Kind::symbol, child.location, child, self);
      else if (node.kind == Syntax::record && child.kind == Syntax::param && !child.children.empty())
        add(Kind::member, child.name().location, child, self);
      else
        add_locals(child, node, self);
    }
  }

 private:
  static std::vector<const Node*> events_of(const Node& handler) {
    if (const Node* names = handler.find(Syntax::names)) return names->all(Syntax::name);
    std::vector<const Node*> names;
    for (const Node* match : handler.all(Syntax::match)) {
      if (const Node* name = match->find(Syntax::name)) names.push_back(name);
    }
    return names;
  }

  void add_params(const Node& list, Kind kind, const Location& visible, int parent) {
    for (const Node* param : list.all(Syntax::param)) {
      if (param->children.empty()) continue;
      Entry& entry = outline_.entries[add(kind, param->name().location, *param, parent)];
      if (kind != Kind::context) entry.scope = visible;
      if (param->children.size() > 1) entry.events = {param->last().text};
    }
    for (const Node* element : list.all(Syntax::element)) {
      if (!element->children.empty())
        outline_.entries[add(kind, element->name().location, *element, parent)].scope = visible;
    }
  }

  void add_locals(const Node& node, const Node& around, int parent) {
    if (node.kind == Syntax::label) {
      add(Kind::label, {outline_.file, node.location.begin, node.location.begin + node.text.size()}, around, parent);
    } else if (node.kind == Syntax::params) {
      add_params(node, Kind::local, scope(around, around), parent);
    } else if ((node.kind == Syntax::let || node.kind == Syntax::loop) && !node.children.empty()) {
      // The loops of a `log` line reach to its end.
      const bool has_body = node[0].kind == Syntax::param || node[0].kind == Syntax::element;
      const Location name{outline_.file, node[0].location.begin, node[0].location.begin + node[0].text.size()};
      Entry& entry = outline_.entries[add(Kind::local, name, node, parent)];
      entry.scope = scope(node, has_body ? node : around);
      if (has_body) entry.whole.end = node[0].location.end;
    }
    for (const Node& child : node.children) add_locals(child, node, parent);
  }

  /// With the space after it, where the next word is about to be typed.
  Location scope(const Node& first, const Node& last) const {
    return {outline_.file, first.location.begin,
            outline_.offset_of(outline_.tokens[outline_.token_after(last.location.end)].text)};
  }

  int add(Kind kind, const Location& name, const Node& whole, int parent) {
    std::string doc;
    for (const std::string_view comment : outline_.tokens[outline_.token_after(whole.location.begin)].comments) {
      if (!comment.starts_with("///") || comment.starts_with("////")) continue;
      if (!doc.empty()) doc += '\n';
      doc += comment.substr(std::min(comment.find_first_not_of(" \t", 3), comment.size()));
    }
    outline_.entries.push_back({kind, std::string(name.text()), name, whole.location, {}, std::move(doc), parent});
    return static_cast<int>(outline_.entries.size()) - 1;
  }

  Outline& outline_;
};

}  // namespace

Outline::Outline(const std::shared_ptr<const SourceFile>& source) : SyntaxTree(frontend::parse(source)) {
  for (const Node& declaration : declarations) OutlineBuilder(*this).add_declaration(declaration, -1);
  for (const frontend::Import& line : imports_of(*this)) {
    if (!line.is_cat) imports.push_back(line.quoted);
  }
}

int Outline::token_after(std::size_t offset) const {
  const auto is_before = [&](const frontend::Token& token) {
    return offset_of(token.text) + token.text.size() <= offset;
  };
  return static_cast<int>(std::partition_point(tokens.begin(), tokens.end() - 1, is_before) - tokens.begin());
}

}  // namespace orcheck::tools::lsp
