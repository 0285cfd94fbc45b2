// "I am", "I hit" and the group of one fixture or of many: a button for each bit, and text fields.
#pragma once

#include "panels/bit_word.h"

namespace sieve::testbed {

class FilterEditor {
public:
    /// `id` starts the names of its controls, as in "a.mask.3".
    explicit FilterEditor(std::string id) : id_(std::move(id)) {}

    /// Shows `bitsShown` bits, and with `listLayers` also every named layer by its name.
    void draw(Context& context, std::span<const FixtureRef> fixtures, int bitsShown,
              bool listLayers);

private:
    void summarize(const Context& context, std::span<const FixtureRef> fixtures);
    void drawTitle(Context& context) const;
    void drawWord(Context& context, const char* id, const BitWord& word,
                  BitsChange SetFilter::* part, int bitsShown, bool listLayers);
    std::shared_ptr<Preview> previewOf(const SetFilter& change);
    void drawGroup(Context& context) const;

    std::string id_;
    ScenePtr scene_;
    ScenePtr original_;
    std::vector<FixtureRef> fixtures_;
    BitWord category_;
    BitWord mask_;
    std::optional<std::int32_t> group_; ///< Nothing if they differ.
    bool edited_ = false;
    std::weak_ptr<Preview> preview_; ///< The context holds it for as long as it is shown.
    std::pair<BitsChange, BitsChange> previewed_; ///< To the category, and to the mask.
};

} // namespace sieve::testbed
