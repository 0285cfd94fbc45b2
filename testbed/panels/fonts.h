// The typefaces. Glyphs beyond Latin-1 are loaded when a text first needs them, from whichever
// installed font has them, so that names show in any script without a huge texture.
#pragma once

#include <imgui.h>

#include <array>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sieve::testbed {

enum class Face { Body, Strong, Small, Mono, Title };

class Fonts {
public:
    struct Source {
        std::string file;
        int index = 0;
        std::vector<ImWchar> ranges{0}; ///< First and last of each run, then 0, as ImGui has it.

        void include(ImWchar first, ImWchar last) {
            ranges.insert(ranges.end() - 1, {first, last});
        }
    };

    static constexpr const char* textPattern = "Open Sans,sans-serif";
    /// The best match that has the character; without a file if no font has it.
    static Source find(const char* pattern, char32_t character);
    /// Throws, with what to install, if no font has it.
    static Source findRequired(const char* pattern, char32_t character);

    /// Finds the font files. Throws if one is not installed.
    Fonts();

    /// Notes the characters of `text`. Those that are new show after the next load().
    void require(std::string_view text);
    [[nodiscard]] bool hasNewCharacters() const { return !newCharacters_.empty(); }
    /// Fills ImGui's atlas anew. Only between frames.
    void load(float pixelsPerPoint);

    [[nodiscard]] ImFont* operator[](Face face) const { return faces_[static_cast<int>(face)]; }

private:
    static ImFont* add(const Source& source, float pixels, bool merged);
    void findFallback(ImWchar character);

    Source regular_;
    Source semibold_;
    Source mono_;
    Source icons_;
    std::vector<Source> fallbacks_;
    std::set<ImWchar> characters_;
    std::vector<ImWchar> newCharacters_;
    std::array<ImFont*, 5> faces_{};
};

} // namespace sieve::testbed
