// Playing a scene with the mouse and the keyboard: its launchers, and its own keys.
#pragma once

#include "document/play.h"
#include "tools/tool.h"

namespace sieve::testbed {

/// The slot of the nearest launcher whose ring holds `point`.
std::optional<std::uint32_t> launcherAt(const Frame& frame, Vec2 point);

/// Shows the pull of a launcher while the pointer drags, and fires it on release.
void pullLauncher(Context& context, std::uint32_t slot, const Pointer& pointer, const Easel& easel);

/// Passes the keys that a scene binds on to the player, while the scene runs.
class SceneKeys {
public:
    /// Call in every frame. True if the frame's key press is the scene's, and so no shortcut.
    /// `listening` is false while a text field or a dialog has the keyboard.
    bool update(Context& context, bool listening);

private:
    KeySet sent_ = 0; ///< Those that the run takes to be down.
    int run_ = 0;
};

} // namespace sieve::testbed
