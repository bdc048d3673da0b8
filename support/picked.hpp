#pragma once

#include <vector>

namespace orcheck::inline support {

/// The entries at these positions.
template <class Entry>
std::vector<Entry> picked(const std::vector<Entry>& entries, const std::vector<int>& positions) {
  std::vector<Entry> result;
  result.reserve(positions.size());
  for (const int position : positions) result.push_back(entries[position]);
  return result;
}

}  // namespace orcheck::inline support
