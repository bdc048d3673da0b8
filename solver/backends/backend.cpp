#include "solver/backends/backend.hpp"

#include <algorithm>

#include "solver/backends/backends.hpp"
#include "support/errors.hpp"

namespace orcheck::inline solver {
namespace {

const std::vector<BackendEntry>& entries() {
  static const std::vector<BackendEntry> linked{
#ifdef ORCHECK_CADICAL
      cadical_backend(),
#endif
#ifdef ORCHECK_Z3
      z3_backend(),
#endif
#ifdef ORCHECK_CVC5
      cvc5_backend(),
#endif
  };
  return linked;
}

const BackendEntry& entry(Backend backend) {
  const auto found = std::ranges::find(entries(), backend, &BackendEntry::backend);
  if (found == entries().end()) throw InternalFault(name_of(backend) + " is not part of this build");
  return *found;
}

}  // namespace

std::vector<Backend> linked_backends() {
  std::vector<Backend> backends;
  for (const BackendEntry& linked : entries()) backends.push_back(linked.backend);
  return backends;
}

Backend word_level_backend(Backend wanted) {
  const auto has_words = [](Backend backend) { return backend == Backend::z3 || backend == Backend::cvc5; };
  return has_words(wanted) ? wanted : std::ranges::find_if(entries(), has_words, &BackendEntry::backend)->backend;
}

std::string name_of(Backend backend) {
  switch (backend) {
    case Backend::z3: return "z3";
    case Backend::cvc5: return "cvc5";
    case Backend::cadical: return "cadical";
    case Backend::builtin: return "builtin";
    case Backend::automatic: break;
  }
  return "auto";
}

std::string version_of(Backend backend) { return entry(backend).version(); }

std::unique_ptr<Solver> make_solver(const Terms& terms, SolverChoice choice) {
  if (choice.skeleton != Backend::automatic) return make_layered_solver(terms, choice);
  if (choice.backend == Backend::builtin) return make_builtin_solver(terms);
  return entry(choice.backend).make(terms, choice);
}

}  // namespace orcheck::inline solver
