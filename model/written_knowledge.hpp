#pragma once

#include <array>
#include <memory>
#include <vector>

#include "model/expression.hpp"

// The knowledge layer as it is written, with names resolved.

namespace orcheck::inline model {

struct WrittenLiteral {
  Ref ref;
  bool negated = false;
  Location location;
};

/// A line of an item or a base. Its frame has the item's parameters, and then the variables of `loops`.
struct WrittenLine {
  enum class Kind { means, asserts, supports, derives, fact, rule };

  Kind kind = Kind::fact;
  Location location;
  std::vector<Local> loops;
  std::shared_ptr<const Expr> guard;
  std::vector<WrittenLiteral> literals;  ///< In the order written.
};

struct WrittenClaim {
  bool mentioned = false;  ///< By the knowledge layer. Otherwise it is plain.
  bool ignored = false;
  Location holds_line;
  Location witnessed_line;
};

struct WrittenKnowledge {
  std::vector<WrittenClaim> claims;  ///< In the order of the model's, like the next.
  std::vector<std::vector<WrittenLine>> items;
  std::array<std::vector<WrittenLine>, 3> bases;
  Location context;
};

}  // namespace orcheck::inline model
