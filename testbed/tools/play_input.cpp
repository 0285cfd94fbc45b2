// Turns pulls and key presses into the player's inputs.
#include "tools/play_input.h"

#include "document/text.h"
#include "render/paint_play.h"

#include <SDL_keyboard.h>

namespace sieve::testbed {
namespace {

/// A pull shorter than this share of the reach is a change of mind.
constexpr float shortestPull = 0.15f;

KeySet keyOf(SDL_Keycode code) {
    const std::span<const std::string_view> names = keyNames();
    for (std::size_t key = 0; key < names.size(); ++key) {
        if (sameWord(names[key], SDL_GetKeyName(code))) {
            return KeySet{1} << key;
        }
    }
    return 0;
}

KeySet stillDown(KeySet keys) {
    for (const int key : bitsIn(keys)) {
        const SDL_Keycode code = SDL_GetKeyFromName(std::string(keyNames()[key]).c_str());
        if (SDL_GetKeyboardState(nullptr)[SDL_GetScancodeFromKey(code)] == 0) {
            keys &= ~(KeySet{1} << key);
        }
    }
    return keys;
}

void send(Player& player, KeySet keys, bool down) {
    for (const int key : bitsIn(keys)) {
        player.input(KeyInput{static_cast<std::size_t>(key), down});
    }
}

} // namespace

std::optional<std::uint32_t> launcherAt(const Frame& frame, Vec2 point) {
    std::optional<std::uint32_t> nearest;
    float least = INFINITY;
    for (const std::uint32_t slot : frame.emitters) {
        const Body& body = frame.scene->bodies[slot];
        const std::optional<Launcher>& launcher = body.emitter->launcher;
        const float distance = length(point - body.def.position);
        if (launcher && distance < std::min(least, launcher->reach)) {
            nearest = slot;
            least = distance;
        }
    }
    return nearest;
}

void pullLauncher(Context& context, std::uint32_t slot, const Pointer& pointer,
                  const Easel& easel) {
    if (shotsLeft(*context.frame, slot) == 0) {
        if (pointer.released) {
            context.tell("No shots are left. R starts over.");
        }
        return;
    }
    const Body& body = context.frame->scene->bodies[slot];
    const Vec2 pull = keptInWorld(tidy(pointer.at - body.def.position, context.camera));
    if (length(pull) < shortestPull * body.emitter->launcher->reach) {
        return;
    }
    paintAim(easel, *context.frame, slot, pull);
    if (pointer.released) {
        context.bench.player().input(Launch{slot, pull});
    }
}

bool SceneKeys::update(Context& context, bool listening) {
    Player& player = context.bench.player();
    const KeySet bound = context.scene->play->boundKeys();
    if (std::exchange(run_, context.frame->run) != context.frame->run) {
        sent_ = stillDown(sent_ & bound);
        send(player, sent_, true);
    }
    const bool takes = listening && bound != 0 && !player.paused() && !context.key.control;
    const KeySet pressed = takes ? keyOf(context.key.code) & bound : 0;
    send(player, pressed & ~sent_, true);
    sent_ |= pressed;
    // Letting go of a key is no reason to replace the rest of a run that was rewound.
    if (pressed != 0 || player.targetStep() >= context.frame->lastStep) {
        const KeySet down = stillDown(sent_);
        send(player, sent_ & ~down, false);
        sent_ = down;
    }
    return pressed != 0;
}

} // namespace sieve::testbed
