#include "formats/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <utility>

#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

namespace fs = std::filesystem;

/// The drafts that exist now, where a signal handler can find them. More than this many at once go unlisted.
std::array<std::atomic<const char*>, 16> drafts;

void relist_draft(const char* from, const char* to) {
  for (auto& slot : drafts) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

std::string cause(int error) { return std::generic_category().message(error); }

/// Such a name stands for something already open, even where that is a regular file.
bool names_descriptor(const fs::path& path) {
  return path == "/dev/stderr" || path.parent_path() == "/dev/fd" || path.parent_path() == "/proc/self/fd";
}

/// Follows links, even to a file that is not there yet. The caller has ruled out a loop.
fs::path link_target(fs::path path) {
  std::error_code absent;
  while (fs::is_symlink(path, absent)) path = path.parent_path() / fs::read_symlink(path);
  return fs::weakly_canonical(fs::absolute(path));
}

}  // namespace

std::string input_name(const fs::path& path) { return path == "-" ? "standard input" : path.string(); }

std::string extension_of(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return extension;
}

std::string read_file(const fs::path& path) {
  const auto failure = [&](std::string_view why) { return Error(fmt::format("{}: {}", input_name(path), why)); };
  const auto close = [](std::FILE* opened) { return opened == stdin ? 0 : std::fclose(opened); };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close);
  struct stat status {};
  if (!file || ::fstat(::fileno(file.get()), &status) != 0) throw failure(cause(errno));

  // Asking for a byte more than a file holds finds its end in the same read. A pipe has no size, and is read in steps.
  constexpr std::size_t pipe_step = 1 << 16;
  std::string bytes;
  for (std::size_t step = static_cast<std::size_t>(status.st_size) + 1; !std::feof(file.get()); step = pipe_step) {
    const std::size_t used = bytes.size();
    if (used + step > largest_file) throw failure("it is larger than the limit of 2 GiB");
    bytes.resize(used + step);
    bytes.resize(used + std::fread(bytes.data() + used, 1, step, file.get()));
    if (std::ferror(file.get())) throw failure(cause(errno));
  }
  return bytes;
}

OutputFile::OutputFile(const fs::path& path) : name_(path.string()), target_(path) {
  if (path.empty()) throw Error("the name of a file to write is empty");
  if (path == "-" || path == "/dev/stdout") {
    name_ = "standard output";
    target_ = "-";
    return;
  }
  struct stat status {};
  replaces_ = ::stat(path.c_str(), &status) == 0;
  if (!replaces_ && errno != ENOENT) fail(errno);
  if (replaces_ && S_ISDIR(status.st_mode)) fail(EISDIR);
  // A rename would get round the file's own protection.
  if (replaces_ && ::access(path.c_str(), W_OK) != 0) fail(errno);
  if (names_descriptor(path) || (replaces_ && !S_ISREG(status.st_mode))) return;

  target_ = link_target(path);
  const fs::path folder = target_.parent_path();
  if (::access(folder.c_str(), W_OK | X_OK) != 0) {
    throw Error(fmt::format("{}: cannot write in the folder {}: {}", name_, folder.string(), cause(errno)));
  }
  std::random_device random;
  draft_ = folder / fmt::format(".elbowroom-{:08x}{:08x}.part", random(), random());
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (is_stream()) return;
  if (stage_ == Stage::open || stage_ == Stage::finished) ::unlink(draft_.c_str());
  relist_draft(draft_.c_str(), nullptr);
}

void OutputFile::fail(int error) const { throw Error(fmt::format("{}: cannot be written: {}", name_, cause(error))); }

void OutputFile::open() {
  if (is_stream()) {
    descriptor_ =
        is_standard_output() ? ::dup(STDOUT_FILENO) : ::open(target_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  } else {
    relist_draft(nullptr, draft_.c_str());
    // The draft of a private file is never open to others, not even until it has that file's permissions.
    descriptor_ = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces_ ? 0600 : 0666);
  }
  if (descriptor_ < 0) fail(errno);
  stage_ = Stage::open;
}

void OutputFile::write(std::string_view bytes) {
  if (stage_ == Stage::unopened) open();
  while (!bytes.empty() && !abandoned_) {
    const auto written = ::write(descriptor_, bytes.data(), std::min(bytes.size(), std::size_t{1} << 30));
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EPIPE) {
      abandoned_ = true;
    } else if (errno != EINTR) {
      fail(errno);
    }
  }
}

void OutputFile::finish() {
  if (stage_ == Stage::unopened) open();
  if (stage_ != Stage::open) return;
  struct stat old {};
  if (!is_stream() && ::stat(target_.c_str(), &old) == 0) {
    // Only root can hand on the owner, and some file systems keep no permissions. Neither is a reason to fail.
    [[maybe_unused]] const bool owned = ::fchown(descriptor_, old.st_uid, old.st_gid) == 0 ||
                                        ::fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid) == 0;
    ::fchmod(descriptor_, old.st_mode & 0777);
    // Without this, a power cut just after the rename could leave neither the old bytes nor the new.
    if (::fsync(descriptor_) != 0 && errno != EINVAL) fail(errno);
  }
  if (::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
  stage_ = Stage::finished;
}

void OutputFile::commit() {
  finish();
  if (!is_stream() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail(errno);
  stage_ = Stage::committed;
}

bool OutputFile::is_at(const fs::path& path) const {
  std::error_code absent;
  return target_ == path || fs::equivalent(target_, path, absent);
}

void OutputFile::remove_drafts() noexcept {
  for (const auto& slot : drafts) {
    if (const char* draft = slot.load()) ::unlink(draft);
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace elbowroom
