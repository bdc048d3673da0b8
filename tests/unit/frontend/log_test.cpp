#include "support.hpp"

namespace orcheck::test {
namespace {

const std::string shop = R"(
  type Order = id[2]
  enum Status { open, shipped }
  enum Colour { red }
  const LIMIT = 5
  user { event Confirm(order: Order) }
  user { event Yes(n: 0..9) }
  spec { authority May(order: Order, n: 0..9) { granted by Confirm(order) } }
  service shop { write Refund(order: Order, amount: 0..9, tags: set[Status]) -> (status: Status) }
)";

TEST_CASE("a mistake in a log block is reported at its place") {
  check_twins(shop,
              {{"log { $ \"a\" is Refund }", "call", "@cal", "did you mean 'call'?"},
               {"log { call $ is Refund }", "\"a\"", "@a", "a tool's name in quotes"},
               {"log { call \"a\" is $ }", "Refund", "@Refnud", "did you mean 'Refund'?"},
               {"log { call \"a\" is Refund($: 1) }", "amount", "@amont", "did you mean 'amount'?"},
               {"log { call \"a\" is Refund(amount: 1, $: 1) }", "order", "@amount", "given twice"},
               {"log { call \"a\" is Refund(amount: $.n) }", "arguments", "@argument", "did you mean 'arguments'?"},
               {"log { call \"a\" is Refund(amount: $(result)) }", "cents", "@cent", "did you mean 'cents'?"},
               {"log { call \"a\" is Refund(amount: $) }", "size(result)", "@size()", "takes 1 argument"},
               {"log { call \"a\" is Refund(amount: $) }", "LIMIT", "@result.n else 10", "does not fit 'amount'"},
               {"log { call \"a\" is Refund(status: $) }", "open", "@red", "does not fit 'status'"},
               {"log { call \"a\" is Refund(tags: $) }", "{open}", "@open", "expected a list"},
               {"log { call \"a\" for $ in result is Refund }", "x", "@text", "already has a meaning"},
               {"log { call \"a\" when $ is Refund }", "result.in", "@LIMIT", "expected a condition"},
               {"log { call \"a\" when result $ open is Refund }", "==", "@<", "only numbers"},
               {"log { call \"a\" when text matches $ is Refund }", R"x("\(")x", "@\"(\"", "regular expression"},
               {"log { user is Confirm(order: $) }", "text", "@result", "has only 'text'"},
               {"log { ask $ is Confirm(order) }", "May", "@Confirm", "an authority"},
               {"log { ask May is $ }", "Confirm(order)", "@Confirm", "needs a value"},
               {"log { ask May is Confirm(order: $) }", "order", "@text", "no parameter of the authority"},
               {"log { ask May is $ }", "Yes(n: LIMIT)", "@Yes(n: order)", "does not fit"},
               {"log { ask May is Yes(n) $ }", "", "ask @May is Yes(n)", "already"},
               {"log { user is $ }", "Confirm(order: 1)", "@Confirm", "needs a value"},
               {"log { user is $(order: 1) }", "Confirm", "@Refund", "is an operation"},
               {"log { failed $ when true } log { call \"pay\" is Refund }", "\"pay\"", "@\"pai\"", "did you mean"},
               {"log { ignore $ call \"pay\" is Refund }", "\"think\"", "@\"pay\"", "cannot be ignored"}});
}

TEST_CASE("the words of a log block stay free as names") {
  CHECK(said(errors_in("enum E { is, matches, text, failed } const log = 1 def cents = log\nlog { ignore \"a\" }")) ==
        "");
}

}  // namespace
}  // namespace orcheck::test
