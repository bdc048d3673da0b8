#include <map>

#include "tests/unit/frontend/support.hpp"

using namespace orcheck;
using namespace orcheck::test;

TEST_CASE("a model that is numbered like another shares the numbers of its symbols and id types") {
  const Model newer = load("enum E { a, b, c }  type X = id[2]  type Y = id[3]");
  const Model older =
      load("enum E { d, c, a }  type Z = id[1]  type Y = id[5]  const K = c", {.numbered_like = &newer});
  CHECK(older.symbols == std::vector<std::string>{"positive", "negative", "both", "neither", "a", "b", "c", "d"});
  CHECK(older.constants[0].value.scalar == 6);
  REQUIRE(older.id_types.size() == 3);
  CHECK(older.id_types[1].name == "Y");
  CHECK(older.id_types[1].size == 5);
  CHECK(older.id_types[2].name == "Z");
  CHECK(!errors_in("const K = b", {.numbered_like = &newer}).empty());
}

TEST_CASE("the files of a revision are named after it, and each is read once") {
  const std::map<std::string, std::string> files{{"s/m.orch", "import \"../lib.orch\""},
                                                 {"lib.orch", "import \"s/m.orch\"  const K = 1"}};
  const frontend::Revision revision{"origin/main", [&](const std::string& path) { return files.at(path); }};
  const Model model = frontend::load_file("s/m.orch", {.revision = &revision});
  CHECK(model.path == "origin/main:s/m.orch");
  CHECK(model.files == std::vector<std::string>{"origin/main:lib.orch"});
}
