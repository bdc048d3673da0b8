#pragma once

#include <string>
#include <string_view>
#include <vector>

// The specs that a project can start from.

namespace orcheck::tools::init {

struct LibraryFile {
  std::string_view spec;
  std::string name;
  std::string_view text;
};

std::vector<LibraryFile> library_files();

/// Under the names that they get in a project. Throws `InputError` if there is no such spec.
std::vector<LibraryFile> files_of_spec(const std::string& spec);

/// For each spec its name, and below that what it is about.
std::string library_listing();

/// The page of the manual that has the whole language by example.
std::string_view guide();

}  // namespace orcheck::tools::init
