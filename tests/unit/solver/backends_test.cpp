#include <doctest/doctest.h>

#include <random>
#include <thread>

#include "solver/elimination.hpp"
#include "solver/evaluator.hpp"
#include "solver/solver.hpp"

namespace orcheck {
namespace {

/// A term, and its meaning worked out on plain numbers, for each value of two variables.
struct Sample {
  Term term;
  std::vector<Int> values;
};

struct Samples {
  explicit Samples(unsigned seed) : random(seed) {
    for (Int a = -3; a <= 4; a += 1) {
      for (Int b = 5; b <= 7; b += 1) {
        x.values.push_back(a);
        y.values.push_back(b);
      }
    }
  }

  template <class Meaning>
  Sample made(Term term, Meaning meaning) {
    Sample sample{term};
    for (std::size_t row = 0; row < x.values.size(); ++row) sample.values.push_back(meaning(row));
    return sample;
  }

  Sample integer(int depth) {
    const Int k = static_cast<std::int64_t>(random() % 6) + 1;
    if (depth == 0)
      return random() % 3 == 0 ? x : random() % 2 == 0 ? y : made(terms.number(k - 3), [&](auto) { return k - 3; });
    const Sample a = integer(depth - 1);
    const Sample b = integer(static_cast<int>(random() % depth));
    const auto& [s, left] = a;
    const auto& [t, right] = b;
    const auto pair = [&](Term term, auto op) {
      return made(term, [&](auto row) { return op(a.values[row], b.values[row]); });
    };
    switch (random() % 10) {
      case 0: return pair(terms.add(s, t), std::plus());
      case 1: return pair(terms.subtract(s, t), std::minus());
      case 2: return pair(terms.multiply(s, t), std::multiplies());
      case 3: return pair(terms.quotient(s, k), [&](Int u, Int) { return u / k; });
      case 4: return pair(terms.remainder(s, k), [&](Int u, Int) { return u % k; });
      case 5: return pair(terms.min(s, t), [](Int u, Int v) { return std::min(u, v); });
      case 6: return pair(terms.max(s, t), [](Int u, Int v) { return std::max(u, v); });
      case 7: return pair(terms.clamp(s, {-k, 2}), [&](Int u, Int) { return std::clamp(u, -k, Int(2)); });
      case 8:
        return pair(terms.ite(terms.equal(s, t), terms.number(k), s), [&](Int u, Int v) { return u == v ? k : u; });
      default: return pair(terms.indicator(terms.less(s, t)), [](Int u, Int v) { return Int(u < v ? 1 : 0); });
    }
  }

  std::mt19937 random;
  Terms terms;
  Sample x{terms.fresh_int({-3, 4})};
  Sample y{terms.fresh_int({5, 7})};
};

std::vector<Backend> all_backends() {
  std::vector<Backend> backends = linked_backends();
  backends.push_back(Backend::builtin);
  return backends;
}

/// More pigeons than holes, which no solver refutes soon.
void add_pigeons(Terms& terms, Solver& solver) {
  std::vector<Term> holes;
  for (int pigeon = 0; pigeon < 40; ++pigeon) {
    const Term hole = terms.fresh_int({1, 39});
    for (const Term other : holes) solver.add(!terms.equal(hole, other));
    holes.push_back(hole);
  }
}

}  // namespace

TEST_CASE("folding, evaluation and every back end agree with plain arithmetic") {
  for (const Backend backend : all_backends()) {
    for (const Theory theory : {Theory::bit_vectors, Theory::integers}) {
      Samples samples(7);
      Terms& terms = samples.terms;
      const auto solver = make_solver(terms, {backend, theory});
      Evaluator evaluator(terms);
      for (int round = 0; round < (backend == word_level_backend(backend) ? 60 : 1500); ++round) {
        const Sample sample = samples.integer(3);
        const std::size_t row = samples.random() % sample.values.size();
        const Int x = samples.x.values[row];
        const Int y = samples.y.values[row];
        evaluator.set(samples.x.term, x);
        evaluator.set(samples.y.term, y);
        REQUIRE(evaluator(sample.term) == sample.values[row]);
        const Term right = terms.is(sample.term, sample.values[row]);
        REQUIRE_FALSE(solver->solve({terms.is(samples.x.term, x), terms.is(samples.y.term, y), !right}));
        REQUIRE(solver->solve({terms.is(samples.x.term, x), terms.is(samples.y.term, y), right}));
        REQUIRE(solver->value(samples.x.term) == x);
      }
    }
  }
}

TEST_CASE("a clause lasts for one question, and a core holds what was needed") {
  for (const Backend backend : all_backends()) {
    Terms terms;
    const auto solver = make_solver(terms, {backend});
    const Term a = terms.fresh_bool();
    const Term b = terms.fresh_bool();
    CHECK_FALSE(solver->solve(std::array{a, b}, std::array{!a, !b}));
    CHECK(solver->needed(a));
    CHECK(solver->needed(b));
    CHECK(solver->solve({a, b}));
  }
}

TEST_CASE("the built-in solver agrees with a library on a long series of questions") {
  std::mt19937 random(3);
  Terms terms;
  const auto own = make_solver(terms, {Backend::builtin});
  const auto peer = make_solver(terms, {linked_backends().front()});
  std::vector<Term> pool;
  while (pool.size() < 50) pool.push_back(terms.fresh_bool());
  const auto some = [&](std::size_t count) {
    std::vector<Term> literals;
    while (literals.size() < count) literals.push_back(pool[random() % pool.size()].negated_if(random() % 2 == 0));
    return literals;
  };
  while (pool.size() < 120) {
    const std::vector<Term> args = some(3);
    pool.push_back(terms.ite(args[0], args[1], args[2]));
  }
  std::vector<std::pair<Term, std::vector<Term>>> frames(4, {true_term, {}});
  int satisfiable = 0;
  for (int round = 0; round < 1500; ++round) {
    auto& [activation, clauses] = frames[random() % frames.size()];
    if (activation == true_term || clauses.size() > 150) {
      for (Solver* solver : {own.get(), peer.get()}) {
        if (activation != true_term) solver->retire(activation);
      }
      activation = terms.fresh_bool();
      clauses.clear();
    }
    const std::vector<Term> added = some(3);
    clauses.push_back(terms.any(added));
    for (Solver* solver : {own.get(), peer.get()}) solver->add_clause_under(activation, added);

    std::vector<Term> assumptions = some(random() % 14);
    const std::vector<Term> clause = some(random() % 3);
    std::vector<Term> wanted = assumptions;
    wanted.insert(wanted.end(), clauses.begin(), clauses.end());
    if (!clause.empty()) wanted.push_back(terms.any(clause));
    assumptions.push_back(activation);
    if (own->solve(assumptions, clause)) {
      ++satisfiable;
      Evaluator model(terms);
      for (const Term variable : std::span(pool).first(50)) model.set(variable, own->value(variable));
      REQUIRE(model.holds(terms.all(wanted)));
    } else {
      std::erase_if(assumptions, [&](Term assumption) { return !own->needed(assumption); });
      REQUIRE_FALSE(peer->solve(assumptions, clause));
    }
  }
  CHECK(satisfiable > 300);
  CHECK(satisfiable < 1400);
}

TEST_CASE("a question in a scope leaves nothing behind") {
  for (const Backend backend : all_backends()) {
    Terms terms;
    const auto solver = make_solver(terms, {backend, Theory::integers, true});
    const Term x = terms.fresh_int({0, 9});
    const Term y = terms.fresh_int({0, 9});
    CHECK(solver->can_hold(terms.is(x, 3)));
    CHECK(solver->can_hold(terms.is(x, 4)));
    CHECK_FALSE(solver->can_hold(terms.and_of(terms.is(terms.add(x, y), 17), terms.is(x, 7))));
  }
}

TEST_CASE("every back end stops when asked, and when its allowance is used up") {
  for (const Backend backend : all_backends()) {
    Terms terms;
    std::stop_source stop;
    const Task task(stop.get_token());
    const auto solver = make_solver(terms, {backend});
    add_pigeons(terms, *solver);
    solver->allow(1000);
    CHECK_THROWS_AS(solver->solve({}), OutOfWork);
    solver->allow(INT64_MAX / 2);
    const std::jthread stopper([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      stop.request_stop();
    });
    CHECK_THROWS_AS(solver->solve({}), Cancelled);
  }
}

TEST_CASE("a wide variable is eliminated from linear comparisons") {
  Terms terms;
  const Term x = terms.fresh_int({0, 1'000'000'000});
  const Term y = terms.fresh_int({-10, 10});
  const Term body = terms.and_of(terms.equal(terms.multiply(x, terms.number(3)), y), !terms.is(x, 2));
  const Term without = eliminate(terms, x, body).value_or(false_term);
  Evaluator evaluator(terms);
  for (Int value = -10; value <= 10; value += 1) {
    evaluator.set(y, value);
    CHECK(evaluator.holds(without) == (value == 0 || value == 3 || value == 9));
  }
  CHECK_FALSE(eliminate(terms, x, terms.is(terms.multiply(x, x), 49)).has_value());
}

}  // namespace orcheck
