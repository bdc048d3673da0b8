#pragma once

#include <cstdio>

namespace orcheck::tools::lsp {

/// Speaks the Language Server Protocol until `exit` or the end of the input. Says whether `shutdown` came first.
bool serve(std::FILE* input, std::FILE* output);

}  // namespace orcheck::tools::lsp
