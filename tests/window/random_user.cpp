// What the random user picks from, and how often.
#include "random_user.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace sieve::testbed {
namespace {

constexpr std::size_t turnsRemembered = 25;

// clang-format off
const Words keyNames = {
    "space", "p", "o", "r", "g", "x", "c", "a", "d", "w", "1", "1", "2", "2", "3", "4", "5", "6", "7",
    "8", "9", "Left", "Right", "Up", "Down", "Home", "End", "Tab", "Return", "Return", "Escape",
    "Delete", "BackSpace", "F1", "bracketleft", "bracketright", "ctrl+a", "ctrl+c", "ctrl+v",
    "ctrl+d", "ctrl+n", "ctrl+o", "ctrl+s", "ctrl+y", "ctrl+z", "ctrl+z", "ctrl+shift+c",
    "ctrl+shift+v", "ctrl+shift+o", "ctrl+shift+s", "ctrl+shift+z"};

const Words texts = {
    "0", "1", "2", "3", "-1", "17", "0.5", "-0.001", "1e-30", "1e30", "-99999", "4294967296", "nan",
    "inf", "0x1101", "0b11", "0xFFFFFFFFFFFFFFFF", "all", "none", "wall | enemy", "~(", "plank",
    "disc", "a", "*", "a/b", "a#1", "layer:x", "%s%n ##x", "\"\\", "<&>", " ", "é", "箱", "..",
    "../up", "~/home", "/", "/outside.json", "saved", "saved.gif", std::string(90, 'W')};
// clang-format on

/// "a.mask.3" and "a.mask:enemy" are one kind of control, as are "fixture crate" and "fixture lid".
std::string kindOf(std::string name) {
    for (const char* list : {"fixture ", "joint ", "entry ", "preset "}) {
        if (name.starts_with(list)) {
            return list;
        }
    }
    std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
    const std::size_t colon = name.find(':');
    const bool isOption = name.find(": ") == colon && !name.starts_with("menu ");
    return isOption ? name : name.substr(0, colon);
}

bool isOfPopup(const Item& item) {
    return item.kind == "control" &&
           (item.name == "close" || item.name == "Automatic" || item.name.starts_with("menu ") ||
            item.name.find(": ") != std::string::npos);
}

bool covers(const Item& item, Point at) {
    return std::abs(at.x - item.at.x) <= item.size.x / 2 + 1 &&
           std::abs(at.y - item.at.y) <= item.size.y / 2 + 1;
}

} // namespace

/// The least tried of a few, so that rare controls get their turn.
const Item& RandomUser::pickControl(const Screen& screen) {
    const bool hasPopup = std::any_of(screen.items.begin(), screen.items.end(), isOfPopup);
    if (!hasPopup) {
        underPopups_.clear();
    }
    std::map<std::string, std::vector<const Item*>> kinds;
    for (const Item& item : screen.items) {
        if (item.kind != "control") {
            continue;
        }
        if (!hasPopup) {
            underPopups_.insert(item.name);
        }
        if (!hasPopup || isOfPopup(item) || !underPopups_.contains(item.name)) {
            kinds[kindOf(item.name)].push_back(&item);
        }
    }
    const auto any = [&] { return std::next(kinds.begin(), random_.below(kinds.size())); };
    const auto triesOf = [&](auto kind) {
        return tries_.contains(kind->first) ? tries_[kind->first] : 0;
    };
    auto chosen = any();
    for (int i = 0; i < 2; ++i) {
        const auto other = any();
        chosen = triesOf(other) < triesOf(chosen) ? other : chosen;
    }
    ++tries_[chosen->first];
    return *random_.pick(chosen->second);
}

Point RandomUser::pickWithin(const Item& item) {
    const auto along = [&](int middle, int size, int limit) {
        const int offset = static_cast<int>(random_.between(-0.45f, 0.45f) * size);
        return std::clamp(middle + offset, 0, limit - 1);
    };
    return {along(item.at.x, item.size.x, windowSize_.x),
            along(item.at.y, item.size.y, windowSize_.y)};
}

/// On a body, in the scene, or anywhere.
Point RandomUser::pickPoint(const Screen& screen) {
    const Item scene = screen.find("control", "scene").value();
    std::vector<Item> bodies;
    std::copy_if(screen.items.begin(), screen.items.end(), std::back_inserter(bodies),
                 [&](const Item& item) { return item.kind == "body" && covers(scene, item.at); });
    if (!bodies.empty() && random_.chance(0.6f)) {
        return pickWithin(random_.pick(bodies));
    }
    if (random_.chance(0.6f)) {
        return pickWithin(scene);
    }
    return {random_.below(windowSize_.x), random_.below(windowSize_.y)};
}

Words RandomUser::gestureAt(Point at, const Screen& screen) {
    const int choice = random_.below(100);
    Words words = moveTo(at);
    if (choice < 55) {
        return words + Words{"click", "--delay", "0", "1"};
    }
    if (choice < 60) {
        return words + Words{"click", "--delay", "0", "--repeat", "2", "1"};
    }
    if (choice < 70) {
        const std::string held = std::array{"shift", "shift", "ctrl", "alt"}[random_.below(4)];
        return words + Words{"keydown", held, "click", "--delay", "0", "1", "keyup", held};
    }
    if (choice < 78) {
        const std::string notches =
            std::to_string(1 + random_.below(random_.chance(0.1f) ? 60 : 6));
        return words + Words{"click",    "--delay", "0",
                             "--repeat", notches,   random_.chance(0.5f) ? "4" : "5"};
    }
    const std::string button = random_.chance(0.8f) ? "1" : random_.chance(0.5f) ? "2" : "3";
    words = words + Words{"mousedown", button} + moveTo(pickPoint(screen));
    if (random_.chance(0.35f)) {
        words = words + keys(); // In the middle of the drag.
    }
    return words + moveTo(pickPoint(screen)) + Words{"mouseup", button};
}

Words RandomUser::keys() {
    Words words = {"key", "--delay", "0"};
    for (int count = 1 + random_.below(3); count > 0; --count) {
        words.push_back(random_.pick(keyNames));
    }
    return words;
}

Words RandomUser::typing() {
    return Words{"type", "--delay", "1", "--args", "1", "--", random_.pick(texts)} +
           (random_.chance(0.8f) ? Words{"key", "Return"} : Words{});
}

Words RandomUser::resizing() {
    windowSize_ = random_.chance(0.5f) ? Point{1280, 720}
                                       : Point{800 + random_.below(480), 500 + random_.below(220)};
    return moveTo({1, 1}) + Words{"search",
                                  "--class",
                                  "sieve2d",
                                  "windowsize",
                                  std::to_string(windowSize_.x),
                                  std::to_string(windowSize_.y)};
}

Screen RandomUser::takeTurn() {
    const Screen screen = desktop_.screen();
    const auto isHighlight = [](const Item& item) { return item.kind == "highlight"; };
    const auto highlight = std::find_if(screen.items.begin(), screen.items.end(), isHighlight);
    const bool aimsAtControl = random_.chance(0.7f);
    const Point at = highlight != screen.items.end() && random_.chance(0.3f) ? highlight->at
                     : aimsAtControl ? pickWithin(pickControl(screen))
                                     : pickPoint(screen);
    const auto quit = screen.find("control", "menu Quit");

    Words words;
    if (random_.chance(0.01f)) {
        words = resizing();
    } else if (quit && covers(*quit, at)) {
        words = keys();
    } else {
        words = aimsAtControl && random_.chance(0.7f)
                    ? moveTo(at) + Words{"click", "--delay", "0", "1"}
                    : gestureAt(at, screen);
        words = words + (screen.find("typing", "") && random_.chance(0.3f) ? typing()
                         : random_.chance(0.25f)                           ? keys()
                                                                           : Words{});
    }
    send(words);
    Screen after = desktop_.settle();
    ++turns_;
    if (!after.find("typing", "") || !random_.chance(0.7f)) {
        return after;
    }
    send(Words{"key", "ctrl+a"} + typing());
    return desktop_.settle();
}

void RandomUser::send(const Words& words) {
    std::string line;
    for (const std::string& word : words) {
        line += word + ' ';
    }
    recent_.push_back(line + '\n');
    if (recent_.size() > turnsRemembered) {
        recent_.pop_front();
    }
    desktop_.xdotool(words);
}

std::string RandomUser::recentTurns() const {
    return std::accumulate(recent_.begin(), recent_.end(), std::string());
}

} // namespace sieve::testbed
