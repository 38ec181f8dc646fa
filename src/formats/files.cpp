#include "formats/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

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
  // For a file that is not there, the whole path would be searched one folder at a time.
  return fs::weakly_canonical(fs::absolute(path).parent_path()) / path.filename();
}

/// A program may be started with standard output or error closed. A file that took its number would get its text.
int copy_of(int descriptor) { return ::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1); }

int open_to_write(const fs::path& path, int flags, mode_t mode = 0) {
  const int opened = ::open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, mode);
  if (opened < 0 || opened > STDERR_FILENO) return opened;
  const int copy = copy_of(opened);
  ::close(opened);
  return copy;
}

/// Negative where the system or the disk has no such files.
int open_nameless([[maybe_unused]] const fs::path& folder, [[maybe_unused]] mode_t mode) {
#ifdef __linux__
  if (::access("/proc/self/fd", X_OK) == 0) return open_to_write(folder, O_TMPFILE, mode);
#endif
  return -1;
}

/// For a file from `open_nameless`. It fails if the name is taken.
bool give_name(int descriptor, const fs::path& name) {
  const std::string nameless = fmt::format("/proc/self/fd/{}", descriptor);
  return ::linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

/// Only root can hand on the owner, and some file systems keep no permissions. Neither is a reason to fail.
void copy_permissions([[maybe_unused]] const fs::path& from, const struct stat& old, int to) {
  const bool same_group =
      ::fchown(to, old.st_uid, old.st_gid) == 0 || ::fchown(to, static_cast<uid_t>(-1), old.st_gid) == 0;
#ifdef __linux__
  // Beside an access list, the group's bits are the most that anyone on it may do, and not what the group may.
  constexpr const char* access_list = "system.posix_acl_access";
  std::string list(XATTR_SIZE_MAX, '\0');
  const auto size = ::getxattr(from.c_str(), access_list, list.data(), list.size());
  size > 0 ? ::fsetxattr(to, access_list, list.data(), size, 0) : ::fremovexattr(to, access_list);
#endif
  // Another group gets no more than everybody had.
  ::fchmod(to, old.st_mode & (same_group ? 0777 : 0707 | (old.st_mode & 07) << 3));
}

}  // namespace

std::string input_name(const fs::path& path) { return path == "-" ? "standard input" : path.string(); }

std::string extension_of(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return extension;
}

void check_file_size(std::uintmax_t size, std::string_view name, std::uintmax_t most_bytes) {
  if (size <= most_bytes) return;
  throw Error(fmt::format("{}: it is larger than the limit of {}", name,
                          most_bytes == largest_file ? "2 GiB" : fmt::format("{} bytes", most_bytes)));
}

std::string read_file(const fs::path& path, std::uintmax_t most_bytes) {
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
    check_file_size(used + step - 1, input_name(path), most_bytes);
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
  thread_local std::random_device random;  // opening it takes longer than writing a small file
  draft_ = folder / fmt::format(".elbowroom-{:08x}{:08x}.part", random(), random());
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (is_stream()) return;
  if (draft_has_name_) ::unlink(draft_.c_str());
  relist_draft(draft_.c_str(), nullptr);
}

void OutputFile::fail(int error) const { throw Error(fmt::format("{}: cannot be written: {}", name_, cause(error))); }

void OutputFile::open() {
  if (is_stream()) {
    descriptor_ = is_standard_output() ? copy_of(STDOUT_FILENO) : open_to_write(target_, O_APPEND);
  } else {
    relist_draft(nullptr, draft_.c_str());
    // The draft of a private file is never open to others, not even until it has that file's permissions.
    const mode_t mode = replaces_ ? 0600 : 0666;
    descriptor_ = open_nameless(draft_.parent_path(), mode);
    draft_has_name_ = descriptor_ < 0;
    if (draft_has_name_) descriptor_ = open_to_write(draft_, O_CREAT | O_EXCL, mode);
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
    } else if (errno == EAGAIN) {
      // The program that started this one may have set their pipe not to block.
      pollfd room{.fd = descriptor_, .events = POLLOUT, .revents = 0};
      ::poll(&room, 1, -1);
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
    copy_permissions(target_, old, descriptor_);
    // Without this, a power cut just after the rename could leave neither the old bytes nor the new.
    if (::fsync(descriptor_) != 0 && errno != EINVAL) fail(errno);
  }
  stage_ = Stage::finished;
}

void OutputFile::name_draft() {
  finish();
  if (stage_ != Stage::finished) return;
  if (!is_stream() && !draft_has_name_) {
    if (!give_name(descriptor_, draft_)) fail(errno);
    draft_has_name_ = true;
  }
  if (::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
  stage_ = Stage::named;
}

void OutputFile::commit() {
  finish();
  // A new file needs no rename. If another has taken the name meanwhile, that is replaced below.
  if (stage_ == Stage::finished && !is_stream() && !replaces_ && !draft_has_name_ && give_name(descriptor_, target_)) {
    stage_ = Stage::committed;
    if (::close(std::exchange(descriptor_, -1)) == 0) return;
    // Some file systems report a failed write only now.
    const int error = errno;
    ::unlink(target_.c_str());
    fail(error);
  }
  name_draft();
  if (!is_stream() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail(errno);
  draft_has_name_ = false;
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
