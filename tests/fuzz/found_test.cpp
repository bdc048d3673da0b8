#include <doctest/doctest.h>

#include <filesystem>

#include "frontend/source_file.hpp"
#include "tests/fuzz/targets.hpp"

namespace orcheck::fuzz {
namespace {

namespace fs = std::filesystem;

void require_no_finding(const std::string& target, const std::string& path) {
  CAPTURE(path);
  const std::string bytes = frontend::Sources().bytes(path);
  CHECK_NOTHROW(target_named(target)(bytes));
}

TEST_CASE("no target fails on a seed, or on what fuzzing has found") {
  require_no_finding("models", ORCHECK_SOURCE_DIR "/examples/refund/refund.orch");
  require_no_finding("cat", ORCHECK_SOURCE_DIR "/tests/models/designs/readiness.cat");
  require_no_finding("logs", ORCHECK_SOURCE_DIR "/tests/logs/story.chat.json");
  require_no_finding("traces", ORCHECK_SOURCE_DIR "/examples/refund/scenarios/all_refunded.json");

  require_no_finding("guard", ORCHECK_SOURCE_DIR "/tests/fuzz/guard.lines");
  CHECK_NOTHROW(try_pattern("(?i)^a+\\b.[^/]\nAa é"));

  const fs::path found = ORCHECK_SOURCE_DIR "/tests/fuzz/found";
  if (!fs::exists(found)) return;  // Git keeps no empty folder.
  for (const fs::path& folder : fs::directory_iterator(found)) {
    for (const fs::path& file : fs::directory_iterator(folder)) require_no_finding(folder.filename(), file);
  }
}

}  // namespace
}  // namespace orcheck::fuzz
