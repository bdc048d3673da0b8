#include "solver/export/export.hpp"

#include <fmt/format.h>

#include <set>

#include "solver/backends/smt_translation.hpp"

namespace orcheck::inline solver {
namespace {

/// Each operation gets a name, so that the text is as small as the graph.
class Printer {
 public:
  struct Expr {
    std::string text;
    std::string sort = "Bool";
    std::map<std::string, std::string> bound;  ///< The ids of quantifiers around it that it reads, with their sorts.
    bool has_quantifier = false;
  };

  const std::string& text() const { return text_; }

  static Expr truth() { return {"true"}; }
  Expr fresh_bool() { return declared("Bool"); }
  Expr fresh_int(int width) { return declared(integers(width)); }
  Expr fresh_id(int sort) { return declared(ids(sort)); }
  Expr fresh_bound(int sort) {
    const std::string name = fmt::format("x{}", names_++);
    return {name, ids(sort), {{name, ids(sort)}}};
  }
  Expr fresh_function(const std::vector<Expr>& args, const Expr& value) {
    Expr function{fmt::format("v{}", names_++), value.sort};
    std::vector<std::string> sorts;
    for (const Expr& arg : args) sorts.push_back(arg.sort);
    text_ += fmt::format("(declare-fun {} ({}) {})\n", function.text, fmt::join(sorts, " "), function.sort);
    return function;
  }
  static Expr number(Int value, int width) {
    if (width > 0) return {fmt::format("(_ bv{} {})", value.str(), width), integers(width)};
    return {value < 0 ? fmt::format("(- {})", (-value).str()) : value.str(), "Int"};
  }
  Expr resize(const Expr& expr, int from, int to) {
    const std::string word =
        to > from ? fmt::format("(_ sign_extend {})", to - from) : fmt::format("(_ extract {} 0)", to - 1);
    return named(call({word, integers(to)}, {expr}));
  }
  static Expr call(Expr function, const std::vector<Expr>& args) {
    function.text = fmt::format("({}", function.text);
    for (const Expr& arg : args) {
      function.text += " " + arg.text;
      function.bound.insert(arg.bound.begin(), arg.bound.end());
      function.has_quantifier = function.has_quantifier || arg.has_quantifier;
    }
    function.text += ")";
    return function;
  }
  Expr apply(SmtOp op, const std::vector<Expr>& args) {
    const std::string& sort = args.back().sort;
    const Expr expr =
        call({word(op, sort.starts_with("(_")), op == SmtOp::equal || op == SmtOp::at_most ? "Bool" : sort}, args);
    return op == SmtOp::negation ? expr : named(expr);
  }
  Expr forall(const std::vector<Expr>& bound, Expr body) {
    std::map<std::string, std::string> own;
    for (const Expr& id : bound) {
      own.emplace(id.text, id.sort);
      body.bound.erase(id.text);
    }
    return named({fmt::format("(forall ({}) {})", parameters(own), body.text), "Bool", body.bound, true});
  }
  void require(const Expr& fact) { text_ += fmt::format("(assert {})\n", fact.text); }

 private:
  static std::string integers(int width) { return width == 0 ? "Int" : fmt::format("(_ BitVec {})", width); }

  std::string ids(int sort) {
    std::string name = fmt::format("Id{}", sort);
    if (sorts_.insert(sort).second) text_ += fmt::format("(declare-sort {} 0)\n", name);
    return name;
  }

  static std::string parameters(const std::map<std::string, std::string>& bound) {
    std::vector<std::string> parts;
    for (const auto& [name, sort] : bound) parts.push_back(fmt::format("({} {})", name, sort));
    return fmt::format("{}", fmt::join(parts, " "));
  }

  Expr declared(const std::string& sort) {
    Expr variable{fmt::format("v{}", names_++), sort};
    text_ += fmt::format("(declare-const {} {})\n", variable.text, sort);
    return variable;
  }

  static const char* word(SmtOp op, bool on_bits) {
    switch (op) {
      case SmtOp::conjunction: return "and";
      case SmtOp::disjunction: return "or";
      case SmtOp::ite: return "ite";
      case SmtOp::equal: return "=";
      case SmtOp::at_most: return on_bits ? "bvsle" : "<=";
      case SmtOp::add: return on_bits ? "bvadd" : "+";
      case SmtOp::multiply: return on_bits ? "bvmul" : "*";
      case SmtOp::divide: return on_bits ? "bvudiv" : "div";
      case SmtOp::negation: return "not";
      case SmtOp::modulo: break;
    }
    return on_bits ? "bvurem" : "mod";
  }

  /// Solvers expand a `define-fun` anew at each use, so it serves only where a constant cannot, or would hide from
  /// them which way a quantifier is used.
  Expr named(Expr expr) {
    if (expr.bound.empty() && !expr.has_quantifier) {
      Expr name = declared(expr.sort);
      text_ += fmt::format("(assert (= {} {}))\n", name.text, expr.text);
      return name;
    }
    std::string name = fmt::format("v{}", names_++);
    text_ += fmt::format("(define-fun {} ({}) {} {})\n", name, parameters(expr.bound), expr.sort, expr.text);
    for (const auto& id : expr.bound) name += " " + id.first;
    expr.text = expr.bound.empty() ? name : fmt::format("({})", name);
    return expr;
  }

  std::string text_;
  int names_ = 0;
  std::set<int> sorts_;
};

}  // namespace

std::string smtlib_script(const Terms& terms, Term condition, Theory theory, const Legend& legend) {
  Printer printer;
  SmtTranslation translate(terms, theory, printer);
  printer.require(translate(condition));
  std::string comments;
  for (const auto& [variable, meaning] : legend) {
    if (translate.has_seen(variable)) comments += fmt::format("; {} is {}\n", translate(variable).text, meaning);
  }
  return fmt::format("{}(set-logic {})\n{}(check-sat)\n", comments, logic_of(theory), printer.text());
}

}  // namespace orcheck::inline solver
