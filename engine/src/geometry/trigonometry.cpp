#include "geometry/trigonometry.h"

// Ordinary functions cannot inline formulas that are built for a SIMD target.
#define HWY_COMPILE_ONLY_SCALAR
#include "geometry/trigonometry-inl.h"

namespace sieve {

Rotation rotationOf(float angle) {
    // IEEE 754 defines the remainder exactly, so it is the same everywhere.
    int quarters = 0;
    const double rest = std::remquo(double{angle}, std::numbers::pi / 2, &quarters);
    const Rotation small = HWY_NAMESPACE::smallTurn(static_cast<float>(rest));
    Vec2 direction{small.cosine, small.sine};
    for (int quarter = 0; quarter < (quarters & 3); ++quarter) {
        direction = leftOf(direction);
    }
    return {direction.x, direction.y};
}

float angleOf(Rotation rotation) { return HWY_NAMESPACE::angleOfTurn(rotation); }

float nearestAngle(float angle, float near) { return HWY_NAMESPACE::unwrapAngle(angle, near); }

} // namespace sieve
