// What a skin needs from whoever draws it: pictures, fonts and the widths of text.
// The host owns what it hands out, and keeps it for as long as the skin is drawn.
#pragma once

#include "skin/draw_list.h"

typedef struct {
    DrawPictureId id;    // 0: no picture
    float width, height; // pixels, or an SVG's own units
} SkinPicture;

typedef struct {
    const char *path; // an existing regular file: a picture or a video
    bool has_color_key;
    DrawColor color_key; // pixels of this colour are clear, in a picture that has no alpha
    // Above 0, its alpha is a distance field: it becomes a white shape whose edge is at this
    // alpha, 0 to 1, and fades over `softness` on each side.
    float edge, softness;
    bool is_keyed_by_corner; // the colour key is that of its bottom right pixel
} SkinPictureRequest;

typedef struct {
    const char *path;   // an existing TrueType or OpenType file, or NULL
    const char *family; // an installed family, or NULL
} SkinFontRequest;

// Any function may be NULL. Without `load_picture` no picture file is even looked for, and their
// sizes are unknown.
typedef struct {
    void *data; // passed to each function

    // While loading. On failure the skin warns with the error's message and leaves out the
    // elements that use the picture.
    bool (*load_picture)(void *data, const SkinPictureRequest *request, SkinPicture *picture,
                         GError **error);

    // While loading. Returns 0, the default font, if the file cannot be read as a font.
    DrawFontId (*load_font)(void *data, const SkinFontRequest *request);

    // While drawing, so it should be quick: the width of one line in canvas units.
    float (*text_width)(void *data, const DrawTextStyle *style, const char *utf8);

    // Starts to decode a picture in the background, and says whether `load_picture` would now
    // return at once. It may be asked while drawing, again and again.
    bool (*prepare_picture)(void *data, const SkinPictureRequest *request);

    // None of these waits. A sound that has not been prepared plays once it has been decoded.
    // `volume` is a factor on the player's own.
    void (*prepare_sound)(void *data, const char *path);
    void (*play_sound)(void *data, const char *path, float volume, bool loops);
    void (*stop_sound)(void *data, const char *path);

    // Of the keyboard's key with this name, as SDL spells it: "Left", "Return", "A".
    bool (*is_key_down)(void *data, const char *name);
} SkinHost;
