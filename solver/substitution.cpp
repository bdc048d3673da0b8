#include "solver/substitution.hpp"

#include "solver/walk.hpp"

namespace orcheck::inline solver {

void Substitution::add_page(std::size_t page) {
  if (page >= pages_.size()) pages_.resize(page + page / 4 + 1);
  (pages_[page] = std::make_unique<Page>())->fill(unknown);
}

Term Substitution::operator()(Term term) {
  const auto image = [this](Term part) { return part.node() < oldest_ ? part : slot(part).negated_if(part.negated()); };
  const auto known = [&](Term part) {
    const Term result = image(part);
    return result.positive() == true_term ? std::optional(result == true_term) : std::nullopt;
  };
  const auto rebuilt = [&](Term part) {
    const Node& node = (*from_)[part];
    if (node.op == Node::Op::variable && from_ == to_) return part;
    if (node.op == Node::Op::ite) {
      if (const auto condition = known(node.args[0])) return image(node.args[*condition ? 1 : 2]);
    }
    boost::container::small_vector<Term, 8> args;
    for (const Term arg : node.args) {
      args.push_back(image(arg));
      if (node.op == Node::Op::all && args.back() == false_term) return false_term;
    }
    if (from_ == to_ && std::ranges::equal(args, node.args)) return part;
    return to_->rebuild(node, {args.data(), args.size()});
  };
  walk_lazily(
      *from_, term, [this](Term part) { return part.node() < oldest_ || slot(part) != unknown; }, known,
      [&](Term part) { slot(part) = rebuilt(part); });
  return image(term);
}

}  // namespace orcheck::inline solver
