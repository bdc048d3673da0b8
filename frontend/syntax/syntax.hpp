#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/source.hpp"

namespace orcheck::frontend {

/// The kinds of node, each with its children. Where forms share a kind, the node's `text` tells them apart.
enum class Syntax {
  name,
  number,
  string,
  literal,  ///< `true`, `false` or `none`.
  sign,     ///< An operator; `not in` has the text `not`.
  any,

  group,        ///< The expression in parentheses.
  binder,       ///< params, expression.
  conditional,  ///< Condition and value for each `if` and `else if`, then the last value.
  iff,          ///< Two or more operands, like the next three.
  implies,
  disjunction,
  conjunction,
  negation,
  comparison,  ///< Operands with a sign between each two, like the next two.
  sum,
  product,
  minus,
  prime,
  index,        ///< The map, then its keys.
  field,        ///< Expression, then names.
  application,  ///< name, then the arguments, [fallback]. A claim or authority is this or a name.
  named,        ///< An argument: name, expression.
  list,
  set,
  query,  ///< [names of the field], pattern, [since], [within], [fallback].
  within,
  since,
  fallback,
  pattern,  ///< Matches.
  match,    ///< name, then tests. It may start with `rejected`.
  test,     ///< name; or name, operand; or names, sign, operand.

  // A type is one of these, or a name.
  range,
  optional_type,
  set_type,
  list_type,
  map_type,
  id_type,

  names,
  params,
  param,    ///< name, type.
  element,  ///< name, the expression after `in`.
  results,  ///< params.
  guard,
  fair,   ///< Names.
  label,  ///< The name of a clause.
  site,   ///< The name of an operation, [the name or string of a clause].
  block,
  otherwise,  ///< The block after the `else` of a call.

  assignment,  ///< Place, sign, then an expression, or any and [guard].
  let,
  branch,  ///< Condition and block for each `if` and `else if`, then the last block if there is one.
  loop,    ///< param or element, then a block or the lines inside it.
  either,
  accept,
  reject,  ///< reason.
  reason,  ///< [subject], [pattern or name].

  import,   ///< string, then settings.
  setting,  ///< name, expression.
  constant,
  type,
  enumeration,  ///< name, symbols, with a sign between each two if they are ordered.
  record,       ///< name, then a param for each field.
  definition,
  events,
  initially,
  property,     ///< name, [params], one expression or two.
  expectation,  ///< names, sites, [guard].
  section,      ///< `world`, `service` and so on: [name], then the members.
  ideal,

  variable,  ///< name, type, expression or any.
  step,      ///< [fair], name, [params], [guard], block; an event is the same.
  event,
  operation,  ///< name, [params], [results], [guard], clauses, [block].
  call,       ///< [fair], matches, [guard], [block], [otherwise].
  handler,    ///< Matches, block.
  check,      ///< names, block.

  claim,  ///< name, [params], clauses; an authority and an item are the same.
  authority,
  item,
  policy,  ///< names, then clauses and loops.
  clause,  ///< Any line that its first word names, such as `requires`, `records`, `holds` or `fact`.
  context,
  base,
  cat,
  relation,

  log,  ///< Clauses: strings, loops (name, list), [guard], [match]. A path in it is an `index`.
};

struct Node {
  Syntax kind = Syntax::name;
  std::string_view text;  ///< Of its first token.
  std::string doc;
  Location location;
  std::vector<Node> children;
  bool is_broken = false;  ///< It has a mistake, and only the children that came before that.

  const Node& operator[](std::size_t index) const { return children[index]; }
  const Node& last() const { return children.back(); }
  std::span<const Node> from(std::size_t index) const { return std::span(children).subspan(index); }

  /// The first child of this kind, if any.
  const Node* find(Syntax wanted) const {
    for (const Node& child : children) {
      if (child.kind == wanted) return &child;
    }
    return nullptr;
  }

  std::vector<const Node*> all(Syntax wanted) const {
    std::vector<const Node*> found;
    for (const Node& child : children) {
      if (child.kind == wanted) found.push_back(&child);
    }
    return found;
  }

  /// Of a match.
  bool is_of_rejections() const { return location.begin != children.front().location.begin; }

  /// Of a declaration.
  const Node& name() const { return *find(Syntax::name); }
};

}  // namespace orcheck::frontend
