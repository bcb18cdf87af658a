// A set of picture and video files, decoded on a background thread and handed to a gallery a few
// at a time.
#pragma once

#include "base/diagnostics.h"
#include "video/movie.h"
#include "video/palette.h"

typedef struct BgaLoader BgaLoader;

typedef struct {
    SkinPicture picture; // id 0 until it is loaded, and if it cannot be
    Movie *movie;        // NULL for a still picture
    Palette palette;     // of a still picture
} BgaImage;

BgaLoader *bga_loader_new(Video *video);
// Cancels the loading.
void bga_loader_free(BgaLoader *loader);

// Queues a file, unless it is there already. The result lasts as long as `loader`.
const BgaImage *bga_loader_add(BgaLoader *loader, const char *path, bool black_is_clear);

// Takes in what is decoded, for a few milliseconds or, with `wait`, until all is in. Returns the
// share that is in.
double bga_loader_poll(BgaLoader *loader, bool wait);

// Adds one warning for the files that could not be decoded, the first time that it is asked.
void bga_loader_report_failures(BgaLoader *loader, Diagnostics *diagnostics);
