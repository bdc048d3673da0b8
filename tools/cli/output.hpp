#pragma once

#include <string>
#include <vector>

namespace orcheck::tools::cli {

/// Where results go: standard output as they come, or a file that is written whole or not at all.
/// A failure is an `InputError`.
class Output {
 public:
  /// An empty path is standard output. A path that cannot be written, or is one of the inputs, is refused at once.
  Output(std::string path, const std::vector<std::string>& inputs);

  bool has_colour() const;
  bool is_empty() const { return empty_; }
  void write(const std::string& text);
  /// If nothing was written, an existing file stays as it is.
  void finish();

 private:
  std::string path_;
  std::string pending_;
  bool empty_ = true;
};

}  // namespace orcheck::tools::cli
