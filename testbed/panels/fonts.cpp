// Finds fonts with fontconfig and loads them into ImGui.
#include "panels/fonts.h"

#include "panels/icons.h"

#include <fontconfig/fontconfig.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

namespace sieve::testbed {
namespace {

constexpr ImWchar lastOfLatin1 = 0xFF;

using PatternPointer = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;

template <class Visitor> void forEachCharacter(std::string_view text, Visitor visit) {
    const char* end = text.data() + text.size();
    for (const char* at = text.data(); at < end;) {
        unsigned character = static_cast<unsigned char>(*at);
        at += character < 0x80 ? 1 : std::max(1, ImTextCharFromUtf8(&character, at, end));
        visit(static_cast<ImWchar>(character));
    }
}

ImWchar characterOf(std::string_view icon) {
    ImWchar result = 0;
    forEachCharacter(icon, [&](ImWchar character) { result = character; });
    return result;
}

} // namespace

Fonts::Fonts()
    : regular_(findRequired(textPattern, 'a')),
      semibold_(findRequired("Open Sans,sans-serif:weight=180", 'a')),
      mono_(findRequired("DejaVu Sans Mono,monospace", 'a')),
      icons_(findRequired("forkawesome,FontAwesome", characterOf(icon::select))) {
    for (Source* source : {&regular_, &semibold_, &mono_}) {
        source->include(' ', lastOfLatin1);
    }
    for (const char* glyph : icon::all) {
        characters_.insert(characterOf(glyph));
        icons_.include(characterOf(glyph), characterOf(glyph));
    }
    require("…–—‘’“”→");
}

Fonts::Source Fonts::find(const char* pattern, char32_t character) {
    const PatternPointer wanted(FcNameParse(reinterpret_cast<const FcChar8*>(pattern)),
                                FcPatternDestroy);
    FcCharSet* characters = FcCharSetCreate();
    FcCharSetAddChar(characters, character);
    FcPatternAddCharSet(wanted.get(), FC_CHARSET, characters);
    FcCharSetDestroy(characters);
    FcPatternAddBool(wanted.get(), FC_OUTLINE, FcTrue);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());

    FcResult result{};
    const PatternPointer match(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
    FcChar8* file = nullptr;
    Source source;
    if (match && FcPatternGetString(match.get(), FC_FILE, 0, &file) == FcResultMatch &&
        FcPatternGetCharSet(match.get(), FC_CHARSET, 0, &characters) == FcResultMatch &&
        FcCharSetHasChar(characters, character) == FcTrue) {
        source.file = reinterpret_cast<const char*>(file);
        FcPatternGetInteger(match.get(), FC_INDEX, 0, &source.index);
    }
    return source;
}

Fonts::Source Fonts::findRequired(const char* pattern, char32_t character) {
    Source source = find(pattern, character);
    if (source.file.empty()) {
        throw std::runtime_error("a font is missing: install Open Sans and Fork Awesome "
                                 "(on Debian, fonts-open-sans and fonts-fork-awesome)");
    }
    return source;
}

void Fonts::require(std::string_view text) {
    forEachCharacter(text, [&](ImWchar character) {
        if (character > lastOfLatin1 && characters_.insert(character).second) {
            newCharacters_.push_back(character);
        }
    });
}

void Fonts::findFallback(ImWchar character) {
    for (Source* source : {&regular_, &semibold_, &mono_}) {
        source->include(character, character);
    }
    const Source found = find("DejaVu Sans,sans-serif", character);
    if (found.file.empty()) {
        return;
    }
    auto known = std::find_if(fallbacks_.begin(), fallbacks_.end(), [&](const Source& source) {
        return source.file == found.file && source.index == found.index;
    });
    if (known == fallbacks_.end()) {
        known = fallbacks_.insert(known, found);
    }
    known->include(character, character);
}

ImFont* Fonts::add(const Source& source, float pixels, bool merged) {
    ImFontConfig config;
    config.FontNo = source.index;
    config.MergeMode = merged;
    return ImGui::GetIO().Fonts->AddFontFromFileTTF(source.file.c_str(), std::round(pixels),
                                                    &config, source.ranges.data());
}

void Fonts::load(float pixelsPerPoint) {
    ImGui::GetIO().Fonts->Clear();
    for (const ImWchar character : newCharacters_) {
        findFallback(character);
    }
    newCharacters_.clear();

    // ImGui sizes a font by its line height, which is roomier in Open Sans than in most fonts.
    const auto loadFace = [&](const Source& source, float lineHeight, float othersHeight) {
        ImFont* font = add(source, lineHeight * pixelsPerPoint, false);
        add(icons_, 0.86f * othersHeight * pixelsPerPoint, true);
        for (const Source& fallback : fallbacks_) {
            add(fallback, othersHeight * pixelsPerPoint, true);
        }
        return font;
    };
    faces_ = {loadFace(regular_, 18, 15), loadFace(semibold_, 18, 15), loadFace(regular_, 16, 14),
              loadFace(mono_, 14, 14), loadFace(semibold_, 22, 19)};
}

} // namespace sieve::testbed
