// Pictures of a scene alone, made from the same draw list as the window. Nothing here needs OpenGL.
#pragma once

#include "playback/frame_builder.h"
#include "render/camera.h"
#include "render/draw_list.h"
#include "render/view_options.h"

#include <filesystem>
#include <functional>

namespace sieve::testbed {

enum class PictureFormat : std::uint8_t { Png, Svg, Gif };
inline constexpr std::array pictureExtensions = {".png", ".svg", ".gif"};

inline constexpr float usualGifSeconds = 5;

/// By the file's extension. Throws InputError if that is none of the three, or if the file's folder
/// does not exist, so that no long work is done for nothing.
PictureFormat formatOfPictureFile(const std::filesystem::path& file);

/// One line of text, over all the figures.
struct Lettering {
    static constexpr float sizeOfNames = 12;
    static constexpr float baseline = 0.36f; ///< Of the em, under the middle of the line.

    Vec2 at{}; ///< The middle of its height, and `anchor` of the way along it.
    std::string text{};
    Color color = theme::text;
    float size = sizeOfNames; ///< Of the em, in points.
    float anchor = 0.5f;
    bool backed = false; ///< Set off from the shapes behind it.
};

struct Picture {
    Vec2 size{}; ///< In points, like all that is in it.
    float pixelsPerPoint = 1;
    std::string title{};
    DrawList figures{}; ///< Its labels are in `letterings`.
    std::vector<Lettering> letterings{};
};

/// How a frame becomes a picture.
struct Composition {
    Vec2 size{}; ///< In points.
    float pixelsPerPoint = 1;
    ViewOptions options{};
    std::optional<Camera> camera{}; ///< Without it, the scene's own view.
    /// Two fixtures whose mask tests are shown, bit by bit, under the scene.
    std::optional<std::array<FixtureRef, 2>> pair{};
};

/// Without a camera, the view is that of this frame.
Picture compose(const Frame& frame, const Composition& composition);

/// Names stay text, and are escaped.
std::string formatSvg(const Picture& picture);

/// Told the share of the work that is done, from 0 to 1. It may throw, to give the work up.
using Progress = std::function<void(float share)>;

/// Runs a scene and takes pictures of it, from a camera that stays where it was at step 0.
class Shoot {
public:
    /// `progress` hears of each step, as a share of `lastStep`.
    Shoot(Scene scene, const Composition& composition, int lastStep, Progress progress,
          EngineOptions engine = {});

    /// The picture after `step` steps. It cannot go back.
    Picture pictureAt(int step);

    [[nodiscard]] int lastStep() const { return lastStep_; }
    [[nodiscard]] std::size_t mostPostponedPairs() const {
        return simulation_.mostPostponedPairs();
    }
    [[nodiscard]] float hertz() const { return simulation_.scene().world.hertz; }
    [[nodiscard]] const Composition& composition() const { return composition_; }

private:
    Simulation simulation_;
    FrameBuilder builder_;
    Composition composition_;
    int lastStep_;
    Progress progress_;
};

} // namespace sieve::testbed
