// A GIF's first frame, through giflib: SDL_image 2.6's own reader corrupts memory on damaged files.
#pragma once

#include "video/picture/picture.h"

// NULL if it is damaged. The caller has checked its size against the limits.
Picture *picture_gif_decode(const void *bytes, size_t size);
