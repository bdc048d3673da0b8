#pragma once

#include "support/json.hpp"
#include "tools/lsp/checker.hpp"
#include "tools/lsp/workspace.hpp"

// The answers to requests about a document, in the protocol's JSON.

namespace orcheck::tools::lsp {

Json definition(Workspace& workspace, const Buffer& buffer, const Json& params);
Json hover(Workspace& workspace, const Buffer& buffer, const Json& params);
Json completion(Workspace& workspace, const Buffer& buffer, const Json& params);
Json document_symbols(Workspace& workspace, const Buffer& buffer, const Json& params);
Json formatting(Workspace& workspace, const Buffer& buffer, const Json& params);

Json diagnostic_of(const Workspace& workspace, const Mark& mark);

}  // namespace orcheck::tools::lsp
