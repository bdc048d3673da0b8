#include "solver/export/export.hpp"

#include <fmt/format.h>

#include "solver/backends/blaster.hpp"
#include "solver/walk.hpp"

namespace orcheck::inline solver {
namespace {

struct Latch {
  Term now;
  Term next;
};

/// Writes a circuit whose variables are all among the inputs and latches.
class Writer {
 public:
  Writer(const Terms& circuit, const std::vector<Term>& inputs, const std::vector<Latch>& latches)
      : circuit_(circuit), inputs_(inputs), latches_(latches), literals_(circuit.size()) {
    literals_[true_term.node()] = 1;
    for (const Term input : inputs) literals_[input.node()] = 2 * ++variables_;
    for (const Latch& latch : latches) literals_[latch.now.node()] = 2 * ++variables_;
  }

  std::string file(Term output) {
    std::string lines;
    for (const Latch& latch : latches_) lines += fmt::format("{}\n", literal(latch.next));
    lines += fmt::format("{}\n", literal(output));
    const std::size_t gates = variables_ - inputs_.size() - latches_.size();
    return fmt::format("aig {} {} {} 1 {}\n", variables_, inputs_.size(), latches_.size(), gates) + lines + gates_;
  }

 private:
  unsigned known(Term term) const { return literals_[term.node()] ^ (term.negated() ? 1U : 0U); }

  unsigned literal(Term term) {
    walk(
        circuit_, term, [this](Term part) { return literals_[part.node()] != 0; },
        [this](Term part) { literals_[part.node()] = gate(circuit_[part]); });
    return known(term);
  }

  unsigned gate(const Node& node) {
    const unsigned first = known(node.args[0]);
    if (node.op == Node::Op::all) {
      unsigned result = first;
      for (std::size_t index = 1; index < node.args.size(); ++index) result = both(result, known(node.args[index]));
      return result;
    }
    const unsigned then = both(first, known(node.args[1]));
    const unsigned otherwise = both(first ^ 1U, known(node.op == Node::Op::ite ? node.args[2] : !node.args[1]));
    return both(then ^ 1U, otherwise ^ 1U) ^ 1U;
  }

  unsigned both(unsigned a, unsigned b) {
    const unsigned out = 2 * ++variables_;
    for (unsigned delta : {out - std::max(a, b), std::max(a, b) - std::min(a, b)}) {
      for (; delta >= 0x80U; delta >>= 7U) gates_ += static_cast<char>((delta & 0x7FU) | 0x80U);
      gates_ += static_cast<char>(delta);
    }
    return out;
  }

  const Terms& circuit_;
  const std::vector<Term>& inputs_;
  const std::vector<Latch>& latches_;
  std::vector<unsigned> literals_;
  unsigned variables_ = 0;
  std::string gates_;
};

/// The cone in bits, before its state is tied to latches.
struct Bits {
  struct State {
    Term now;
    Term next;
    std::optional<bool> initial;
  };

  std::vector<State> state;
  std::vector<Term> inputs;
  Term initially = true_term;
  Term bad = false_term;
};

Bits blast(Blaster& blaster, System& system, const Cone& cone, const Target& target) {
  Terms& circuit = blaster.circuit();
  Bits bits;
  Term in_range = true_term;
  for (const int input : cone.inputs) {
    const Blaster::Encoding encoding = blaster.encoding(system.inputs[input]);
    bits.inputs.insert(bits.inputs.end(), encoding.bits.begin(), encoding.bits.end());
    in_range = circuit.and_of(in_range, encoding.in_range);
  }
  const Term moves = circuit.and_of(in_range, blaster.bit(cone.possible));
  bits.bad = circuit.and_of(target.on_step ? in_range : true_term, blaster.bit(target.condition));
  bits.initially = blaster.bit(system.initially);
  for (std::size_t index = 0; index < cone.variables.size(); ++index) {
    const StateVariable& variable = system.state[cone.variables[index]];
    const Blaster::Encoding encoding = blaster.encoding(variable.term);
    const std::vector<Term> next = blaster.bits_for(variable.term, cone.next[index]);
    if (!variable.initial) bits.initially = circuit.and_of(bits.initially, encoding.in_range);
    for (int place = 0; place < std::ssize(encoding.bits); ++place) {
      Bits::State& bit = bits.state.emplace_back(
          Bits::State{encoding.bits[place], circuit.ite(moves, next[place], encoding.bits[place])});
      if (variable.initial) bit.initial = (*variable.initial - encoding.base).bit(place);
    }
  }
  return bits;
}

}  // namespace

std::string aiger_file(System& system, const Cone& cone, const Target& target, std::optional<int> longest) {
  Blaster blaster(system.terms);
  Bits bits = blast(blaster, system, cone, target);
  Terms& circuit = blaster.circuit();

  // A bit that may start with either value is an input in the first cycle, and one that starts at 1 is kept negated.
  std::vector<Latch> latches{{circuit.fresh_bool(), true_term}};
  const Term started = latches[0].now;
  Substitution tied(circuit);
  for (const Bits::State& bit : bits.state) {
    const Term held = latches.emplace_back(Latch{circuit.fresh_bool()}).now;
    tied.bind(bit.now, bit.initial ? held.negated_if(*bit.initial)
                                   : circuit.ite(started, held, bits.inputs.emplace_back(circuit.fresh_bool())));
  }
  for (std::size_t index = 0; index < bits.state.size(); ++index) {
    latches[index + 1].next = tied(bits.state[index].next).negated_if(bits.state[index].initial.value_or(false));
  }
  Term counts = true_term;
  if (bits.initially != true_term) {
    const Term began_well = circuit.fresh_bool();
    counts = circuit.ite(started, began_well, tied(bits.initially));
    latches.push_back({began_well, counts});
  }
  if (longest) {
    Term too_late = true_term;
    for (int cycle = target.on_step ? 1 : 0; cycle <= *longest; ++cycle)
      too_late = latches.emplace_back(Latch{circuit.fresh_bool(), too_late}).now;
    counts = circuit.and_of(counts, !too_late);
  }
  const Term bad = circuit.and_of(counts, tied(bits.bad));
  return Writer(circuit, bits.inputs, latches).file(bad);
}

}  // namespace orcheck::inline solver
