#include "frontend/format/layout.hpp"

#include <algorithm>
#include <optional>

#include "support/letters.hpp"

namespace orcheck::frontend {
namespace {

constexpr int level = 2;
constexpr int width_of_or = 3;

bool is_statement(Syntax kind) { return Syntax::assignment <= kind && kind <= Syntax::reject; }

/// An item is a declaration, a member, a clause or a statement: what would have a line of its own.
bool is_item(const Node& node, const Node* parent) {
  if (parent == nullptr) return true;
  if (node.kind == Syntax::loop) return parent->kind != Syntax::clause;
  return is_statement(node.kind) || (node.kind >= Syntax::import && node.kind != Syntax::setting);
}

/// What the grammar makes of a token.
struct Role {
  std::size_t item = 0;              ///< The first token of the innermost item around it.
  std::optional<std::size_t> outer;  ///< If it starts an item: the first token of the item around that.
  bool starts_statement = false;
  bool starts_contract = false;
  bool is_sign = false;       ///< A minus with one operand.
  bool is_set_brace = false;  ///< As opposed to the brace of a block.
  bool stands_apart = false;  ///< A `(` or `[` that holds no arguments or keys of what is before it.
  bool starts_field = false;
  bool in_condition = false;  ///< After `when`, or between a statement's `if` and its block.
  bool heads_cases = false;   ///< Starts a disjunction whose first `or` starts a line.
};

class Layout {
 public:
  Layout(const SourceFile& file, const std::vector<Token>& tokens)
      : file_(file), tokens_(tokens), roles_(tokens.size()), line_indents_(tokens.size()) {}

  std::vector<Placement> run(const std::vector<Node>& declarations) {
    for (std::size_t at = 0; at < roles_.size(); ++at) roles_[at].item = at;
    for (const Node& declaration : declarations) assign_roles(declaration, nullptr);

    std::vector<Placement> placements(tokens_.size());
    for (std::size_t at = 0; at + 1 < tokens_.size(); ++at) {
      const int indent = indent_of(at);
      const bool hangs = roles_[at].heads_cases && at > 0 && is_among(text(at - 1), {"=", ":"});
      placements[at] = {at == 0 ? 0 : gap_before(at), indent + (hangs ? width_of_or : 0),
                        indent + (is_among(text(at), {")", "]", "}"}) ? level : 0)};
      line_indents_[at] = at == 0 || follows_break(at) ? indent : line_indents_[at - 1];
      if (opens_bracket(at)) open_brackets_.push_back(at);
      if (closes_bracket(at)) open_brackets_.pop_back();
    }
    return placements;
  }

 private:
  std::string_view text(std::size_t at) const { return tokens_[at].text; }
  bool opens_bracket(std::size_t at) const {
    return is_among(text(at), {"(", "["}) || (roles_[at].is_set_brace && text(at) == "{");
  }
  bool closes_bracket(std::size_t at) const {
    return is_among(text(at), {")", "]"}) || (roles_[at].is_set_brace && text(at) == "}");
  }
  bool ends_block(std::size_t at) const { return text(at) == "}" && !roles_[at].is_set_brace; }
  bool follows_break(std::size_t at) const { return tokens_[at].starts_line(); }

  /// The first token that starts at or after this offset.
  std::size_t token_at(std::size_t offset) const {
    const auto start = [](const Token& token) { return token.text.data(); };
    return std::ranges::lower_bound(tokens_, file_.text.data() + offset, {}, start) - tokens_.begin();
  }

  void assign_roles(const Node& node, const Node* parent) {
    const std::size_t first = token_at(node.location.begin);
    const std::size_t end = token_at(node.location.end);
    if (is_item(node, parent)) {
      if (parent != nullptr) roles_[first].outer = roles_[first].item;
      roles_[first].starts_contract = parent != nullptr && parent->kind == Syntax::operation;
      roles_[first].starts_statement = is_statement(node.kind);
      for (std::size_t at = first; at < end; ++at) roles_[at].item = first;
    } else if (node.kind == Syntax::guard || (parent->kind == Syntax::branch && node.kind != Syntax::block)) {
      for (std::size_t at = first + 1; at < end; ++at) roles_[at].in_condition = true;
    }
    roles_[first].starts_field |= parent != nullptr && parent->kind == Syntax::record && node.kind == Syntax::param;
    switch (node.kind) {
      case Syntax::minus: roles_[first].is_sign = true; break;
      case Syntax::set: roles_[first].is_set_brace = roles_[end - 1].is_set_brace = true; break;
      case Syntax::list:
      case Syntax::group: roles_[first].stands_apart = true; break;
      case Syntax::binder:
      case Syntax::context: roles_[first + 1].stands_apart = true; break;
      case Syntax::disjunction: roles_[first].heads_cases = follows_break(token_at(node[0].location.end)); break;
      default: break;
    }
    for (const Node& child : node.children) assign_roles(child, &node);
  }

  int indent_of(std::size_t at) const {
    const Role& role = roles_[at];
    if (role.item == at) return role.outer ? line_indents_[*role.outer] + level : 0;
    const int base = line_indents_[role.item];
    // A condition goes deeper than the block that follows it.
    const int continued = base + (role.in_condition ? 2 * level : level);
    if (!open_brackets_.empty()) {
      const int opened_at = line_indents_[open_brackets_.back()];
      return closes_bracket(at) ? opened_at : std::max(continued, opened_at + level);
    }
    const bool is_block_brace = is_among(text(at), {"{", "}"}) && !role.is_set_brace;
    return is_block_brace || ends_block(at - 1) ? base : continued;
  }

  int gap_before(std::size_t at) const {
    const std::string_view before = text(at - 1);
    const std::string_view here = text(at);
    if (is_among(here, {",", ";", ":", "'", "?", ".."}) || closes_bracket(at)) return 0;
    if (here == "[" && !roles_[at].stands_apart) return 0;
    if (roles_[at].starts_field && !is_among(before, {"{", ",", ";"})) return 2;
    if (is_among(before, {".", ".."}) || opens_bracket(at - 1) || roles_[at - 1].is_sign) return 0;
    if (here == ".") return before == "," ? 1 : 0;
    if (here == "(") return tokens_[at - 1].kind == Token::Kind::name && !roles_[at].stands_apart ? 0 : 1;
    if (before == "{" && here == "}") return 0;
    if (roles_[at].item != at || roles_[at].starts_contract || is_among(before, {"{", ";"})) return 1;
    return roles_[at].starts_statement && ends_block(at - 1) ? 1 : 2;
  }

  const SourceFile& file_;
  const std::vector<Token>& tokens_;
  std::vector<Role> roles_;
  std::vector<int> line_indents_;  ///< For each token placed so far, the new indentation of its line.
  std::vector<std::size_t> open_brackets_;
};

}  // namespace

std::vector<Placement> place_tokens(const SourceFile& file, const std::vector<Token>& tokens,
                                    const std::vector<Node>& declarations) {
  return Layout(file, tokens).run(declarations);
}

}  // namespace orcheck::frontend
