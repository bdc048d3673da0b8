#include <sstream>

#include "frontend/load.hpp"
#include "monitor/hosts/hook.hpp"
#include "monitor/hosts/line_protocol.hpp"
#include "monitor/hosts/mcp_session.hpp"
#include "support/errors.hpp"
#include "support/json.hpp"
#include "tests/fuzz/targets.hpp"

namespace orcheck::fuzz {

/// A line that starts with `>` is an MCP client's, with `<` its server's, and with `!` a hook's. Any other is of the
/// line protocol.
void try_guard(const std::string& bytes) {
  static const Model model = frontend::load_file(ORCHECK_SOURCE_DIR "/tests/fuzz/guard.orch", {.finds_strings = false});
  monitor::guard::Guard guard(model, {});
  monitor::hosts::LineSession session(guard);
  monitor::hosts::McpSession proxy(guard, "r");
  std::istringstream lines(bytes);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('>')) {
      proxy.from_client(line.substr(1), true);
    } else if (line.starts_with('<')) {
      proxy.from_server(line.substr(1));
    } else if (line.starts_with('!')) {
      accepts([&] { answer_hook(guard, monitor::hosts::HookHost::claude_code, line.substr(1)); });
    } else if (const std::string answer = session.answer(line, true);
               !Json::accept(answer) || answer.find('\n') != answer.size() - 1) {
      throw InternalFault("this answer is not one line of JSON: " + answer);
    }
  }
  if (!guard.failure().empty()) throw InternalFault(guard.failure());
}

}  // namespace orcheck::fuzz
