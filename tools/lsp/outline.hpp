#pragma once

#include <memory>
#include <vector>

#include "support/source.hpp"
#include "tools/lsp/tokens.hpp"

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

/// What a file declares, as far as can be told. Unlike the parser, this makes the best of half-typed text.
struct Outline {
  explicit Outline(std::shared_ptr<const SourceFile> source);

  std::shared_ptr<const SourceFile> file;
  Tokens tokens;
  std::vector<Entry> entries;  ///< A parent comes before its children.
  std::vector<Location> imports;
};

}  // namespace orcheck::tools::lsp
