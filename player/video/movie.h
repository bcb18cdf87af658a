// A video file as a picture that changes. A thread decodes a little ahead of the time asked for,
// and drops the frames that it is too late for.
#pragma once

#include "video/gallery.h"

typedef struct Movie Movie;

bool movie_has_extension(const char *path);

// Reads the file's header; any thread may call it. The first call loads libav.
Movie *movie_open(const char *path, bool loops, GError **error);
void movie_free(Movie *movie);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Movie, movie_free)

// Gives it a picture in `gallery`, black until its first frame. Call it once, before movie_show().
SkinPicture movie_attach(Movie *movie, Gallery *gallery);

// Puts the frame of `time_s` from its start into the picture if that is ready or, with `wait`,
// once it is. Past the end the last frame stays, unless it loops.
void movie_show(Movie *movie, double time_s, bool wait);
