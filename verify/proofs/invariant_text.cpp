#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "model/spelling.hpp"
#include "model/strings/strings.hpp"
#include "solver/slice.hpp"
#include "solver/walk.hpp"
#include "support/letters.hpp"
#include "support/words.hpp"
#include "verify/proofs/proof.hpp"

namespace orcheck::verify {
namespace {

using Op = Node::Op;

/// The forms of the language, loosest first.
enum class Level { binder, implies, either, both, negation, comparison, sum, product, atom };

struct Phrase {
  std::string text;
  Level level = Level::atom;

  std::string at(Level needed) const { return level < needed ? "(" + text + ")" : text; }
};

/// Writes a term of a system as an expression of its model.
class TermWriter {
 public:
  TermWriter(const Model& model, InvariantProof& proof) : model_(model), terms_(proof.system.terms), proof_(proof) {
    for (int index = 0; index < std::ssize(proof.system.state); ++index)
      variables_[proof.system.state[index].term] = index;
  }

  std::string lemma(Term term) {
    ids_.clear();
    parts_left_ = most_parts;
    return condition(term).text;
  }

 private:
  /// A term is a graph, and its text a tree that may be far larger.
  static constexpr int most_parts = 2000;

  /// -1 unless it is a state variable, or an entry of one.
  int variable_of(Term term) const {
    const auto found = variables_.find(terms_[term].op == Op::apply ? terms_[term].args[0] : term.positive());
    return found == variables_.end() ? -1 : found->second;
  }

  Type type_of(Term term) const {
    const Node& node = terms_[term];
    if (node.sort >= 0) return {.kind = Type::Kind::id, .id_type = node.sort};
    if (const int variable = variable_of(term); variable >= 0) return proof_.vocabulary[variable].type;
    if (node.op == Op::clamp) return type_of(node.args[0]);
    return node.op == Op::ite ? type_of(node.args[terms_.is_constant(node.args[2]) ? 1 : 2]) : integer_type(node.range);
  }

  std::string entry(Term term) {
    const int variable = variable_of(term);
    std::string text = proof_.vocabulary[variable].text;
    const std::vector<Term>& indices = proof_.system.state[variable].indices;
    for (std::size_t position = 0; position < indices.size(); ++position)
      boost::replace_all(text, encode::hole_for(terms_, indices[position]),
                         value(terms_[term].args[position + 1], type_of(indices[position])).text);
    return text;
  }

  /// With those of its kind that it starts with.
  Phrase binder(Term term) {
    const char* word = terms_[term].op == Op::total ? "total" : term.negated() ? "exists" : "forall";
    std::vector<std::string> variables;
    Term body = term;
    do {
      const IdType& type = model_.id_types[terms_[body].value.small()];
      const Term id = terms_.fresh_generic(static_cast<int>(terms_[body].value.small()));
      const std::string name = type.name == string_numbers ? "number" : type.name;
      variables.push_back(ids_.emplace(id, snake_case(name) + std::to_string(ids_.size() + 1)).first->second + ": " +
                          name);
      body = terms_.body_at(body.positive(), id).negated_if(term.negated());
    } while (terms_[body].op == Op::forall && terms_[term].op == Op::forall && body.negated() == term.negated());
    const Phrase inner = terms_.is_bool(body) ? condition(body) : value(body, type_of(body));
    return {fmt::format("{} ({}) {}", word, fmt::join(variables, ", "), inner.text), Level::binder};
  }

  Phrase joined(const std::vector<Term>& parts, Level level) {
    if (parts.size() == 1) return condition(parts.front());
    std::vector<std::string> texts;
    texts.reserve(parts.size());
    for (const Term part : parts) texts.push_back(condition(part).at(level));
    return {fmt::format("{}", fmt::join(texts, level == Level::both ? " and " : " or ")), level};
  }

  /// That not all of these hold, with as few negations as may be.
  Phrase clause(const std::vector<Term>& parts) {
    std::vector<Term> premises;
    std::vector<Term> conclusions;
    for (const Term part : parts) {
      const bool tells_ids_apart =
          terms_[part].op == Op::equal &&
          std::ranges::all_of(terms_[part].args, [this](Term side) { return ids_.contains(side); });
      if (part.negated() && !tells_ids_apart) conclusions.push_back(!part);
      if (!part.negated() || tells_ids_apart) premises.push_back(part);
    }
    if (premises.empty()) return joined(conclusions, Level::either);
    if (conclusions.empty()) return {"not " + joined(premises, Level::both).at(Level::atom), Level::negation};
    const std::string premise = joined(premises, Level::both).at(Level::either);
    return {premise + " implies " + joined(conclusions, Level::either).at(Level::either), Level::implies};
  }

  Phrase comparison(Term term) {
    const Node& node = terms_[term];
    const Type type = type_of(node.args[0]);
    const char* sign = node.op == Op::equal ? (term.negated() ? " != " : " == ") : term.negated() ? " > " : " <= ";
    const std::string left = value(node.args[0], type).at(Level::sum);
    const bool is_stored = terms_.is_constant(node.args[1]) && variable_of(node.args[0]) >= 0;
    const Term right =
        is_stored ? terms_.number(encode::code_of(encode::value_for(type, terms_.value(node.args[1])))) : node.args[1];
    return {left + sign + value(right, type).at(Level::sum), Level::comparison};
  }

  Phrase condition(Term term) {
    const Node& node = terms_[term];
    if (--parts_left_ < 0) return {"..."};
    if (node.op == Op::constant) return {term.negated() ? "false" : "true"};
    if (node.op == Op::forall) return binder(term);
    if (node.op == Op::equal || node.op == Op::at_most) return comparison(term);
    if (node.op == Op::all) {
      const std::vector<Term> parts = conjuncts_of(terms_, term.positive());
      return term.negated() ? clause(parts) : joined(parts, Level::both);
    }
    if (node.op == Op::iff) {
      const std::string left = condition(node.args[0]).at(Level::either);
      return {left + " iff " + condition(node.args[1].negated_if(term.negated())).at(Level::either), Level::binder};
    }
    if (node.op == Op::ite)
      return choice(node, [&](Term branch) { return condition(branch.negated_if(term.negated())); });
    std::string text = entry(term);
    const bool is_member = text.find(" in ") < text.find_first_of("(<");
    if (is_member && term.negated()) boost::replace_first(text, " in ", " not in ");
    return is_member        ? Phrase{text, Level::comparison}
           : term.negated() ? Phrase{"not " + text, Level::negation}
                            : Phrase{text};
  }

  Phrase choice(const Node& node, const std::function<Phrase(Term)>& branch) {
    const std::string test = condition(node.args[0]).text;
    const std::string then = branch(node.args[1]).at(Level::implies);
    return {fmt::format("if {} then {} else {}", test, then, branch(node.args[2]).text), Level::binder};
  }

  Phrase sum(const Node& node) {
    std::string text;
    const auto add = [&](Int factor, const std::string& part) {
      const Int size = factor < 0 ? -factor : factor;
      text += text.empty() ? (factor < 0 ? "-" : "") : factor < 0 ? " - " : " + ";
      text += part.empty() ? size.str() : size == 1 ? part : size.str() + " * " + part;
    };
    for (std::size_t index = 0; index < node.args.size(); ++index)
      add(node.numbers[index], number(node.args[index]).at(Level::atom));
    if (node.value != 0) add(node.value, "");
    return {text, Level::sum};
  }

  Phrase number(Term term) { return value(term, integer_type({})); }

  Phrase value(Term term, const Type& type) {
    const Node& node = terms_[term];
    if (--parts_left_ < 0) return {"..."};
    if (node.op == Op::constant) {
      const Int scalar = type.is_nominal() && node.value == encode::none_code ? none_value : node.value;
      const bool is_code =
          (type.kind == Type::Kind::symbol && !type.has_scalar(scalar)) || (type.is_time && scalar < 1000);
      return {is_code ? node.value.str() : value_text(model_, type, {scalar})};
    }
    if (node.op == Op::generic) return {ids_.at(term)};
    if (node.op == Op::total) return binder(term);
    if (node.op == Op::ite) return choice(node, [&](Term branch) { return value(branch, type); });
    if (node.op == Op::sum) return sum(node);
    if (node.op == Op::clamp && type.kind != Type::Kind::integer) return value(node.args[0], type);
    if (node.op == Op::clamp) {
      std::string text = number(node.args[0]).text;
      if (terms_.range(node.args[0]).lo < node.range.lo) text = fmt::format("max({}, {})", text, node.range.lo.str());
      if (terms_.range(node.args[0]).hi > node.range.hi) text = fmt::format("min({}, {})", text, node.range.hi.str());
      return {text};
    }
    if (variable_of(term) >= 0) return {entry(term)};
    const std::string left = number(node.args[0]).at(Level::product);
    if (node.op == Op::product) return {left + " * " + number(node.args[1]).at(Level::atom), Level::product};
    return {left + (node.op == Op::quotient ? " / " : " % ") + node.value.str(), Level::product};
  }

  const Model& model_;
  Terms& terms_;
  const InvariantProof& proof_;
  std::map<Term, int> variables_;
  std::map<Term, std::string> ids_;
  int parts_left_ = 0;
};

}  // namespace

std::vector<std::string> invariant_text(const Model& model, InvariantProof proof) {
  // Goals share their lemmas, and one that is about other variables says nothing of this goal.
  std::vector<Term> read;
  for (const int variable : Slicer(proof.system).cone(proof.excluded))
    read.push_back(proof.system.state[variable].term);
  std::ranges::sort(read);
  TermWriter writer(model, proof);
  std::vector<std::string> lines;
  for (const Term lemma : proof.lemmas) {
    const auto is_read = [&](Term variable) { return std::ranges::binary_search(read, variable); };
    if (std::ranges::any_of(variables_in(proof.system.terms, lemma), is_read)) lines.push_back(writer.lemma(lemma));
  }
  std::ranges::sort(lines);
  if (proof.induction_depth > 0)
    lines.push_back(fmt::format("// It takes an induction over {}, and no invariant says that.",
                                counted(proof.induction_depth, "step")));
  if (lines.empty()) lines.emplace_back("true");
  return lines;
}

}  // namespace orcheck::verify
