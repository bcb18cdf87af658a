// A screen's skin: the player's choice for its scene, with its pictures and remembered options.
// A broken skin never stops the game: the default one takes over, with a message.
#pragma once

#include "app/app.h"
#include "skin/skin.h"

typedef struct ScreenSkin ScreenSkin;

// Never fails. `mode` matters only to scenes with lanes.
ScreenSkin *screen_skin_new(App *app, const SkinScene *scene, Mode mode);

// Loads exactly `skin` (a file, a folder or a name), or returns NULL with the errors in
// `diagnostics`. A NULL `scene` lets the file choose. If `files` is not NULL, a copy of the path
// of each file that it read or missed is added to it, even on failure.
ScreenSkin *screen_skin_try(App *app, const char *skin, const SkinScene *scene, Mode mode,
                            GPtrArray *files, Diagnostics *diagnostics);

void screen_skin_free(ScreenSkin *skin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScreenSkin, screen_skin_free)

// The one that drew the latest frame, which may be the default skin standing in.
Skin *screen_skin_get(ScreenSkin *skin);
const SkinInfo *screen_skin_info(const ScreenSkin *skin);

// What its choices are remembered under: see settings_set_skin_choice().
const char *screen_skin_key(const ScreenSkin *skin);

// Whether it runs a script, which may keep state and so needs every frame, seen or not.
bool screen_skin_has_script(const ScreenSkin *skin);

// Lets a script build the skin from this state, if it has yet to, and takes in its pictures. Gives
// the time that has gone on loading since the call in the frame before.
int64_t screen_skin_start(ScreenSkin *skin, const SkinState *state);
// Until that is done it draws nothing, and a song must not start.
bool screen_skin_is_loading(const ScreenSkin *skin);

// Silences its loops until it is drawn again.
void screen_skin_suspend(ScreenSkin *skin);

// Clears `list` and draws a frame with no sound, as a picture inside another screen.
void screen_skin_draw_still(ScreenSkin *skin, const SkinState *state, DrawList *list);

// Clears `list` and draws a frame, after filling in the state's pointer.
void screen_skin_draw(ScreenSkin *skin, SkinState *state, DrawList *list);

// The file that draws `scene` in `skin`, or NULL. A skin that is given as one scene's file has its
// other scenes beside that.
char *screen_skin_find(const char *skin, const SkinScene *scene, const SkinScene *const *scenes);

// Adds the folders with the sounds that a skin, or its pack, has for the menus.
void screen_skin_add_menu_sounds(const char *skin, GStrvBuilder *sets);

// The folders that hold skins by name: the installed ones, then the bundled ones.
GStrv screen_skin_folders(void);
