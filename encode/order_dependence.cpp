// The rounds of `for x` commute if each has its own part of whatever the loop writes: the entries of a map under the
// key `x`, always in the same position, or the member `x` of a set or of the sets in a map.
//
// An id type whose loops all commute is a scalarset (Ip and Dill, 1996): permuting its values maps runs to runs.

#include "encode/order_dependence.hpp"

#include <algorithm>
#include <map>

namespace orcheck::encode {
namespace {

using Op = Expr::Op;

template <class Visit>
void for_statements(const Block& block, const Visit& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    for (const Block& inner : statement.blocks) for_statements(inner, visit);
  }
}

bool is_same_key(const Expr& a, const Expr& b) {
  return a.op == b.op && ((a.op == Op::local && a.index == b.index) || (a.op == Op::constant && a.value == b.value));
}

class Loop {
 public:
  Loop(const Model& model, const Statement& loop) : model_(model), slot_(loop.local.slot), body_(loop.blocks[0]) {}

  bool commutes() {
    bool fine = true;
    for_statements(body_, [&](const Statement& statement) { fine = fine && note_write(statement); });
    for_statements(body_, [&](const Statement& statement) { fine = fine && reads_own_part(statement); });
    return fine;
  }

 private:
  /// In place of the position of a key.
  static constexpr int as_member = -1;

  bool is_round(const Expr& expr) const { return expr.op == Op::local && expr.index == slot_; }

  bool is_own_member_update(const Statement& statement) const {
    const Expr& value = statement.value;
    if (statement.kind != Statement::Kind::assign) return false;
    if (value.op != Op::set_union && value.op != Op::set_difference) return false;
    const Expr& set = value.args[0];
    const Expr& member = value.args[1];
    return set.op == Op::variable && set.index == statement.place.index &&
           std::ranges::equal(set.args, statement.place.keys, is_same_key) && member.op == Op::set_literal &&
           member.args.size() == 1 && is_round(member.args[0]);
  }

  bool note_write(const Statement& statement) {
    using Kind = Statement::Kind;
    if (statement.kind == Kind::accept || statement.kind == Kind::reject) return false;
    if (!statement.stores()) return true;
    const Place& place = statement.place;
    if (place.is_result) return false;
    const auto key = std::ranges::find_if(place.keys, [this](const Expr& expr) { return is_round(expr); });
    if (key == place.keys.end() && !is_own_member_update(statement)) return false;
    const int part = key == place.keys.end() ? as_member : static_cast<int>(key - place.keys.begin());
    return parts_.emplace(place.index, part).first->second == part;
  }

  bool reads_own_part(const Statement& statement) const {
    const auto fine = [this](const Expr& expr) { return reads_own_part(expr, true); };
    return std::ranges::all_of(statement.place.keys, fine) &&
           (is_own_member_update(statement) || fine(statement.value));
  }

  /// Inside a definition, slots mean something else, so there nothing that is written may be read at all.
  bool reads_own_part(const Expr& expr, bool in_frame) const {
    const auto fine = [&](const Expr& part) { return reads_own_part(part, in_frame); };
    const auto written = [this](const Expr& read) { return read.op == Op::variable && parts_.contains(read.index); };
    // These read the world through the specification.
    if (expr.op == Op::reliable || expr.op == Op::granted || expr.op == Op::status) return false;
    if (expr.op == Op::call && !reads_own_part(model_.definitions[expr.index].body, false)) return false;
    if (written(expr)) {
      const int part = parts_.at(expr.index);
      if (!in_frame || part == as_member || !is_round(expr.args[part])) return false;
    }
    if (expr.op == Op::compare && (expr.compare == Compare::in || expr.compare == Compare::not_in) && in_frame &&
        is_round(expr.args[0]) && written(expr.args[1]) && parts_.at(expr.args[1].index) == as_member)
      return std::ranges::all_of(expr.args[1].args, fine);
    bool all_fine = true;
    for_each_child(expr, [&](const Expr& child) { all_fine = all_fine && fine(child); });
    return all_fine;
  }

  const Model& model_;
  int slot_;
  const Block& body_;
  std::map<int, int> parts_;  ///< By variable that is written.
};

}  // namespace

std::vector<bool> interchangeable_ids(const Model& model) {
  std::vector<bool> interchangeable(model.id_types.size(), true);
  const auto inspect = [&](const Block& block) {
    for_statements(block, [&](const Statement& statement) {
      const Type& type = statement.local.type;
      if (statement.kind == Statement::Kind::loop && type.kind == Type::Kind::id &&
          !Loop(model, statement).commutes()) {
        interchangeable[type.id_type] = false;
      }
    });
  };
  for (const Action& action : model.actions) {
    inspect(action.body);
    inspect(action.otherwise);
  }
  for (const Event& event : model.events) {
    inspect(event.body);
    if (event.check) inspect(event.check->body);
    for (const Handler& handler : event.safeguard_handlers) inspect(handler.body);
    for (const Handler& handler : event.orchestrator_handlers) inspect(handler.body);
  }
  return interchangeable;
}

}  // namespace orcheck::encode
