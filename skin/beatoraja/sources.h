// The pictures, fonts and sounds that a skin names, found in its pack and loaded by the host.
// Paths are as skins name them (see pack.h).
#pragma once

#include "skin/beatoraja/pack.h"
#include "skin/beatoraja/sandbox.h"
#include "skin/bmfont.h"

typedef struct Sources Sources;

typedef struct {
    SkinPicture picture; // has no id until it is loaded, nor ever if it cannot be
    bool is_video;
    bool is_settled;
    SkinPictureRequest request;
} PictureSource;

typedef struct {
    DrawFontId id;
    BmFont *bitmap;     // or NULL
    const char *folder; // of a bitmap font's pages
} FontSource;

// Borrows all three. Files that are missing or damaged become warnings in `diagnostics`.
Sources *sources_new(SkinPack *pack, const SkinHost *host, Diagnostics *diagnostics);
void sources_free(Sources *sources);

// Starts to load a picture. Never NULL.
PictureSource *sources_picture(lua_State *lua, Sources *sources, SkinPictureRequest request,
                               Place place);
// Takes in some of those that have been decoded, and says whether all are in.
bool sources_take_pictures(Sources *sources);
// Waits for all that have been asked for.
void sources_finish_pictures(Sources *sources);
// Takes one in, if it has been decoded by now. False until it can be drawn.
bool sources_poll_picture(lua_State *lua, Sources *sources, PictureSource *source);

// One that cannot be loaded is our default font.
const FontSource *sources_font(lua_State *lua, Sources *sources, const char *path, Place place);

// The sound's file, or NULL.
const char *sources_sound(lua_State *lua, Sources *sources, const char *path);
