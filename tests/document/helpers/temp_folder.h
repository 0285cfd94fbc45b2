// A folder for one test's files, and for running programs in.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sieve::testbed {

/// A new folder that goes away with its contents.
class TempFolder {
public:
    /// By default its name has a space and another script in it.
    explicit TempFolder(const std::string& stem = "sieve test 筛 ");
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] std::string operator/(std::string_view name) const {
        return (path / name).string();
    }
    /// Makes the folders on the way. Returns the file's path.
    std::string write(std::string_view name, std::string_view text) const; // NOLINT(*-nodiscard)
    [[nodiscard]] std::vector<std::string> list() const;

    struct Outcome {
        int status = 0;
        std::string output;
        std::string errors;
    };
    /// Runs a shell command in the folder.
    Outcome run(const std::string& command) const; // NOLINT(*-nodiscard)
    [[nodiscard]] bool hasProgram(const std::string& name) const;

    std::filesystem::path path;
};

} // namespace sieve::testbed
