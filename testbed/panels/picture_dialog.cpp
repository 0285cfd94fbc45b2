// Asks for a format and a name, then makes the picture behind a progress bar.
#include "panels/picture_dialog.h"

#include "document/files.h"
#include "panels/widgets.h"

namespace sieve::testbed {
namespace {

constexpr float mostSecondsOfGif = 10;

/// In the order of PictureFormat.
constexpr std::array formatHints = {
    "The scene as you see it, without the panels.",
    "The same as shapes and text, sharp at any size.",
    "Up to the last 10 seconds of this run, with your edits.",
};

std::string filmRun(Scene replay, int step, Composition composition, Errand& errand,
                    const Rasterize& rasterize) {
    const float hertz = replay.world.hertz;
    const int first = std::max(0, step - static_cast<int>(mostSecondsOfGif * hertz));
    // A run that has hardly begun is played on.
    const int last = std::max(step, static_cast<int>(usualGifSeconds * hertz));
    composition.pixelsPerPoint =
        std::min(composition.pixelsPerPoint,
                 longestGifSide / std::max(composition.size.x, composition.size.y));
    Shoot shoot(std::move(replay), composition, last, [&](float share) { errand.report(share); });
    return filmGif(shoot, first, rasterize);
}

} // namespace

void PictureDialog::stop() {
    errand_.reset();
    frame_.reset();
    replay_ = {};
}

void PictureDialog::takeMoment(Context& context) {
    frame_ = context.frame;
    replay_ = context.bench.player().replay();
    const Bounds& viewport = context.camera.viewport;
    composition_ = {.size = {std::ceil(ui::widthOf(viewport)), std::ceil(ui::heightOf(viewport))},
                    .pixelsPerPoint = ImGui::GetIO().DisplayFramebufferScale.x,
                    .options = context.settings.view,
                    .camera = context.camera};
}

void PictureDialog::start(const Context& context, const std::filesystem::path& file) {
    file_ = file;
    errand_.emplace(context.wake, [this](Errand& errand) {
        const Rasterize rasterize = [&](Picture picture) {
            Image image;
            errand.onWindowThread([&] {
                image = (rasterizer_ ? *rasterizer_ : rasterizer_.emplace())
                            .rasterize(std::move(picture));
            });
            return image;
        };
        const PictureFormat format = formatOfPictureFile(file_);
        const std::string bytes =
            format == PictureFormat::Gif
                ? filmRun(replay_.get(), frame_->step, composition_, errand, rasterize)
            : format == PictureFormat::Svg ? formatSvg(compose(*frame_, composition_))
                                           : encodePng(rasterize(compose(*frame_, composition_)));
        errand.report(1);
        writeFileAtomically(file_, bytes);
    });
}

bool PictureDialog::drawProgress(Context& context, Bounds box) {
    Bounds buttons = ui::cutBottom(box, ui::controlHeight);
    const bool cancelled = ui::buttonAtRight(buttons, "Cancel");
    Bounds middle = ui::centered(box, {0.7f * ui::widthOf(box), 44});
    ui::drawText(ui::cutTop(middle, ui::controlHeight), "Making " + file_.filename().string(), {},
                 ui::Align::Center);
    Bounds bar = ui::cutBottom(middle, 6);
    ui::fill(bar, theme::control, 3);
    ui::fill(ui::cutLeft(bar, 0.01f * errand_->percent() * ui::widthOf(bar)), theme::accent, 3);

    if (!errand_->serve()) {
        return cancelled;
    }
    if (errand_->failure().empty()) {
        context.tell("Saved " + file_.string());
    } else {
        context.complain(errand_->failure());
    }
    return true;
}

bool PictureDialog::draw(Context& context, Bounds box, std::filesystem::path near) {
    if (errand_) {
        return drawProgress(context, box);
    }
    if (!frame_) {
        takeMoment(context);
    }
    Bounds strip = ui::cutTop(box, 28);
    ui::cutTop(box, ui::padding);
    const int before = format_;
    ui::tabs(strip, {{"PNG"}, {"SVG"}, {"Animated GIF"}}, format_);
    ui::drawText(strip, formatHints[format_], ui::small, ui::Align::Right);
    if (format_ != before) {
        browser_.changeExtension(pictureExtensions[format_]);
    }
    if (const auto file =
            browser_.draw(context, box, true, near.replace_extension(pictureExtensions[format_]))) {
        start(context, *file);
        context.wake();
    }
    return false;
}

} // namespace sieve::testbed
