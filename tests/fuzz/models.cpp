#include "frontend/format/format.hpp"
#include "frontend/load.hpp"
#include "support/errors.hpp"
#include "tests/fuzz/targets.hpp"
#include "tools/lsp/outline.hpp"

namespace orcheck::fuzz {
namespace {

/// Stands in for every file that a model names, so that none is read from the disk.
std::string any_file(const std::string& path) {
  if (path.ends_with(".cat")) return "acyclic po as ordered\n";
  if (path.ends_with(".orch")) return "const BUG = 0\nconst N = 2\ntype Part = id[N]\n";
  throw InputError({}, "there is no such file");
}

bool loads(const std::string& text) {
  const frontend::Revision files{"fuzz", any_file};
  return accepts([&] { frontend::load_text("model.orch", text, {.revision = &files}); });
}

}  // namespace

void try_model(const std::string& bytes) {
  const tools::lsp::Outline outline(std::make_shared<const SourceFile>(SourceFile{"model.orch", bytes}));
  const bool is_model = loads(bytes);

  std::string formatted;
  if (!accepts([&] { formatted = frontend::format_model("model.orch", bytes); })) {
    if (is_model) throw InternalFault("a model loads, but cannot be formatted");
    return;
  }
  if (formatted != bytes && frontend::format_model("model.orch", formatted) != formatted)
    throw InternalFault("formatting twice differs from formatting once");
}

}  // namespace orcheck::fuzz
