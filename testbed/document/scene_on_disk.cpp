// Watches and rewrites a document's file.
#include "document/scene_on_disk.h"

#include "document/files.h"
#include "document/json.h"

#include <fmt/core.h>

#include <utility>

namespace sieve::testbed {
namespace {

namespace fs = std::filesystem;

std::size_t hashOf(std::string_view text) { return std::hash<std::string_view>{}(text); }

/// name.bak, or name.2.bak and so on if that holds something else.
fs::path nameForCopy(const fs::path& path, std::string_view text) {
    for (int number = 1;; ++number) {
        fs::path copy = path;
        copy += number == 1 ? ".bak" : fmt::format(".{}.bak", number);
        if (std::error_code error; !fs::exists(copy, error) || readFile(copy) == text)
            return copy;
    }
}

} // namespace

std::size_t stampOf(std::span<const fs::path> files) {
    std::string facts;
    std::error_code error;
    for (const fs::path& file : files)
        facts += fmt::format("{} {} ", fs::last_write_time(file, error).time_since_epoch().count(),
                             fs::file_size(file, error));
    return hashOf(facts);
}

void SceneOnDisk::accept(std::string_view text) {
    acceptedHash_ = hashOf(text);
    lookedAt_.reset();
    reported_ = false;
}

std::string SceneOnDisk::write(std::string_view text, bool mayReplaceUnseen) {
    std::string note;
    fs::path newCopy;
    std::error_code error;
    if (fs::is_regular_file(path_, error)) {
        const std::string old = readFile(path_);
        const bool unseen = !mayReplaceUnseen && hashOf(old) != acceptedHash_ && old != text;
        if (unseen || hasComments(old)) {
            const fs::path copy = nameForCopy(path_, old);
            if (!fs::exists(copy, error))
                writeFileAtomically(newCopy = copy, old);
            note = fmt::format("{}; the old text is in {}.",
                               unseen ? "The file had changed on disk" : "Saving drops comments",
                               copy.filename().string());
        }
    }
    try {
        writeFileAtomically(path_, text);
    } catch (const FileError&) {
        fs::remove(newCopy, error); // The old text is still in its own file.
        throw;
    }
    accept(text);
    return note;
}

bool SceneOnDisk::changed() {
    std::error_code error;
    if (!fs::is_regular_file(path_, error))
        return false; // Some editors remove a file for a moment while they save it.
    const std::size_t stamp = stampOf({&path_, 1});
    if (std::exchange(lookedAt_, stamp) == stamp)
        return false;
    bool differs = true;
    try {
        differs = hashOf(readFile(path_)) != acceptedHash_;
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the reload will report it
    }
    // Going back to the accepted text is news too, if a broken one was reported in between.
    return std::exchange(reported_, differs) || differs;
}

} // namespace sieve::testbed
