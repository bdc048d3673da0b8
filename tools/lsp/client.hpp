#pragma once

#include "support/json.hpp"

namespace orcheck::tools::lsp {

/// What an editor has said that it understands. Each function turns an answer in its richest form into that.
class Client {
 public:
  explicit Client(const Json& capabilities = {}) : abilities_(member(capabilities, "textDocument")) {}

  Json answer(const std::string& method, const std::string& uri, Json answer) const;
  Json diagnostic(Json diagnostic) const;

 private:
  void add_symbols(Json symbols, const std::string& uri, const Json& container, Json& out) const;

  Json abilities_;
};

}  // namespace orcheck::tools::lsp
