// The pictures of one owner, such as a skin or a song, ready for draw lists. Freeing the
// gallery frees them all, and an id that outlives its picture draws nothing. Main thread only.
#pragma once

#include "skin/host.h"
#include "video/picture.h"
#include "video/video.h"

typedef struct Gallery Gallery;

// `video` must outlive the gallery.
Gallery *gallery_new(Video *video);
void gallery_free(Gallery *gallery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gallery, gallery_free)

// For SkinSetup: loads the skin's pictures into this gallery, finds its fonts and measures its
// text. To reload a skin, give the new one a new gallery.
SkinHost gallery_host(Gallery *gallery);

// Reads and decodes a file now. Asking again for the same one gives the same picture.
bool gallery_load(Gallery *gallery, const char *path, const PictureOptions *options,
                  SkinPicture *picture, GError **error);

// Takes a picture that was decoded earlier, perhaps on another thread, and frees it. The id is 0
// if there is no room for it.
SkinPicture gallery_add(Gallery *gallery, Picture *picture);

// A black picture whose pixels gallery_update() replaces: the frames of a video.
SkinPicture gallery_add_stream(Gallery *gallery, int width, int height);
// `rgba` is a whole frame of opaque pixels: bytes R, G, B, 255. Call it outside video_draw().
void gallery_update(Gallery *gallery, DrawPictureId id, const void *rgba, int pitch_bytes);

void gallery_remove(Gallery *gallery, DrawPictureId id);
