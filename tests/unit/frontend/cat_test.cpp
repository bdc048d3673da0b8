#include "folder.hpp"
#include "support.hpp"

namespace orcheck::test {
namespace {

using CatOp = CatNode::Op;

const std::string cat_prelude = R"(
type Key = id[2]
user { event A(k: 0..1)  event B(x: bool, k: 0..5) }
service shop { write C(k: Key) }
spec { relation a(x: A, y: B) = x.k < y.k  relation b(x: A, y: A) = true  relation c(x: B, y: B) = true }
)";

Model load_in(const Folder& folder, const std::string& lines = "cat \"main.cat\"",
              const frontend::LoadOptions& options = {}) {
  return frontend::load_text(folder.path("model.orch"), cat_prelude + "spec { " + lines + " }", options);
}

Cat cat_of(const std::string& text) {
  const Folder folder;
  folder.write("main.cat", text);
  return load_in(folder).cat;
}

std::string spelled(const Cat& cat, int index) {
  const CatNode& node = cat.nodes[index];
  const auto arg = [&](int which) { return spelled(cat, node.args.at(which)); };
  const auto infix = [&](const char* sign) { return "(" + arg(0) + sign + arg(1) + ")"; };
  if (!node.name.empty()) return node.name;
  switch (node.op) {
    case CatOp::unite: return infix("|");
    case CatOp::intersect: return infix("&");
    case CatOp::subtract: return infix("\\");
    case CatOp::sequence: return infix(";");
    case CatOp::product: return infix("*");
    case CatOp::complement: return "(~" + arg(0) + ")";
    case CatOp::inverse: return arg(0) + "^-1";
    case CatOp::closure: return arg(0) + "+";
    case CatOp::identity: return "[" + arg(0) + "]";
    case CatOp::domain: return "domain " + arg(0);
    case CatOp::range: return "range " + arg(0);
    default: return node.is_relation ? "0" : "{}";
  }
}

std::string checks_of(const std::string& text) {
  const Cat cat = cat_of(text);
  std::string all;
  for (const CatCheck& check : cat.checks)
    all += (all.empty() ? "" : " ") + std::string(check.negated ? "not " : "") + spelled(cat, check.node);
  return all;
}

/// The text has one error, at its `@`.
void check_error(std::string text, const std::string& words) {
  INFO(text.substr(0, 200));
  const std::size_t place = text.find('@');
  const std::vector<Diagnostic> errors = errors_of([&] { cat_of(text.erase(place, 1)); });
  INFO(said(errors));
  CHECK(errors.size() == 1);
  CHECK(mentions(errors, words));
  if (!errors.empty()) CHECK(errors[0].location.begin == place);
}

TEST_CASE("cat's operators group as in herd") {
  const std::pair<const char*, const char*> table[] = {
      {"a;b\\c", "(a;(b\\c))"},
      {"a|b;c|po", "(a|((b;c)|po))"},
      {"a;b;c", "(a;(b;c))"},
      {"a\\b\\c", "((a\\b)\\c)"},
      {"a\\b&c&po", "(a\\(b&(c&po)))"},
      {"a & A*B", "(a&(A*B))"},
      {"A * ~B", "(A*(~B))"},
      {"~a^-1", "(~a^-1)"},
      {"a+^-1", "a+^-1"},
      {"a*;b?", "((a+|id);(b|id))"},
      {"(a*)", "(a+|id)"},
      {"a* ~empty b", "(a+|id) not b"},
      {"a* let x = b empty c", "(a+|id) c"},
      {"domain a * range(b)", "(domain a*range b)"},
      {"fencerel(A)", "((po&(_*A));po)"},
      {"singlestep a", "(a\\(a;a))"},
      {"toid(A) | [B]", "([A]|[B])"},
      {"0", "0"},
      {"{} | emptyset", "{}"},
      {"A | 0", "(A|{})"},
      {"{} ; a", "(0;a)"},
  };
  for (const auto& [text, meaning] : table) CHECK(checks_of(std::string("empty ") + text) == meaning);
}

TEST_CASE("titles, comments and line ends in cat") {
  for (const char* start : {"", "Title", "\"A title\"", "Two words", "Name \"and string\"",
                            "\xEF\xBB\xBF# one\r// two\r\n", "(* (* *) empty b *)"}) {
    CHECK(checks_of(std::string(start) + " let po-loc.1' = a empty po-loc.1'") == "po-loc.1'");
  }
  CHECK(cat_of("").checks.empty());
}

TEST_CASE("functions see the names of where they are defined") {
  CHECK(checks_of("let f x = x;a  let a = b  empty f(c)") == "(c;a)");
  CHECK(checks_of("let twice(f, x) = f(f x)  let back r = r^-1  empty twice(back, a)") == "a^-1^-1");
  CHECK(checks_of("let f x = let g y = x;y in g  empty f a b") == "(a;b)");
  const Cat swapped = cat_of("let a = b and b = a  empty b");
  CHECK(swapped.nodes[swapped.checks[0].node].name == "b");
  CHECK(swapped.nodes.at(0).name == "a");
}

TEST_CASE("equal nodes are shared, and unused ones dropped") {
  const Cat cat = cat_of("let unused = c+  empty a;b  acyclic a;b");
  CHECK(cat.nodes.size() == 3);
  CHECK(cat.checks[0].node == cat.checks[1].node);
  CHECK(cat.checks[1].test == CatCheck::Test::acyclic);
}

TEST_CASE("the kind of a recursive name follows from its use") {
  const Cat cat = cat_of("let rec s = t | {} and t = s | range([t];a) and r = r | ~(~r) \\ a  empty s  empty r");
  CHECK(!cat.nodes[cat.checks[0].node].is_relation);
  CHECK(cat.nodes[cat.checks[1].node].is_relation);
  for (int index = 0; index < std::ssize(cat.nodes); ++index) {
    for (const int arg : cat.nodes[index].args) CHECK((arg < index || cat.nodes[index].op == CatOp::recursive));
  }
  CHECK(checks_of("let rec r = a | r;r  let rec q = b \\ r | (let rec i = q | i;i in i)  empty q") == "q");
}

TEST_CASE("procedures, flags and show") {
  const Cat cat = cat_of(R"(
    procedure p(x, y) = let z = x;y  irreflexive z  flag ~empty z as odd end
    call p(a, b) as first  call p(b, a)
    show a, b, A  show a;c as both  show c as gone  unshow b, gone)");
  REQUIRE(cat.checks.size() == 2);
  CHECK(cat.checks[0].name == "first");
  CHECK(cat.checks[1].name.empty());
  CHECK(names(cat.flags) == "odd odd");
  CHECK(cat.flags[0].negated);
  REQUIRE(cat.shown.size() == 2);
  CHECK(spelled(cat, cat.shown[0]) + " " + spelled(cat, cat.shown[1]) == "a both");
}

TEST_CASE("same_f relates only fields that can be compared") {
  const std::vector<EventPairs> pairs = cat_of("empty same_k").nodes.at(0).pairs;
  REQUIRE(pairs.size() == 5);
  CHECK(pairs[1].second == 1);
  CHECK(pairs[1].holds.args[1].index == 2);
  CHECK(cat_of("empty a").nodes.at(0).pairs.at(0).holds.args[1].index == 2);
}

TEST_CASE("the predefined sets") {
  const Cat cat = cat_of("empty user empty shop empty system empty write empty read empty world");
  std::vector<std::size_t> sizes;
  for (const CatCheck& check : cat.checks) sizes.push_back(cat.nodes[check.node].pattern.size());
  CHECK(sizes == std::vector<std::size_t>{2, 1, 1, 1, 0, 0});
}

TEST_CASE("each cat line has its own names, and files that include each other come to an end") {
  const Folder folder;
  folder.write("lib/common.cat", "include \"../one.cat\" include \"inner.cat\" empty shared as common");
  folder.write("lib/inner.cat", "let shared = c;c flag empty a as quiet");
  folder.write("one.cat", "include \"lib/common.cat\" include \"lib/./common.cat\" let po = a empty po as one");
  folder.write("two.cat", "include \"lib/inner.cat\" empty po as two empty shared as again");
  const Model model = load_in(folder, "cat \"one.cat\" cat \"two.cat\" cat \"one.cat\"", {.scope = Scope::any});
  REQUIRE(names(model.cat.checks) == "common one two again");
  CHECK(model.cat.nodes[model.cat.checks[2].node].op == CatOp::earlier);
  CHECK(names(model.side_goals) == "quiet");
  CHECK(names(model.goals) == "acceptance_adequacy diagnostic_coherence enforcement interface");
}

TEST_CASE("mistakes in cat are reported once, at their place") {
  const std::pair<const char*, const char*> table[] = {
      {"empty A * B @* A", "parentheses"},
      {"empty ~a@+", "parentheses"},
      {"procedure p(x) = @include \"x.cat\" end", "inside a procedure"},
      {"empty ~A @* B", "parentheses"},
      {"empty (a @as x", "expected ')'"},
      {"empty a @|", "file ends"},
      {"empty a @(* (* *)", "never closed"},
      {"empty a @- b", "'a \\ b'"},
      {"empty a as x @emty b", "did you mean 'empty'"},
      {"empty a @[A]", "not a function"},
      {"@flag empty a", "must be named"},
      {"let x = @same_kk empty x", "did you mean 'same_k'"},
      {"empty @rf", "memory models"},
      {"acyclic @A", "needs a relation"},
      {"empty [@a]", "needs a set"},
      {"empty a | 0 | @A", "needs a relation"},
      {"empty @domain", "a function"},
      {"let rec r = @[r]", "as it is used"},
      {"let rec @r = a \\ r", "not monotone"},
      {"let rec r = a and @s = ~r", "not monotone"},
      {"let rec @r = singlestep(r)", "not monotone"},
      {"let rec @r = ~(let rec s = ~r in s)", "not monotone"},
      {"let rec @f x = f x", "recursive function"},
      {"let x = a and @x = b", "twice"},
      {"let f(x, y) = x empty @f(a)", "takes 2"},
      {"call @a(b)", "not a procedure"},
      {"procedure p(x) = let y = x end call p(a) empty @y", "not defined"},
      {"include @\"absent.cat\" empty x", "no such file"},
      {"@with x from a", "'with ... from'"},
      {"let x = @match a", "'match'"},
      {"let x = @try a with b", "'try'"},
      {"let x = @if a", "'if'"},
      {"@enum e = 'x", "'enum'"},
      {"@forall x in a", "'forall'"},
      {"let f = @fun x -> x", "'fun'"},
      {"empty a @++ b", "'++'"},
      {"empty @'tag", "a tag"},
      {"empty {@A}", "listed members"},
  };
  for (const auto& [text, words] : table) check_error(text, words);
  CHECK(checks_of("let rf = a empty rf") == "rf");
}

TEST_CASE("a name with two meanings is a mistake only where it is used") {
  const Folder folder;
  const auto errors = [&](const std::string& text) {
    folder.write("main.cat", text);
    return errors_of([&] { load_in(folder, "cat \"main.cat\" relation po(x: A, y: A) = true"); });
  };
  CHECK(errors("empty a").empty());
  CHECK(mentions(errors("empty po"), "'po' is both"));
}

TEST_CASE("cat that nests or expands without bounds is refused") {
  const auto errors = [](const std::string& text) { return errors_of([&] { cat_of(text); }); };
  CHECK(mentions(errors("empty " + repeated("(", 5000)), "too deeply"));
  CHECK(mentions(errors("empty " + repeated("~", 5000)), "too deeply"));
  CHECK(mentions(errors(repeated("procedure p(x) = ", 5000)), "too deeply"));
  CHECK(mentions(errors("empty a" + repeated(";a", 5000)), "too deeply"));
  CHECK(mentions(errors("let w f = f f empty w w"), "too deeply"));
  CHECK(mentions(errors("let f x = x " + repeated("let f x = f(f x) ", 40) + "empty f a"), "too long"));
}

}  // namespace
}  // namespace orcheck::test
