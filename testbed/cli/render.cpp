// sieve2d render: writes the scene alone as a picture or an animation.
#include "cli/commands.h"
#include "cli/output.h"
#include "document/error.h"
#include "document/files.h"
#include "document/selector.h"
#include "picture/picture.h"

#ifdef SIEVE_WINDOW
#include "app/display.h"
#include "picture/raster/rasterizer.h"
#endif

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>

namespace sieve::testbed {
namespace {

constexpr WindowSize stillSize{1280, 720};
constexpr WindowSize gifSize{800, 450};

/// Shows on standard error, if that is a terminal, once the work has taken a while.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { std::fputs(percent_ < 0 ? "" : "\r\033[K", stderr); }

    void show(float share) {
        constexpr int width = 40;
        const int percent = static_cast<int>(100 * share);
        if (onTerminal_ && percent != percent_ && Clock::now() > showsFrom_) {
            percent_ = percent;
            fmt::print(stderr, "\r[{:<{}}] {:3}%", std::string(width * percent / 100, '#'), width,
                       percent);
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    bool onTerminal_ = isatty(STDERR_FILENO) == 1;
    Clock::time_point showsFrom_ = Clock::now() + std::chrono::milliseconds(300);
    int percent_ = -1;
};

std::array<FixtureRef, 2> pairOf(const Scene& scene, const std::vector<std::string>& selectors) {
    std::array<FixtureRef, 2> pair;
    for (const int side : {0, 1}) {
        const std::vector<FixtureRef> found = requireFixtures(scene, selectors[side]);
        if (found.size() > 1)
            throw InputError(fmt::format("--pair: {} picks {} fixtures; name one, such as {}",
                                         quote(selectors[side]), found.size(),
                                         quote(nameOf(scene, found[0]))));
        pair[side] = found[0];
    }
    return pair;
}

Composition compositionOf(const Arguments& arguments, const Scene& scene, WindowSize size) {
    // A large picture is the usual one at a higher density, not one with thinner lines.
    const Vec2 pixels(size.width, size.height);
    const float scale =
        std::max(1.0f, std::min(pixels.x / stillSize.width, pixels.y / stillSize.height));
    Composition composition{.size = (1 / scale) * pixels, .pixelsPerPoint = scale};
    if (!arguments.pair.empty())
        composition.pair = pairOf(scene, arguments.pair);
    return composition;
}

#ifdef SIEVE_WINDOW
std::string rasterBytes(Shoot& shoot, PictureFormat format, int firstStep) {
    const Display display(Display::Kind::OffScreen, {64, 64});
    Rasterizer rasterizer;
    const auto rasterize = [&](Picture picture) {
        return rasterizer.rasterize(std::move(picture));
    };
    return format == PictureFormat::Gif ? filmGif(shoot, firstStep, rasterize)
                                        : encodePng(rasterize(shoot.pictureAt(shoot.lastStep())));
}
#else
std::string rasterBytes(Shoot&, PictureFormat, int) {
    throw InputError("this sieve2d was built without OpenGL, so it can only write .svg");
}
#endif

} // namespace

WindowSize parseSize(std::string_view text) {
    constexpr std::uint32_t smallest = 64;
    constexpr std::uint32_t largest = 8192;
    const std::size_t times = std::min(text.find_first_of("xX"), text.size());
    const std::uint32_t width = parseIndex(text.substr(0, times)).value_or(0);
    const std::uint32_t height =
        parseIndex(text.substr(std::min(times + 1, text.size()))).value_or(0);
    if (std::min(width, height) < smallest || std::max(width, height) > largest)
        throw InputError(
            fmt::format("--size: {} is not a size such as 1280x720, with each side from {} to {}",
                        quote(text), smallest, largest));
    return {static_cast<int>(width), static_cast<int>(height)};
}

int renderCommand(const Arguments& arguments) {
    const PictureFormat format = formatOfPictureFile(arguments.output);
    const bool isGif = format == PictureFormat::Gif;
    const WindowSize size = !arguments.size.empty() ? parseSize(arguments.size)
                            : isGif                 ? gifSize
                                                    : stillSize;
    if (arguments.from > 0 && !isGif)
        throw InputError("--from is for a .gif; a still picture is taken after --steps");

    const Document document = Document::open(arguments.scene);
    const Scene& scene = *document.scene();
    const int gifEnd = arguments.from + static_cast<int>(usualGifSeconds * scene.world.hertz);
    const int steps = arguments.hasSteps || !isGif ? arguments.steps : gifEnd;
    if (arguments.from > steps)
        throw InputError(
            fmt::format("--from {} is after the last step, {}", arguments.from, steps));
    std::size_t postponedPairs = 0;
    {
        ProgressBar bar;
        Shoot shoot(scene, compositionOf(arguments, scene, size), steps,
                    [&](float share) { bar.show(share); });
        writeFileAtomically(arguments.output, format == PictureFormat::Svg
                                                  ? formatSvg(shoot.pictureAt(steps))
                                                  : rasterBytes(shoot, format, arguments.from));
        postponedPairs = shoot.mostPostponedPairs();
    }
    printCrowdNote(arguments.scene, postponedPairs);
    printImportNotes(document);
    if (arguments.json)
        printObject(JsonObject()
                        .addString("file", arguments.output)
                        .addInteger("width", size.width)
                        .addInteger("height", size.height)
                        .addInteger("steps", steps));
    return exitFine;
}

} // namespace sieve::testbed
