#include "frontend/load.hpp"
#include "monitor/audit/audit.hpp"
#include "tests/fuzz/targets.hpp"
#include "tools/init/starter.hpp"

namespace orcheck::fuzz {

void try_log(const std::string& bytes) {
  static const Model model = frontend::load_file(ORCHECK_SOURCE_DIR "/tests/fuzz/logs.orch");
  const std::string path = scratch_file(bytes);
  accepts([&] { monitor::audit(model, path); });

  tools::init::Starter starter;
  accepts([&] { starter = tools::init::starter_from(path); });
  // What `init` writes must load, so here even an `InputError` is a finding.
  const frontend::Revision no_files{"fuzz",
                                    [](const std::string&) -> std::string { throw InputError({}, "it is no import"); }};
  if (!starter.model.empty()) frontend::load_text("starter.orch", starter.model, {.revision = &no_files});
}

}  // namespace orcheck::fuzz
