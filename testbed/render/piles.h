// Thousands of shapes on one spot look like a few, but would take seconds to fill.
#pragma once

#include "render/draw_list.h"

namespace sieve::testbed {

/// If the layer would cover the viewport many times over, keeps only the top few of the figures
/// that have about the same place and size, and the same outline. Otherwise it changes nothing.
void thinOutPiles(DrawLayer& layer, const Bounds& viewport);

} // namespace sieve::testbed
