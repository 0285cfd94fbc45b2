// The program's icon, as in packaging/sieve2d.svg.
#pragma once

struct SDL_Window;

namespace sieve::testbed {

void setIcon(SDL_Window* window);

} // namespace sieve::testbed
