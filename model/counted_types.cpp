#include "model/counted_types.hpp"

#include <algorithm>

#include "model/sizes.hpp"

namespace orcheck::inline model {
namespace {

class CountedTypes {
 public:
  explicit CountedTypes(const Model& model) : model_(model) {
    for (const Definition& definition : model.definitions) visit(definition.body);
    for (const Event& event : model.events) {
      for (const Clause& clause : event.policy) visit(clause.condition);
      if (event.check) visit(event.check->body);
    }
  }

  Sizes sizes;

 private:
  static constexpr int most_ids = 12;

  void visit(const Block& block) {
    for (const Statement& statement : block) {
      visit(statement.value);
      for (const Block& inner : statement.blocks) visit(inner);
    }
  }

  void visit(const Expr& expr) {
    for (int side = 0; side < 2 && expr.op == Expr::Op::compare; ++side) {
      const Expr& count = expr.args[side];
      const Int bound = expr.args[1 - side].type.range.hi;
      const Type* counted = count.op == Expr::Op::size && count.args[0].type.is_set() ? &count.args[0].type.element()
                            : count.op == Expr::Op::total && count.binder             ? &count.binder->type
                                                                                      : nullptr;
      if (counted == nullptr || !counted->is_open() || bound >= most_ids || bound < usual_size) continue;
      int& size = sizes[model_.id_types[counted->id_type].name];
      size = std::max(size, static_cast<int>(bound.small()) + 1);
    }
    for_each_child(expr, [this](const Expr& child) { visit(child); });
  }

  const Model& model_;
};

}  // namespace

std::vector<Sizes> sizes_for_counts(const Model& model) {
  std::vector<Sizes> all;
  for (const auto& [name, size] : CountedTypes(model).sizes) all.emplace_back(uniform_sizes(model, 1))[name] = size;
  return all;
}

}  // namespace orcheck::inline model
