// The picture behind a song: a backdrop that changes as the song goes on, under a looping layer.
#pragma once

#include "songs/drawing.h"

enum { SCENE_WIDTH = 640, SCENE_HEIGHT = 480 };

typedef struct {
    void (*draw_backdrop)(Drawing *drawing, double progress); // 0 to 1 through the song
    void (*draw_layer)(Drawing *drawing, double phase);       // 0 to 1 through a bar
    double cover_progress; // the moment shown on the stage picture and the banner
    double title_y, banner_top;
} Scene;

extern const Scene SUNRISE_SCENE, LANTERN_SCENE, ORBIT_SCENE;
