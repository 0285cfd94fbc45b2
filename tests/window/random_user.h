// Works the window at random: mostly its real controls and bodies, sometimes any point at all.
#pragma once

#include "desktop.h"
#include "support/random.h"

#include <deque>
#include <map>
#include <set>

namespace sieve::testbed {

class RandomUser {
public:
    RandomUser(Desktop& desktop, std::uint64_t seed) : desktop_(desktop), random_(seed) {}

    /// One gesture and perhaps a few keys, sent without a pause between them. It never quits.
    /// Returns what the window shows once it has settled.
    Screen takeTurn();

    [[nodiscard]] int turns() const { return turns_; }
    /// Counts the bits of a word, the lines of a list and so on as one.
    [[nodiscard]] std::size_t kindsOfControlTried() const { return tries_.size(); }
    /// The last few turns, as xdotool's arguments.
    [[nodiscard]] std::string recentTurns() const;

private:
    const Item& pickControl(const Screen& screen);
    Point pickPoint(const Screen& screen);
    Point pickWithin(const Item& item);
    Words gestureAt(Point at, const Screen& screen);
    Words keys();
    Words typing();
    Words resizing();
    void send(const Words& words);

    Desktop& desktop_;
    support::Random random_;
    Point windowSize_{1280, 720};
    std::map<std::string, int> tries_;  ///< By kind of control.
    std::set<std::string> underPopups_; ///< The controls when no menu or dialog was last open.
    std::deque<std::string> recent_;
    int turns_ = 0;
};

} // namespace sieve::testbed
