#include "tools/lsp/client.hpp"

#include <sstream>
#include <utility>

namespace orcheck::tools::lsp {
namespace {

/// Every client knows the kinds of symbol and of completion up to here.
constexpr int last_basic_kind = 18;
constexpr int variable_symbol = 13;
constexpr int value_completion = 12;

bool lists(const Json& list, const Json& entry) { return std::find(list.begin(), list.end(), entry) != list.end(); }

/// One that names its kinds has promised to cope with any other.
void narrow_kind(Json& item, const Json& kinds, int otherwise) {
  if (item["kind"] > last_basic_kind && member(kinds, "valueSet").is_null()) item["kind"] = otherwise;
}

std::string without_fences(const std::string& markdown) {
  std::istringstream lines(markdown);
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("```")) text += (text.empty() ? "" : "\n") + line;
  }
  return text;
}

}  // namespace

void Client::add_symbols(Json symbols, const std::string& uri, const Json& container, Json& out) const {
  const Json& abilities = member(abilities_, "documentSymbol");
  for (Json& symbol : symbols) {
    narrow_kind(symbol, member(abilities, "symbolKind"), variable_symbol);
    Json children = std::exchange(symbol["children"], Json::array());
    if (member(abilities, "hierarchicalDocumentSymbolSupport") == true) {
      add_symbols(std::move(children), uri, {}, symbol["children"]);
      out.push_back(std::move(symbol));
      continue;
    }
    out.push_back(
        {{"name", symbol["name"]}, {"kind", symbol["kind"]}, {"location", {{"uri", uri}, {"range", symbol["range"]}}}});
    if (!container.is_null()) out.back()["containerName"] = container;
    add_symbols(std::move(children), uri, symbol["name"], out);
  }
}

Json Client::answer(const std::string& method, const std::string& uri, Json answer) const {
  if (answer.is_null()) return answer;
  if (method == "textDocument/documentSymbol") add_symbols(std::exchange(answer, Json::array()), uri, {}, answer);
  if (method == "textDocument/hover" && !lists(member(member(abilities_, "hover"), "contentFormat"), "markdown"))
    answer["contents"] = {{"kind", "plaintext"}, {"value", without_fences(answer["contents"]["value"])}};
  if (method == "textDocument/completion") {
    for (Json& item : answer)
      narrow_kind(item, member(member(abilities_, "completion"), "completionItemKind"), value_completion);
  }
  return answer;
}

Json Client::diagnostic(Json diagnostic) const {
  if (member(member(abilities_, "publishDiagnostics"), "relatedInformation") == true) return diagnostic;
  std::string message = diagnostic["message"];
  for (const Json& step : member(diagnostic, "relatedInformation"))
    message += "\n" + step["message"].get<std::string>();
  diagnostic["message"] = message;
  diagnostic.erase("relatedInformation");
  return diagnostic;
}

}  // namespace orcheck::tools::lsp
