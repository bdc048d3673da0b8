// The language has no set of sets, but everything below the frontend must be right for values that nest.
#include <doctest/doctest.h>

#include "encode/storage.hpp"
#include "interpret/evaluate.hpp"
#include "model/spelling.hpp"
#include "scenarios/value_json.hpp"

namespace orcheck {

TEST_CASE("values that nest are counted, written and read back") {
  const Type type = set_of(set_of(integer_type({1, 2})));
  REQUIRE(type.value_count() == 16);
  CHECK(value_text({}, type, type.value_at(11)) == "{{}, {1}, {1, 2}}");
  CHECK(type_text({}, type) == "set[set[1..2]]");
  CHECK_FALSE(type.contains(set_value({set_value({{3}})})));
  for (const Value& value : type.values()) {
    CHECK(type.contains(value));
    CHECK(scenarios::value_from({}, type, scenarios::value_json({}, type, value), "it") == value);
  }
}

TEST_CASE("the encoder and the interpreter agree on values that nest") {
  const Type type = set_of(set_of(Type{}));
  System system;
  Terms& terms = system.terms;
  const encode::Stored place = encode::Storage(system).add_state(type, std::nullopt, "", {});
  REQUIRE(system.state.size() == 4);
  for (int position = 0; position < 16; ++position) {
    Evaluator state(terms);
    for (int bit = 0; bit < 4; ++bit) state.set(system.state[bit].term, position >> bit & 1);
    const Value held = type.value_at(position);
    CHECK(encode::evaluate(state, place.value) == held);
    CHECK(encode::evaluate(state, encode::shaped(terms, place.value, type)) == held);
    CHECK(state(encode::size(terms, place.value)) == std::ssize(held.parts));
    for (const Value& other : type.values()) {
      for (const Compare how : {Compare::equal, Compare::less_equal, Compare::greater_equal}) {
        CHECK(state.holds(encode::compare(terms, how, place.value, encode::constant(terms, type, other))) ==
              interpret::compare_values(how, held, other, type));
      }
    }
    for (const Value& member : type.element().values()) {
      CHECK(state.holds(encode::contains(terms, place.value, encode::constant(terms, type.element(), member))) ==
            interpret::compare_values(Compare::in, member, held, type));
    }
  }
}

}  // namespace orcheck
