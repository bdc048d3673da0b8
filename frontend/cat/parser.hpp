#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "frontend/diagnostics.hpp"

namespace orcheck::frontend {

/// The kinds of node in a `cat` file, each with its children.
enum class CatSyntax {
  name,
  string,
  sign,     ///< An operator or a keyword.
  literal,  ///< `0`, `_` or `{}`.

  tuple,  ///< What is between parentheses. One member stands for itself.
  identity,
  application,  ///< The function, then each argument in turn.
  postfix,      ///< Operand, then signs. `^-1` has the text `^`.
  complement,
  product,
  intersection,  ///< Two or more operands, like the next three.
  difference,
  sequence,
  alternatives,
  let_in,  ///< bindings, expression.

  params,     ///< Names, or the literal `_`.
  binding,    ///< name, [params], expression.
  bindings,   ///< [sign `rec`], then each binding. On its own it is a statement.
  label,      ///< The name after `as`.
  check,      ///< [sign `flag`], [sign `~`], sign of the test, expression, [label].
  include,    ///< string.
  procedure,  ///< name, params, statements.
  statements,
  call,     ///< name, argument, [label].
  show,     ///< Names.
  show_as,  ///< Expression, label.
  unshow,   ///< Names.
};

struct CatTree {
  CatSyntax kind = CatSyntax::name;
  std::string_view text;  ///< Of its first token.
  Location location;
  std::vector<CatTree> children;

  const CatTree& operator[](std::size_t index) const { return children[index]; }
  const CatTree& last() const { return children.back(); }
};

/// The words with which a statement can start.
const std::vector<std::string_view>& cat_statement_words();

/// Gives the `statements` of the file. The first mistake is reported, and throws `Abandoned`.
CatTree parse_cat(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics);

}  // namespace orcheck::frontend
