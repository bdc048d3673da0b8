#include "report/error.hpp"

#include <doctest/doctest.h>

using namespace orcheck;

namespace {

Location place_in(const std::string& text, const std::string& marked) {
  const std::size_t begin = text.find(marked);
  return {std::make_shared<SourceFile>(SourceFile{"m.orch", text}), begin, begin + marked.size()};
}

}  // namespace

TEST_CASE("an error shows its place, its line and its hint") {
  const InputError error(place_in("spec {\n  policy Refnud {}\n}", "Refnud"), "unknown event",
                         "did you mean 'Refund'?");
  CHECK(report::render_error(error, false) ==
        "m.orch:2:10: error: unknown event\n"
        "   2 |   policy Refnud {}\n"
        "     |          ^~~~~~\n"
        "  hint: did you mean 'Refund'?\n");
  CHECK(report::render_error(error, true).find("\x1b[") != std::string::npos);
}

TEST_CASE("the mark lines up under tabs and wide encodings, and stops at the end of the line") {
  const InputError error(place_in("\t/* é */ a +\nb", "a +\nb"), "no");
  CHECK(report::render_error(error, false) == "m.orch:1:10: error: no\n   1 | \t/* é */ a +\n     | \t        ^~~\n");
}

TEST_CASE("a place at the end of the file still has a mark") {
  const Location end{std::make_shared<SourceFile>(SourceFile{"m.orch", "world {"}), 7, 7};
  CHECK(report::render_error(InputError(end, "no"), false) ==
        "m.orch:1:8: error: no\n   1 | world {\n     |        ^\n");
}

TEST_CASE("a very long line is cut to the stretch around the place") {
  const std::string padding(5000, ' ');
  const std::string text = report::render_error(InputError(place_in(padding + "here" + padding, "here"), "no"), false);
  CHECK(text.size() < 500);
  CHECK(text.find("here") != std::string::npos);
}

TEST_CASE("an error without a place names the program") {
  CHECK(report::render_error(InputError({}, "cannot read 'x.orch'"), false) ==
        "orcheck: error: cannot read 'x.orch'\n");
}
