#include <algorithm>

#include "support.hpp"

namespace orcheck::test {
namespace {

const std::string syntax_prelude = R"(
world { var a: bool = any  var b: bool = any  var n: 0..3 = 0  var m: map[bool, bool] = any }
user { event E(k: 0..3)  event F }
service s { write Op() })";

int depth(const Expr& expr) {
  int deepest = 0;
  for (const Expr& arg : expr.args) deepest = std::max(deepest, depth(arg));
  return deepest + 1;
}

int depth(const Block& block) {
  int deepest = 0;
  for (const Statement& statement : block) {
    for (const Block& inner : statement.blocks) deepest = std::max(deepest, depth(inner));
  }
  return deepest + 1;
}

Int value_of(const std::string& expression) { return load("const X = " + expression).constants[0].value.scalar; }

TEST_CASE("a syntax error is reported where it is, in the user's words") {
  check_twins(syntax_prelude,
              {
                  {"invariant p: a $ b", "and", "@&&", "'and'"},
                  {"invariant p: a $ b", "or", "@||", "'or'"},
                  {"invariant p: a $ b", "implies", "@=>", "'implies'"},
                  {"invariant p: $ a", "not", "@!", "'not'"},
                  {"invariant p: n $ 0", "==", "@=", "'=='"},
                  {"world { step t { if n $ 0 { } } }", "==", "@=", "'=='"},
                  {"world { step t { n $ 0 } }", "=", "@==", "expected '='"},
                  {"world { step t { n $ 0 } }", "=", "@:=", "write '='"},
                  {"world { step t { n$ = 0 } }", "", "@'", "prime"},
                  {"world { step t { n += $ } }", "1", "@any", "'any'"},
                  {"invariant p: 0 < n $ 3", "and n <", "@<", "do not chain"},
                  {"invariant p: a == $", "(not b)", "@not b", "(not ...)"},
                  {"invariant p: seen(E $ F)", "|", "@||", "'|'"},
                  {"invariant p: seen(E($ 1))", ".k >", "k @>", "dot"},
                  {"invariant p: last(k of E$) == 0", " else 0", "@", "'else'"},
                  {"invariant p: just(E$)", "", " @since F", "')'"},
                  {"invariant p: if a then b $", "else a", "@invariant q: a", "'else'"},
                  {"invariant p: (a$\ninvariant q: a", " or b)", " or @b", "')'"},
                  {"world { var x: bool $\n var y: bool = true }", "= true", "@=", "expression after '='"},
                  {"world { step t($: bool) { } }", "read", "@when", "reserved"},
                  {"enum Answer { yes, $ }", "none", "@any", "reserved"},
                  {"$ p: a", "invariant", "@invarient", "did you mean 'invariant'?"},
                  {"progress p: a $ b", "leadsto", "@leadto", "did you mean 'leadsto'?"},
                  {"$ x: bool = true }", "world { var", "user { @var", "'user' block"},
                  {"$ }", "world { fair step t { }", "world { fair @var x: bool = true", "'step' or 'event'"},
                  {"world { step t { a = b $\n  step u { } }", "} ", "\n @invariant p: a", "line 5"},
                  {"world $", "{ }", "@{ step t { }", "never closed"},
                  {"world { } $", "", "@}", "closes nothing"},
                  {"$ comment\n", "//", "@/*", "never closed"},
                  {"$", "", "import @\"file", "never closed"},
                  {"const C = $", "1_000", "@0x10", "decimal"},
                  {"const C = $", "15", "@1.5", "fractions"},
                  {"invariant p: a $ b", "/* ∧ */ and", "@∧", "write 'and'"},
                  {"safeguard { check Op { $ } }", "accept", "@acept", "did you mean 'accept'?"},
                  {"safeguard { check Op { reject $ } }", "invalid_message", "@invalid_mesage",
                   "did you mean 'invalid_message'?"},
                  {"safeguard { check Op { if $ { accept } } }", "m'[a]", "m[a]@'", "m'[k]"},
                  {"world { step t { either { } $} }", "or { }", "@", "'or'"},
                  {"spec { policy Op { provided $a } }", "named:", "@", "name"},
                  {"invariant p: $", "a", "@s.a", "dot"},
              });
}

TEST_CASE("line breaks mean nothing, and few words are reserved") {
  for (const char* text : {
           "world { event A event B step t { } fair event C fair(x) event D(x: bool,) }",
           "service t { write A write B read read() -> (write: bool) ensures write; records true; { write = true } }",
           "orchestrator { var x: bool = false call Op, Op when x else { x = true } call Op { if x { } } else { } on F "
           "{ } }",
           "world { var accept: bool = any var reject: map[bool, bool] = any step step { accept = any reject[a] = b } "
           "}",
           "world { var count: 0..3 = 0 var total: 0..3 = 0 } invariant sum: count + total <= count(F) + total (i: "
           "bool) 1",
           "enum id { set, map, } type source = set[id,] const bool = 1 type fair = bool..bool + 1",
           "user { event since(of: 0..1) } invariant p: sum(of of since since since) == 0",
           "spec { claim C claim D(x: bool) policy Op { writes a, m[b] requires C requires D (a) when b writes nothing "
           "} }",
           "const C = 1; world { step t { a = b; b = a; }; }; spec { authority A { granted by F; revoked by E; }; };",
           "invariant p: n not in {1, 2,} and not n in {} # comment\n and /* one\n two */ n>=-1",
           "world{var x:-1..1=-1 var y:set[0..1]={}step t when y=={}{x-=1}}",
       }) {
    INFO(text);
    CHECK(said(errors_in(syntax_prelude + text)) == "");
  }
  CHECK(load("").goals.size() == 1);
}

TEST_CASE("operators bind as the table says") {
  const std::pair<const char*, int> table[] = {
      {"2 + 3 * 4", 14},
      {"7 - 2 - 1", 4},
      {"-7 / 2", -4},
      {"-7 % 2", 1},
      {"2 * 7 / 4", 3},
      {"- - 2", 2},
      {"true or true and false", 1},
      {"not true and false", 0},
      {"not 1 == 2", 1},
      {"false implies false implies false", 1},
      {"false implies false iff false", 0},
      {"true or true implies false", 0},
      {"1 + if false then 1 else 2 + 3", 6},
      {"if false then 1 else if true then 2 else 3", 2},
      {"1 + total (i: 1..3, j: bool) i + 1", 19},
      {"not exists (i: 0..1) false or i == 1", 0},
      {"forall (i: 1..3) i in {1, 2} + 3", 1},
      {"size({1, 1, 2} - 2 + {5, 6})", 3},
      {"{1} <= {1, 2}", 1},
      {"{3} >= {1, 2}", 0},
      {"min(1, 2) + max(10, 20)", 21},
      {"10_000_000_000 * 10_000_000_000 % 7", 2},
  };
  for (const auto& row : table) {
    INFO(row.first);
    CHECK(value_of(row.first) == row.second);
  }
}

TEST_CASE("independent mistakes are all reported, in the order of the text") {
  const auto lines = [](const std::string& text) {
    std::string found;
    for (const Diagnostic& error : errors_in(text)) found += std::to_string(error.location.line()) + " ";
    return found;
  };
  CHECK(lines("world {\n var a bool = true\n step t {\n  a == true\n  a = !a\n }\n}\ninvariant p: a &&\n  a") ==
        "2 4 5 8 ");
  CHECK(lines("invariant p: x and\n y\ntype T = 2..1\nworld { var v: T = 0 step t { v = 1 } }\nconst C = z") ==
        "1 2 3 5 ");
  CHECK(lines("world { step t(p: Nope) when p {\n let x = p + 1\n if x > 0 { let y = nope }\n} }") == "1 3 ");
  CHECK(lines("user { event A event B }\nsafeguard { on A, B { nope = 1 } }") == "2 ");
}

TEST_CASE("deep nesting is an error, not a crash") {
  constexpr int many = 20'000;
  for (const char* opening : {"(", "not ", "- ", "{", "m[", "a implies ", "if ", "forall (x: bool) ", "seen(E(k: "}) {
    INFO(opening);
    CHECK(mentions(errors_in(syntax_prelude + "invariant p: " + repeated(opening, many)), "nested too deeply"));
  }
  CHECK(mentions(errors_in("world { step t { " + repeated("if true { ", many)), "nested too deeply"));
  CHECK(mentions(errors_in("type T = " + repeated("map[bool, ", many)), "nested too deeply"));
  CHECK(mentions(errors_in("const C = 1" + repeated(" * 1", many)), "nested too deeply"));
  CHECK(value_of(repeated("(", 200) + "1" + repeated(")", 200)) == 1);

  std::string forwards = "def d0 = true\n";
  std::string backwards = "def d3000 = true\n";
  for (int i = 0; i < 3000; ++i) {
    forwards += "def d" + std::to_string(i + 1) + " = not d" + std::to_string(i) + "\n";
    backwards += "def d" + std::to_string(i) + " = not d" + std::to_string(i + 1) + "\n";
  }
  CHECK(mentions(errors_in(forwards), "nested too deeply"));
  CHECK(mentions(errors_in(backwards), "nested too deeply"));
}

TEST_CASE("a long flat chain keeps its meaning, and does not become a deep tree") {
  constexpr int many = 3000;
  CHECK(value_of("0" + repeated(" + 3 - 1", many)) == 2 * many);
  CHECK(value_of("size({1, 2}" + repeated(" + 3", many) + repeated(" - 1", many) + ")") == 2);
  CHECK(value_of("false" + repeated(" iff false", many)) == 0);

  std::string values;
  std::string branches = "world { step t { ";
  for (int i = 0; i < many; ++i) {
    values += "if x <= " + std::to_string(i) + " then " + std::to_string(i) + " else ";
    branches += "if n == " + std::to_string(i) + " { a = b } else ";
  }
  const Model model = load(syntax_prelude + "def f(x: 0..5000) = " + values + "-1\n" + branches + "{ } } }" +
                           "const C = forall (i: 0..49) f(i * 61) == i * 61 and f(5000) == -1" + " invariant p: a" +
                           repeated(" and a or b", many) + " or 0 == n" + repeated(" - n", many));
  CHECK(model.constants[0].value.scalar == 1);
  CHECK(depth(model.definitions[0].body) < 100);
  CHECK(depth(model.actions.back().body) < 100);
  CHECK(depth(model.goals.back().condition) < 100);
}

}  // namespace
}  // namespace orcheck::test
