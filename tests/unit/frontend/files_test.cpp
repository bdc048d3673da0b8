#include <filesystem>
#include <fstream>
#include <sstream>

#include "folder.hpp"
#include "support.hpp"

namespace orcheck::test {
namespace {

namespace fs = std::filesystem;

const fs::path models = fs::path(ORCHECK_SOURCE_DIR) / "tests" / "models";

std::vector<Diagnostic> errors_in_file(const fs::path& path) {
  return errors_of([&] { frontend::load_file(path.string()); });
}

std::string contents(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

TEST_CASE("an imported file is read once, and takes the place of its import") {
  const Folder folder;
  folder.write("parts/a.orch", "import \"../b.orch\" invariant a: true import \"../main.orch\"");
  folder.write("b.orch", "\ninvariant b: true");
  fs::create_symlink(folder.path("b.orch"), folder.path("link.orch"));
  const Model model = frontend::load_file(folder.write(
      "main.orch", R"(invariant first: true import "parts/a.orch" import "./link.orch" invariant last: true)"));

  std::string order;
  for (const Goal& goal : model.goals) order += goal.name + " ";
  REQUIRE(order == "ranges first b a last ");
  CHECK(model.goals[2].location.file->path == folder.path("b.orch"));
  CHECK(model.goals[2].location.line() == 2);
}

TEST_CASE("an import can give a constant another value, which -D overrides") {
  const Folder folder;
  folder.write("part.orch", "const A = 1 const B = A + 1");
  const auto importing = [&](const std::string& rest) {
    return folder.write("main.orch", "import \"part.orch\" " + rest);
  };
  const auto value_of_b = [](const Model& model) {
    return std::ranges::find(model.constants, "B", &Constant::name)->value.scalar;
  };
  CHECK(value_of_b(frontend::load_file(importing("with A = C * 2 const C = 3"))) == 7);
  CHECK(value_of_b(frontend::load_file(importing("with A = 5"), {.defines = {{"A", "9"}}})) == 10);
  CHECK(mentions(errors_in_file(importing("with X = 1")), "no imported file has a constant named 'X'"));
  CHECK(mentions(errors_in_file(importing("with C = 1 const C = 2")), "no imported file"));
  CHECK(mentions(errors_in_file(importing("with A = 1, A = 2")), "already set"));
}

TEST_CASE("a mistake in an imported file is reported there") {
  const Folder folder;
  const std::string part = folder.write("part.orch", "const A = nope");
  const auto errors = errors_in_file(folder.write("main.orch", "import \"part.orch\" const B = A"));
  REQUIRE(errors.size() == 1);
  CHECK(errors[0].location.file->path == part);
}

TEST_CASE("what cannot be read is an input error") {
  const Folder folder;
  CHECK(mentions(errors_in_file(folder.path("absent.orch")), "no such file"));
  CHECK(mentions(errors_in_file(folder.path("")), "directory"));
  CHECK(mentions(errors_in_file(folder.write("main.orch", "import \".\"")), "directory"));
  CHECK(mentions(errors_in("// caf\xE9\n"), "UTF-8"));
}

TEST_CASE("a byte-order mark is dropped, and every kind of line break is one") {
  const Model model = load("\xEF\xBB\xBF// one\r// two\r\n/// café\r\ninvariant p: true\r\n");
  CHECK(model.goals.back().location.line() == 4);
  CHECK(model.goals.back().location.line_text() == "invariant p: true");
  CHECK(model.goals.back().doc == "café");
}

TEST_CASE("each sample of an error is reported once, on its line, with its word") {
  const std::string marker = "// error: ";
  for (const fs::path& path : fs::directory_iterator(models / "errors")) {
    // Only a solver can find this one.
    if (path.filename() == "no_initial_state.orch") continue;
    const std::vector<Diagnostic> errors = errors_in_file(path);
    INFO(path.string(), ": ", said(errors));
    REQUIRE(errors.size() == 1);
    const std::string line(errors[0].location.line_text());
    REQUIRE(line.find(marker) != std::string::npos);
    CHECK(mentions(errors, line.substr(line.find(marker) + marker.size())));
  }
}

TEST_CASE("every other sample loads") {
  for (const char* group : {"corners", "designs", "library", "patterns"}) {
    for (const fs::path& path : fs::directory_iterator(models / group)) {
      if (path.extension() != ".orch") continue;
      INFO(path.string());
      CHECK(said(errors_in_file(path)) == "");
    }
  }
}

TEST_CASE("a model with any one word left out, or cut off there, loads or gets an error with a place") {
  const std::string text = contents(models / "corners" / "plain_conditions.orch");
  REQUIRE(!text.empty());
  for (std::size_t start = text.find(' '); start != std::string::npos; start = text.find(' ', start + 1)) {
    for (const std::size_t end : {text.find_first_of(" \n", start + 1), std::string::npos}) {
      for (const Diagnostic& error : errors_in(std::string(text).erase(start, end - start))) {
        REQUIRE(error.location.file);
        CHECK(error.location.end <= error.location.file->text.size());
      }
    }
  }
}

}  // namespace
}  // namespace orcheck::test
