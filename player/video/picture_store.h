// Every picture that a draw list can name, as textures. An SVG is drawn again for each octave of
// the sizes it is shown at, into the atlas when it is small.
#pragma once

#include "video/atlas.h"
#include "video/picture.h"

typedef struct PictureStore PictureStore;

// Where a picture's point (x, y) is: at texel (left + x * scale_x, top + y * scale_y).
typedef struct {
    Texture *texture;
    float left, top, scale_x, scale_y;
    float width, height; // in the picture's own units
    bool is_vector;
} PictureView;

PictureStore *picture_store_new(Renderer *renderer);
void picture_store_free(PictureStore *store);

// Takes `picture`. 0 if there is no room for it.
DrawPictureId picture_store_add(PictureStore *store, Picture *picture);
void picture_store_update(PictureStore *store, DrawPictureId id, const void *rgba, int pitch_bytes);
// Removes a picture, but keeps it for a while under `name`, in case it is wanted again.
void picture_store_keep_spare(PictureStore *store, DrawPictureId id, const char *name);
// Puts that back under a new id, and gives what is known of it; or NULL if it has gone.
const Picture *picture_store_take_spare(PictureStore *store, const char *name, DrawPictureId *id);
void picture_store_remove(PictureStore *store, DrawPictureId id);

// Drops what was drawn for the window's old size, or for an atlas that is gone.
void picture_store_forget_sizes(PictureStore *store);

// For showing at `scale` pixels to each of its units. The view lasts until the atlas next changes.
bool picture_store_view(PictureStore *store, Atlas *atlas, DrawPictureId id, float scale,
                        PictureView *view);
