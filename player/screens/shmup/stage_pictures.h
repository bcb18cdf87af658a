// A stage's own pictures, decoded in the background.
#pragma once

#include "shmup/stage.h"
#include "video/gallery.h"

typedef struct StagePictures StagePictures;

// Starts loading, and keeps nothing of `stage`. `video` must outlive them.
StagePictures *stage_pictures_new(Video *video, const Stage *stage);
// Takes NULL.
void stage_pictures_free(StagePictures *pictures);

// Takes in those that have been decoded or, with `wait`, all. One that cannot be is a warning.
void stage_pictures_poll(StagePictures *pictures, bool wait, Diagnostics *diagnostics);

// NULL for bundled art, and for a picture that is missing or not loaded yet. Takes NULL.
const SkinPicture *stage_pictures_find(const StagePictures *pictures, Art art);
// The whole of a picture that was found, for drawing it as sprites.
const DrawCell *stage_pictures_cell(const StagePictures *pictures, Art art);
