#include "frontend/load.hpp"
#include "support/errors.hpp"
#include "tests/fuzz/targets.hpp"

namespace orcheck::fuzz {
namespace {

/// It has the names that the tree's own `.cat` files use, since those are the seeds.
constexpr const char* model = R"(
type Form = id[2]
user { event Edit(form: Form)  event Confirm(form: Form) }
service app {
  read CheckForm(form: Form) -> (ok: bool)
  write MarkReady(form: Form)
}
events Passed = CheckForm(ok: true)
spec { cat "rules.cat" }
safeguard ideal
)";

bool loads_with(const std::string& rules) {
  const frontend::Revision files{"fuzz", [&](const std::string& path) -> std::string {
                                   if (path == "rules.cat") return rules;
                                   if (path.ends_with(".cat")) return "let before = po^-1\n";
                                   throw InputError({}, "there is no such file");
                                 }};
  return accepts([&] { frontend::load_text("model.orch", model, {.revision = &files}); });
}

}  // namespace

void try_cat(const std::string& bytes) {
  static const bool model_is_sound = loads_with("acyclic po");
  if (!model_is_sound) throw InternalFault("the model around the fuzzed file does not load");
  loads_with(bytes);
}

}  // namespace orcheck::fuzz
