// A song's pictures and video, on the song's clock. Pictures are decoded in the background and
// video on a thread of its own, so nothing here holds up a frame. Main thread only.
#pragma once

#include "chart/chart.h"
#include "video/gallery.h"
#include "video/palette.h"

typedef struct Bga Bga;

// A picture's id is 0 where there is none.
typedef struct {
    SkinPicture stage_file, banner, back;
    SkinPicture channels[CHART_PICTURE_CHANNEL_COUNT]; // the layer's pure black is clear
    Palette palette;    // of the first of the stage file, back picture and banner that has one
    bool has_animation; // some picture event has its file
} BgaFrame;

typedef struct {
    bool stills_only; // the stage file, banner and back picture, without the animation
    bool waits;       // for headless runs: every picture and video frame is there when asked for
} BgaOptions;

// Finds the files and starts loading. Those that are missing share one warning in `diagnostics`,
// which may be NULL. Borrows `video` and `chart`.
Bga *bga_new(Video *video, const Chart *chart, BgaOptions options, Diagnostics *diagnostics);
void bga_free(Bga *bga);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bga, bga_free)

// That warning alone, for a play that may never draw a frame.
void bga_warn_of_missing(const Chart *chart, BgaOptions options, Diagnostics *diagnostics);

// Takes in some of what has been decoded, and returns the share that is loaded, 0 to 1. Call it
// each frame until that is 1; files that cannot be decoded then get one warning.
double bga_load(Bga *bga, Diagnostics *diagnostics);

// What shows at a song time, which may jump either way. Call it outside video_draw().
BgaFrame bga_frame(Bga *bga, int64_t time_us);
