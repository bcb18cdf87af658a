// Makes the sound that stands for a song in the list. It takes a moment: use a worker.
#pragma once

#include "audio/sample.h"

#include <stdatomic.h>

typedef struct {
    Sample *sample; // the caller's; NULL if the song has no sound, or on cancelling
    float gain;     // that levels it
} PreviewClip;

// The chart's preview file if it has one, or else a mix of its busiest part.
PreviewClip preview_clip_make(const char *chart_path, int rate_hz, const atomic_bool *cancelled);
