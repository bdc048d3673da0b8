#include "encode/storage.hpp"

#include <fmt/core.h>

namespace orcheck::encode {
namespace {

constexpr std::int64_t most_entries = 50'000'000;

}  // namespace

void require_room(Int entries, const std::string& what, const Location& where) {
  if (entries <= most_entries) return;
  throw InputError(
      where,
      fmt::format("with {}, the state has {} entries, and the limit for a search is 50,000,000", what, entries.str()),
      "each cell of a map and each possible member of a set is one, so use smaller types");
}

void require_room(const Model& model) {
  Int entries = 0;
  for (const Variable& variable : model.variables) {
    entries += entries_of(variable.type) * variable.cell_count;
    require_room(entries, "the variable " + variable.name, variable.location);
  }
}

}  // namespace orcheck::encode
