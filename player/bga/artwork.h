// A set of picture and video files, decoded on a background thread and handed to a gallery a few
// at a time.
#pragma once

#include "base/diagnostics.h"
#include "bga/movie.h"

typedef struct Artwork Artwork;

typedef struct {
    SkinPicture picture; // id 0 until it is loaded, and if it cannot be
    Movie *movie;        // NULL for a still picture
} Exhibit;

Artwork *artwork_new(Video *video);
// Cancels the loading.
void artwork_free(Artwork *artwork);

// Queues a file, unless it is there already. The result lasts as long as `artwork`.
const Exhibit *artwork_add(Artwork *artwork, const char *path, bool black_is_clear);

// Takes in what is decoded, for a few milliseconds or, with `wait`, until all is in. Returns the
// share that is in.
double artwork_load(Artwork *artwork, bool wait);

// Adds one warning for the files that could not be decoded, the first time that it is asked.
void artwork_report_failures(Artwork *artwork, Diagnostics *diagnostics);
