// The pane for the selection's filters: one editor, or for a pair, the verdict and two editors.
#pragma once

#include "panels/filter_editor.h"
#include "panels/pair_card.h"

namespace sieve::testbed {

class FilterPanel {
public:
    /// The choice of how many bits to show, at the right end of `line`.
    void drawBitCount(const Context& context, Bounds& line);
    void draw(Context& context, Bounds box);
    /// Lets go of what it last showed, which may be all that keeps a large scene in memory.
    void forgetScene();

    [[nodiscard]] int bitsShown(const Context& context) const;

private:
    void drawPair(Context& context);
    void drawOneOrMany(Context& context);

    PairCard card_;
    FilterEditor first_{"a"};
    FilterEditor second_{"b"};
    int bitsAskedFor_ = 16;
    bool editsPairAsOne_ = false;
};

} // namespace sieve::testbed
