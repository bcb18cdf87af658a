#!/usr/bin/env bash
# The drawing tests again in a real window, on OpenGL and then with no graphics card.
set -euo pipefail

command -v Xvfb >/dev/null || exit 77
export BEATFALL_TEST_WINDOW=1 MESA_SHADER_CACHE_DISABLE=true
export ASAN_OPTIONS=detect_leaks=0 # Mesa and Xlib keep memory that their unloading hides
for driver in opengl software; do
    SDL_RENDER_DRIVER=$driver "$(dirname "$0")/../virtual-desktop" \
        "$(dirname "$BEATFALL")/tests/test_video_drawing"
done
