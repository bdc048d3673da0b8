#include "solver/export/export.hpp"

#include <fmt/format.h>

#include "solver/backends/smt_translation.hpp"

namespace orcheck::inline solver {
namespace {

/// Each operation gets a name, so that the text is as small as the graph.
class Printer {
 public:
  struct Expr {
    std::string text;
    int width = boolean;
  };
  static constexpr int boolean = -1;

  const std::string& text() const { return text_; }

  static Expr truth() { return {"true"}; }
  Expr fresh_bool() { return fresh_int(boolean); }
  Expr fresh_int(int width) {
    Expr variable{fmt::format("v{}", names_++), width};
    text_ += fmt::format("(declare-const {} {})\n", variable.text, sort(width));
    return variable;
  }
  static Expr number(Int value, int width) {
    if (width > 0) return {fmt::format("(_ bv{} {})", value.str(), width), width};
    return {value < 0 ? fmt::format("(- {})", (-value).str()) : value.str(), 0};
  }
  Expr resize(const Expr& expr, int from, int to) {
    return named(to > from ? fmt::format("((_ sign_extend {}) {})", to - from, expr.text)
                           : fmt::format("((_ extract {} 0) {})", to - 1, expr.text),
                 to);
  }
  Expr apply(SmtOp op, const std::vector<Expr>& args) {
    if (op == SmtOp::negation) return {"(not " + args[0].text + ")"};
    std::string call = fmt::format("({}", word(op, args.back().width > 0));
    for (const Expr& arg : args) call += " " + arg.text;
    return named(call + ")", op == SmtOp::equal || op == SmtOp::at_most ? boolean : args.back().width);
  }
  void require(const Expr& fact) { text_ += fmt::format("(assert {})\n", fact.text); }

 private:
  static std::string sort(int width) {
    return width == boolean ? "Bool" : width == 0 ? "Int" : fmt::format("(_ BitVec {})", width);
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
      case SmtOp::negation:
      case SmtOp::modulo: break;
    }
    return on_bits ? "bvurem" : "mod";
  }

  /// Not `define-fun`, which solvers expand anew at each use.
  Expr named(const std::string& definition, int width) {
    Expr name = fresh_int(width);
    text_ += fmt::format("(assert (= {} {}))\n", name.text, definition);
    return name;
  }

  std::string text_;
  int names_ = 0;
};

}  // namespace

std::string smtlib_script(const Terms& terms, Term condition, Theory theory) {
  Printer printer;
  printer.require(SmtTranslation(terms, theory, printer)(condition));
  return fmt::format("(set-logic {})\n{}(check-sat)\n", theory == Theory::integers ? "QF_NIA" : "QF_BV",
                     printer.text());
}

}  // namespace orcheck::inline solver
