// The dialog that shows the scene's filters as another engine's code, and copies that.
#pragma once

#include "tools/context.h"
#include "tools/errand.h"

namespace sieve::testbed {

class ExportDialog {
public:
    /// True once the text has been copied.
    bool draw(Context& context, Bounds box);
    /// Lets go of the text.
    void stop() { sheet_ = Sheet(); }

private:
    struct Sheet {
        std::string text;
        std::vector<std::string> lines;
        std::string remark; ///< How the bits had to change, or with no text, why they cannot.
    };

    void drawTargets(Bounds box);
    void updateSheet(const Context& context);
    void drawSheet(Bounds box) const;

    std::size_t target_ = 0;
    bool onlySelected_ = false;
    bool stale_ = false;
    Sheet sheet_;
    Sheet draft_; ///< The errand's.
    std::optional<Errand> errand_;
};

} // namespace sieve::testbed
