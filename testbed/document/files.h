// Reading and writing whole files. Each function throws FileError with the system's reason.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sieve::testbed {

inline constexpr std::size_t maximumFileSize = std::size_t{128} << 20;

std::string readFile(const std::filesystem::path& path);

/// Leaves either the old file or the whole new one, whatever happens. It keeps the old file's
/// permissions, writes through a symbolic link, and refuses a file that is read-only.
void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// For the handler of a signal that ends the program. Returns true if a file is being written: that
/// is then given up, its draft is removed, and the signal is raised again.
bool deferUntilDraftsAreGone(int signal);

} // namespace sieve::testbed
