#pragma once

#include <map>
#include <vector>

#include "encode/monitors/monitors.hpp"
#include "solver/system.hpp"

namespace orcheck::encode {

/// Gives each counter that only ever moves one way a twin that stops above the largest value that matters, and uses the
/// twins wherever that changes nothing. What then still depends on a counter has no finite monitor.
/// `conditions` are the terms outside the system that read it; they are rewritten in place.
/// Gives the twin of each counter that has one.
std::map<int, int> saturate(System& system, const std::vector<Counter>& counters, const std::vector<Term*>& conditions);

}  // namespace orcheck::encode
