// The files that one run of a command writes: all of them, or none.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "formats/files.hpp"
#include "formats/text_writer.hpp"

namespace elbowroom::cli {

/// A way to write a result.
struct Format {
  std::string extension;
  std::function<void(TextWriter&)> write;
  std::string edit_of;  ///< The input that this is a new version of, and so may replace.
};

/// Outputs are added before the work starts, so that a bad name costs no time.
class Outputs {
 public:
  /// Names a file that is read. No output that is added later may replace it.
  void protect(std::string input) { inputs_.push_back(std::move(input)); }

  /// Plans to write `path`, which `option` named, in the format of its extension. Without one it gets the first.
  void add(const std::string& option, const std::string& path, const std::vector<Format>& formats);

  [[nodiscard]] bool uses_standard_output() const;

  /// Gives the first output the start of its bytes. False if it is a pipe whose reader has gone.
  bool write_ahead(std::string_view bytes);
  [[nodiscard]] bool has_begun() const { return has_begun_; }

  /// Writes them all. If that fails, no file has changed.
  void write();

 private:
  struct Output {
    std::string option;
    std::unique_ptr<OutputFile> file;
    std::function<void(TextWriter&)> write;
  };

  std::vector<std::string> inputs_;
  std::vector<Output> outputs_;
  bool has_begun_ = false;
};

}  // namespace elbowroom::cli
