// What the song list plays under the cursor: the chart's #PREVIEW or a file named
// preview*, or else the busiest twenty seconds of the song itself. It is levelled
// and loops on BUS_PREVIEW.
#pragma once

#include "audio/speaker.h"

#include <glib.h>
#include <stdbool.h>

typedef struct SongPreview SongPreview;

// Borrows `speaker`.
SongPreview *song_preview_new(Speaker *speaker);
void song_preview_free(SongPreview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SongPreview, song_preview_free)

// Fades out what is playing and, once the cursor has rested a moment, prepares this
// chart in the background. NULL is silence. Another chart of the folder that is
// playing changes nothing. It never blocks, so call it on every move.
void song_preview_select(SongPreview *preview, const char *chart_path);

// Call once a frame.
void song_preview_update(SongPreview *preview);

bool song_preview_is_playing(const SongPreview *preview);
