#pragma once

#include <string>

#include "frontend/revision.hpp"

namespace orcheck::tools::cli {

/// A revision of the git repository that holds `file`. Throws `InputError` if there is no such thing.
frontend::Revision git_revision(const std::string& name, const std::string& file);

}  // namespace orcheck::tools::cli
