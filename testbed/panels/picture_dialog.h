// The dialog that saves the scene, as the window shows it, as a picture or an animation.
#pragma once

#include "panels/file_browser.h"
#include "picture/raster/rasterizer.h"
#include "tools/errand.h"

namespace sieve::testbed {

class PictureDialog {
public:
    /// `near` is a file beside which, and after which, to name the picture. True once it is over.
    bool draw(Context& context, Bounds box, std::filesystem::path near);
    /// Gives up the picture that is being made, if there is one, and lets go of the run.
    void stop();

private:
    void takeMoment(Context& context);
    void start(const Context& context, const std::filesystem::path& file);
    bool drawProgress(Context& context, Bounds box);

    FileBrowser browser_;
    int format_ = 0;
    // The run goes on behind the dialog; these hold it as it was when the dialog opened.
    FramePtr frame_;
    FutureScene replay_;
    Composition composition_;

    std::filesystem::path file_;
    std::optional<Rasterizer> rasterizer_;
    std::optional<Errand> errand_;
};

} // namespace sieve::testbed
