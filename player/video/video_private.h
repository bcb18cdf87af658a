// What the files of this folder share about a Video.
#pragma once

#include "video/device/display_loss.h"
#include "video/painter.h"
#include "video/video.h"

struct Video {
    SDL_Window *window; // NULL when headless
    Renderer *renderer;
    Painter *painter;
    bool vsync;
    DisplayLoss loss;
};
