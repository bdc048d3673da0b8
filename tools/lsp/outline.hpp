#pragma once

#include <memory>
#include <vector>

#include "frontend/syntax/parser.hpp"
#include "support/source.hpp"

namespace orcheck::tools::lsp {

enum class Kind {
  block,    ///< Such as `world`, and the next is such as `on Ship`. Neither declares a name.
  handler,  ///< The fields of the events that it lists are in scope in it.
  component,
  constant,
  type,
  symbol,
  definition,
  variable,
  event,
  claim,  ///< Or an item, an authority or a relation.
  context,
  step,  ///< This and the next two have namespaces of their own.
  property,
  label,
  field,
  member,  ///< A field of a record.
  local,
};

struct Entry {
  Kind kind = Kind::block;
  std::string name;
  Location place;  ///< Of the name.
  Location whole;
  Location scope;  ///< Of a field, a local or a handler.
  std::string doc;
  int parent = -1;
  std::vector<std::string_view> events;  ///< Those that a handler lists, or the type of a local.
};

/// What a file declares, read off its syntax tree.
struct Outline : frontend::SyntaxTree {
  explicit Outline(const std::shared_ptr<const SourceFile>& source);

  std::size_t offset_of(std::string_view part) const { return part.data() - file->text.data(); }
  /// The index of the first token that ends after the offset, or of the last.
  int token_after(std::size_t offset) const;

  std::vector<Entry> entries;  ///< A parent comes before its children.
  std::vector<Location> imports;
};

}  // namespace orcheck::tools::lsp
