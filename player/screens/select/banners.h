// The banners of the rows in view, for a skin that draws them. They are read off the frame, one at
// a time, so that rows which only scroll past cost nothing.
#pragma once

#include "app/app.h"
#include "db/library.h"

typedef struct Banners Banners;

Banners *banners_new(App *app);
void banners_free(Banners *banners);

// Once for each frame that is drawn, before any banners_get().
void banners_begin_frame(Banners *banners);
// No picture until it has been read, or if the chart has none.
SkinPicture banners_get(Banners *banners, const LibraryChart *chart);
