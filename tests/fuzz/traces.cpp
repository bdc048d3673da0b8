#include <nlohmann/json.hpp>
#include <sstream>

#include "frontend/load.hpp"
#include "scenarios/conform/server.hpp"
#include "scenarios/replay/stored.hpp"
#include "scenarios/trace_json.hpp"
#include "tests/fuzz/targets.hpp"

namespace orcheck::fuzz {
namespace {

void serve(const Model& model, const std::string& bytes) {
  scenarios::Server server(std::make_shared<const Model>(model));
  std::istringstream lines(bytes);
  try {
    for (std::string line; std::getline(lines, line);) server.receive(scenarios::object_from(line));
  } catch (const scenarios::Misfit&) {
    // `serve` ends at the first line that does not fit.
  }
}

}  // namespace

void try_trace(const std::string& bytes) {
  static const std::array models{frontend::load_file(ORCHECK_SOURCE_DIR "/examples/refund/refund.orch"),
                                 frontend::load_file(ORCHECK_SOURCE_DIR "/tests/fuzz/traces.orch")};
  std::vector<scenarios::StoredTrace> traces;
  accepts([&] { traces = scenarios::read_traces(scratch_file(bytes)); });
  for (const Model& model : models) {
    for (const scenarios::StoredTrace& stored : traces)
      accepts([&] { scenarios::trace_json(model, scenarios::replay(model, stored).story).dump(); });
    serve(model, bytes);
  }
}

}  // namespace orcheck::fuzz
