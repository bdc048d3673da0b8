#include "frontend/unsupported.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace orcheck::frontend {
namespace {

struct Construct {
  Syntax kind;
  std::string_view word;
  friend bool operator==(const Construct&, const Construct&) = default;
};

constexpr Construct unsupported[] = {
    {Syntax::item, "item"},
    {Syntax::context, "context"},
    {Syntax::base, "universal"},
    {Syntax::base, "source"},
    {Syntax::base, "effective"},
    {Syntax::clause, "ignored"},
    {Syntax::clause, "says"},
    {Syntax::reason, "reliance_failure"},
    {Syntax::application, "universal"},
    {Syntax::application, "source"},
    {Syntax::application, "effective"},
    {Syntax::application, "diagnosed"},
    {Syntax::cat, "cat"},
    {Syntax::relation, "relation"},
};

}  // namespace

void report_unsupported(const Node& node, Diagnostics& diagnostics) {
  if (std::ranges::count(unsupported, Construct{node.kind, node.text}) == 0) {
    for (const Node& child : node.children) report_unsupported(child, diagnostics);
    return;
  }
  const Location word{node.location.file, node.location.begin, node.location.begin + node.text.size()};
  diagnostics.report(word, fmt::format("'{}' is not supported yet", node.text));
}

}  // namespace orcheck::frontend
