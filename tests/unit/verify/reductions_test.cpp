#include <doctest/doctest.h>

#include <numeric>
#include "encode/encoding.hpp"
#include "encode/order_dependence.hpp"
#include "engine/certify/certifier.hpp"
#include "engine/invariants/houdini.hpp"
#include "engine/solvers.hpp"
#include "frontend/load.hpp"
#include "support/errors.hpp"
#include "verify/check.hpp"

namespace orcheck {
namespace {

const std::string world = R"(
  type Key = id[6]
  def other_is_set(k: Key) = exists (j: Key) j != k and m[j]
  world { var m: map[Key, bool] = false  var s: set[Key] = {}  var last_one: Key? = none
          var grid: map[Key, map[Key, bool]] = false  var rows: map[Key, set[Key]] = {} }
)";

bool commutes(const std::string& body) {
  return encode::interchangeable_ids(
      frontend::load_text("test.orch", world + "world { step go(p: Key, q: Key) { for k: Key { " + body + " } } }"))[0];
}

}  // namespace

TEST_CASE("ids are interchangeable only if each round of a loop keeps to its own entries") {
  for (const char* body : {"m[k] = not m[k]", "if m[k] and k not in s { s += k }", "grid[p][k] = m[p]", "m[k] = any",
                           "if k not in rows[p] { rows[p] += k }"}) {
    CHECK_MESSAGE(commutes(body), body);
  }
  for (const char* body : {"last_one = k", "m[k] = not m[p]", "m[k] = other_is_set(k)", "if size(s) < 2 { s += k }",
                           "grid[p][k] = true  grid[k][p] = false", "grid[p][k] = grid[k][p]", "rows[p] = rows[q] + k",
                           "if p in rows[q] { rows[q] += k }", "rows[p] += k  rows[k] = {}"}) {
    CHECK_MESSAGE(!commutes(body), body);
  }
}

TEST_CASE("a loop that favours one id keeps its shortest trace") {
  const Model model = frontend::load_text("test.orch", world + R"(
    world { step mark(p: Key) { m[p] = true }  step pick { for k: Key { last_one = k } } }
    reachable goal: last_one != none and m[last_one])");
  CHECK(verify::check(model, {.only = {"goal"}}).results.at(0).depth == 2);
}

TEST_CASE("the re-check by cases finds a flaw that only one id has") {
  const Model model = frontend::load_text("test.orch", R"(
    type Key = id[40]
    world { var m: map[Key, bool] = false  var favourite: Key? = none
            step mark(p: Key) { for k: Key { favourite = k }  m[p] = p == favourite } })");
  encode::Encoding encoding = encode::encode(model, {}, {});
  const System& system = encoding.system;
  const Writers writers = writers_of(system);
  std::vector<int> numbers(system.state.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  const auto certify_unmarked = [&](int first, int keys) {
    std::vector<Term> lemmas;
    for (int index = 0; index < keys; ++index) lemmas.push_back(!encoding.cells[(first + index) % 40].scalar);
    engine::CaseSolver cases(Backend::automatic);
    engine::Certifier(system, writers, cases, Backend::automatic)
        .certify(engine::extended(nullptr, {}, system, numbers, lemmas));
  };
  CHECK_NOTHROW(certify_unmarked(0, 39));
  // The false lemma comes last, and then first.
  CHECK_THROWS_AS(certify_unmarked(0, 40), InternalFault);
  CHECK_THROWS_AS(certify_unmarked(39, 40), InternalFault);
}

TEST_CASE("a conjecture that comes up late is still tried on the initial states") {
  // Random runs meet neither rare case. `z == 2 * y` is put forward only once the rare step has been met, is kept by
  // every step, and is false of the rare start.
  const Model model = frontend::load_text("test.orch", R"(
    world { var x: 0..999999 = 0  var y: 0..999999 = 0  var z: 0..999999 = any  var w: 0..1 = 0  var r: 0..999999 = any
            step usual { x = 100003  y = 314159  z = 628318  w = 0 }
            step rare(k: 0..999999) when k == 777777 { x = 5  y = 0  z = 0  w = 1 } }
    initially z == 0 or (z == 1 and r == 777777)
    invariant goal: x + y + z + w != 1)");
  const encode::Encoding encoding = encode::encode(model, {&model.goals.back()}, {});
  const Term target = encoding.questions[0].target.condition;
  const Slice slice = Slicer(encoding.system).slice({&target, 1});
  engine::StepSolver step(slice, {}, {}, engine::solver_for_steps);
  engine::Houdini(step, slice.conditions, Backend::automatic).prove(INT32_MAX);
  const auto solver = make_solver(step.system.terms, engine::solver_for_sums(Backend::automatic, step.cone));
  CHECK_FALSE(solver->solve({step.cone.initial, !step.system.terms.all(step.lemmas)}));
}

TEST_CASE("a lemma with too many images costs only its own symmetry") {
  // That no three keys are held takes 32 * 31 * 30 / 6 clauses.
  const Model model = frontend::load_text("test.orch", R"(type Key = id[32]
    world { var held: set[Key] = {}  var free: 0..2 = 2
            step take(k: Key) when free > 0 and k not in held { held += k  free -= 1 }
            step give(k: Key) when free < 2 and k in held { held -= k  free += 1 } }
    invariant goal: forall (a: Key, b: Key, c: Key)
      a in held and b in held and c in held implies a == b or b == c or a == c)");
  const verify::CheckReport report =
      verify::check(model, {.search = {.reductions = {.conjectures = false}}, .only = {"goal"}, .statistics = true});
  CHECK(report.results.at(0).verdict == verify::Verdict::proved);
  CHECK(report.statistics.value_or(verify::Statistics{})
            .advice.at(0)
            .starts_with("Symmetry was given up for some lemmas"));
}

TEST_CASE("statistics name the query and the type that make a model large") {
  const Model model = frontend::load_text("test.orch", R"(type Key = id[50]
    user { event Touch(key: Key) }
    invariant goal: forall (k: Key) just(Touch(key: k)) implies seen(Touch(key: k)))");
  const verify::Statistics statistics =
      verify::check(model, {.statistics = true}).statistics.value_or(verify::Statistics{});
  CHECK(statistics.bits_in_cone == 100);
  CHECK(statistics.bits_after_symmetry == 2);
  CHECK(statistics.largest.at(0).location.line() == 3);
  CHECK(statistics.largest.at(0).advice.find("Key") != std::string::npos);
  CHECK(statistics.efforts.at("re-check").solver_calls > 0);
}

}  // namespace orcheck
