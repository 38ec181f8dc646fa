#include "outputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom::cli {
namespace {

const Format& format_for(const std::string& option, const OutputFile& file, const std::vector<Format>& formats) {
  std::string extension = extension_of(file.name());
  if (extension == ".htm") extension = ".html";
  std::string known;
  for (const Format& format : formats) {
    if (format.extension == extension || (!file.is_stream() && file.is_at(format.edit_of))) return format;
    known += (known.empty() ? "" : &format == &formats.back() ? " or " : ", ") + format.extension;
  }
  if (extension.empty()) return formats.front();
  throw Error(fmt::format("{}: {} writes {}, not {}", file.name(), option, known, extension));
}

void send(OutputFile& file, std::string_view bytes) {
  file.is_standard_output() && output_is_terminal() ? file.write(without_controls(bytes)) : file.write(bytes);
}

}  // namespace

void Outputs::add(const std::string& option, const std::string& path, const std::vector<Format>& formats) {
  auto file = std::make_unique<OutputFile>(path);
  const Format& format = format_for(option, *file, formats);
  for (const std::string& input : inputs_) {
    if (!file->is_stream() && input != format.edit_of && file->is_at(input == "-" ? "/dev/stdin" : input)) {
      throw Error(fmt::format("{}: {} would overwrite this input; choose another name", path, option));
    }
  }
  for (const Output& other : outputs_) {
    if (file->is_at(other.file->target()) && path != "/dev/null") {
      throw Error(fmt::format("{}: both {} and {} would write to it", file->name(), other.option, option));
    }
  }
  outputs_.push_back({option, std::move(file), format.write});
}

bool Outputs::uses_standard_output() const {
  return std::ranges::any_of(outputs_, [](const Output& output) { return output.file->is_standard_output(); });
}

bool Outputs::write_ahead(std::string_view bytes) {
  has_begun_ = true;
  OutputFile& file = *outputs_.front().file;
  send(file, bytes);
  return !file.is_abandoned();
}

void Outputs::write() {
  clear_progress();
  // Drafts can be taken back and streams cannot, so drafts go first. Only the renames are left to the end.
  std::stable_partition(outputs_.begin(), outputs_.end(),
                        [](const Output& output) { return !output.file->is_stream(); });
  try {
    for (const Output& output : outputs_) {
      const TextWriter::Drain drain = [&](std::string_view piece) { send(*output.file, piece); };
      TextWriter out(drain);
      output.write(out);
      drain(out.view());
      output.file->finish();
    }
    for (const Output& output : outputs_) output.file->name_draft();
    for (const Output& output : outputs_) output.file->commit();
  } catch (...) {
    outputs_.clear();  // removes the drafts now, since a command may never be destroyed
    throw;
  }
}

}  // namespace elbowroom::cli
