// Reading and writing whole files, with POSIX calls since only they can flush to the disk.
#include "document/files.h"

#include "document/error.h"

#include <fmt/core.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <optional>
#include <random>
#include <system_error>

namespace sieve::testbed {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::string_view doing, int error = errno) {
    throw FileError(path.string(), 0,
                    fmt::format("cannot {}: {}", doing, std::generic_category().message(error)));
}

class Descriptor {
public:
    Descriptor(const fs::path& path, int flags)
        : number(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number >= 0)
            ::close(number);
    }

    const int number;
};

bool writeAll(const Descriptor& file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file.number, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            return false;
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return true;
}

std::atomic<int> drafts = 0;
std::atomic<int> endingSignal = 0;

/// The new text of a file, under a name of its own until all of it is on the disk.
class Draft {
public:
    explicit Draft(const fs::path& folder)
        : path_(folder / fmt::format(".sieve2d-{:08x}.tmp", std::random_device()())) {
        ++drafts;
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        if (exists_)
            ::unlink(path_.c_str());
        if (--drafts == 0 && endingSignal != 0)
            std::raise(endingSignal);
    }

    /// Returns false, with errno set, if it fails.
    bool replace(const fs::path& target, std::string_view bytes, std::optional<mode_t> mode) {
        if (isGivenUp())
            return false;
        const Descriptor file(path_, O_WRONLY | O_CREAT | O_EXCL);
        exists_ = file.number >= 0;
        if (exists_ && mode)
            ::fchmod(file.number, *mode); // Some file systems have no permissions to keep.
        if (!exists_ || !writeAll(file, bytes) || ::fsync(file.number) != 0 || isGivenUp() ||
            ::rename(path_.c_str(), target.c_str()) != 0)
            return false;
        exists_ = false;
        return true;
    }

private:
    static bool isGivenUp() {
        errno = EINTR;
        return endingSignal != 0;
    }

    fs::path path_;
    bool exists_ = false;
};

/// Unlike fs::canonical(), also follows a link to a file that is yet to be made.
fs::path behindLinks(fs::path path) {
    std::error_code error;
    while (fs::is_symlink(path, error))
        path = path.parent_path() / fs::read_symlink(path);
    return path;
}

} // namespace

std::string readFile(const fs::path& path) {
    const Descriptor file(path, O_RDONLY);
    struct stat status{};
    if (file.number < 0 || ::fstat(file.number, &status) != 0)
        fail(path, "read it");
    const auto stated = static_cast<std::size_t>(status.st_size);
    std::string text;
    std::array<char, 1 << 16> buffer{};
    // A pipe states no size, so what is read counts too.
    while (std::max(stated, text.size()) <= maximumFileSize) {
        text.reserve(stated);
        const ssize_t count = ::read(file.number, buffer.data(), buffer.size());
        if (count == 0)
            return text;
        if (count < 0 && errno != EINTR)
            fail(path, "read it");
        text.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    throw FileError(
        path.string(), 0,
        fmt::format("the file is larger than the limit of {} MB", maximumFileSize >> 20));
}

void writeFileAtomically(const fs::path& path, std::string_view bytes) {
    struct stat old{};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists ? ::access(path.c_str(), W_OK) != 0 : errno != ENOENT)
        fail(path, "write it");
    // A device or a pipe must be written to, not replaced.
    if (exists && !S_ISREG(old.st_mode)) {
        const Descriptor file(path, O_WRONLY);
        if (file.number < 0 || !writeAll(file, bytes))
            fail(path, "write it");
        return;
    }
    const fs::path target = behindLinks(path);
    Draft draft(target.parent_path());
    if (!draft.replace(target, bytes, exists ? std::optional(old.st_mode) : std::nullopt))
        fail(path, "write it");
}

bool deferUntilDraftsAreGone(int signal) {
    endingSignal = signal;
    return drafts > 0;
}

} // namespace sieve::testbed
