// Aims the camera, paints a frame, and adds the card that shows a pair's bits.
#include "picture/picture.h"

#include "analysis/explain.h"
#include "document/error.h"
#include "document/text.h"
#include "render/frame_geometry.h"
#include "render/painter.h"
#include "render/palette.h"

#include <fmt/core.h>

#include <bit>
#include <utility>

namespace sieve::testbed {
namespace {

constexpr float cardHeight = 124;
constexpr float cardTextSize = 14;

Bounds viewportOf(const Composition& composition) {
    const float card = composition.pair ? cardHeight : 0;
    return {{}, {composition.size.x, std::max(1.0f, composition.size.y - card)}};
}

Camera cameraOf(const Frame& frame, const Composition& composition) {
    const View& view = frame.scene->header.view;
    Camera camera = composition.camera.value_or(Camera{.yDown = view.yDown});
    camera.viewport = viewportOf(composition);
    if (const auto box = composition.camera ? std::nullopt : takeSceneView(camera, view, frame)) {
        camera.frame(*box);
    }
    return camera;
}

/// Cut to what fits beside a row of bits. The verdict has the names in full.
std::string shortened(const std::string& name) {
    constexpr std::size_t mostBytes = 9;
    if (name.size() <= mostBytes) {
        return name;
    }
    std::size_t end = mostBytes - 1;
    while (end > 0 && (name[end] & 0xC0) == 0x80) { // Inside a character.
        --end;
    }
    return name.substr(0, end) + "…";
}

/// The two AND tests side by side, and the verdict beneath them.
class PairCard {
public:
    PairCard(Picture& picture, const Layers& layers)
        : picture_(picture), layers_(layers), top_(picture.size.y - cardHeight) {}

    void draw(const PairExplanation& pair) {
        const Vec2 size = picture_.size;
        picture_.figures.overlay.rectangle({{-1, top_}, size + Vec2{1, 1}},
                                           Paint::filled(theme::panel));
        const int highest = std::bit_width(pair.aHitsB.category | pair.bHitsA.category);
        bits_ = std::max(16, (highest + 3) / 4 * 4);
        const float width = std::min(0.5f * size.x - 1.5f * margin, widestTest);
        drawTest(pair.aHitsB, pair.nameA, pair.nameB, 0.5f * (size.x - margin) - width, width);
        drawTest(pair.bHitsA, pair.nameB, pair.nameA, 0.5f * (size.x + margin), width);

        const Verdict verdict = pair.result.verdict;
        const char* verb = verdict == Verdict::Collide ? " collides with " : " passes through ";
        const bool isPlain = pair.masksMoot.empty() && verdict != Verdict::Sense;
        write({0.5f * size.x, top_ + 104}, isPlain ? pair.nameA + verb + pair.nameB : pair.sentence,
              colorOf(verdict), 0.5f, isPlain ? 17 : Lettering::sizeOfNames);
    }

private:
    static constexpr float margin = 20;
    static constexpr float widestTest = 440;
    static constexpr float titleWidth = 88;
    static constexpr float rowHeight = 24;
    static constexpr float digitGap = 5;

    void write(Vec2 at, std::string text, Color color, float anchor, float size = cardTextSize) {
        picture_.letterings.push_back({at, std::move(text), color, size, anchor});
    }

    void drawTest(const MaskTest& test, const std::string& hitter, const std::string& target,
                  float left, float width) {
        const Vec2 first{left + titleWidth, top_ + 24};
        drawRow(first, width - titleWidth, shortened(hitter) + " hits", test.mask, test.shared());
        drawRow(first + Vec2{0, rowHeight}, width - titleWidth, shortened(target) + " is",
                test.category, test.shared());
        write({left + width, first.y + 2 * rowHeight},
              fmt::format("{} AND {} = {}", hexOf(test.mask), hexOf(test.category),
                          test.open() ? hexOf(test.shared()) : "0"),
              test.open() ? theme::collide : theme::pass, 1, Lettering::sizeOfNames);
    }

    void drawRow(Vec2 start, float width, std::string title, std::uint64_t value,
                 std::uint64_t shared) {
        write(start - Vec2{8, 0}, std::move(title), theme::text, 1);
        const int gaps = bits_ / 4 - 1;
        const float pitch = std::max(1.0f, (width - gaps * digitGap) / bits_);
        for (int column = 0; column < bits_; ++column) {
            const int bit = bits_ - 1 - column;
            const int digit = column / 4;
            const bool on = (value & bitAt(bit)) != 0;
            const Vec2 center = start + Vec2{(column + 0.5f) * pitch + digit * digitGap, 0};
            Paint paint = Paint::filled(on ? colorOfBit(bit, layers_) : theme::control);
            paint.outline = theme::white;
            paint.lineWidth = (shared & bitAt(bit)) != 0 ? 2 : 0;
            picture_.figures.overlay.boxes.push_back(
                {center, {1, 0}, {std::max(0.0f, 0.5f * pitch - 4), 7}, 3, paint});
            if (pitch >= 10) {
                write(center, on ? "1" : "0", on ? theme::canvas : theme::muted, 0.5f,
                      Lettering::sizeOfNames);
            }
        }
    }

    Picture& picture_;
    const Layers& layers_;
    float top_;
    int bits_ = 16;
};

} // namespace

PictureFormat formatOfPictureFile(const std::filesystem::path& file) {
    const auto& extensions = pictureExtensions;
    const auto* found = std::find_if(extensions.begin(), extensions.end(), [&](const char* known) {
        return sameWord(file.extension().string(), known);
    });
    if (found == extensions.end()) {
        throw FileError(file.string(), 0, "the name of a picture must end in .png, .svg or .gif");
    }
    std::error_code error;
    if (file.has_parent_path() && !is_directory(file.parent_path(), error)) {
        throw FileError(file.string(), 0, "there is no such folder");
    }
    return static_cast<PictureFormat>(found - extensions.begin());
}

Picture compose(const Frame& frame, const Composition& composition) {
    const Scene& scene = *frame.scene;
    Picture picture{composition.size, composition.pixelsPerPoint, scene.header.name};
    const Camera camera = cameraOf(frame, composition);
    paintFrame({picture.figures, camera, composition.options}, frame);
    for (Label& label : std::exchange(picture.figures.labels, {})) {
        picture.letterings.push_back({.at = label.center,
                                      .text = std::move(label.text),
                                      .color = label.color,
                                      .backed = true});
    }
    if (const auto& pair = composition.pair;
        pair && findFixture(scene, (*pair)[0]) && findFixture(scene, (*pair)[1])) {
        PairCard(picture, scene.header.layers).draw(explainPair(scene, (*pair)[0], (*pair)[1]));
    }
    return picture;
}

Shoot::Shoot(Scene scene, const Composition& composition, int lastStep, Progress progress,
             EngineOptions engine)
    : simulation_(std::move(scene), std::move(engine)), composition_(composition),
      lastStep_(lastStep), progress_(std::move(progress)) {
    composition_.options.misses = false; // Nothing looks for them here.
    composition_.camera = cameraOf(builder_.build(simulation_, {}), composition_);
}

Picture Shoot::pictureAt(int step) {
    while (simulation_.steps() < step) {
        simulation_.step();
        builder_.noteStep(simulation_);
        progress_(static_cast<float>(simulation_.steps()) / lastStep_);
    }
    return compose(builder_.build(simulation_, frameOptionsFor(composition_.options)),
                   composition_);
}

} // namespace sieve::testbed
