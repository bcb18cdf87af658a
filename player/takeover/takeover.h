// Takes over from LR2 or beatoraja in one step: song folders, scores, tables, favourites, skins and
// the choices made for those. Their files are only read, and the network is not used. Nothing that
// the player has here is replaced, so a second takeover adds only what is new.
//
// takeover_run() does the slow part, on any thread. takeover_apply() then changes the settings, on
// the thread that owns them.
#pragma once

#include "library/library_config.h"
#include "settings/settings.h"
#include "skin/skin.h"

#include <stdatomic.h>

// Whether this is such a program's folder, the program itself, or the folder that its download made
// around it. Quick enough for a frame.
bool takeover_recognises(const char *path);

typedef struct {
    const char *path;   // as above, or any folder one or two above the program's
    const char *player; // NULL for the only one
    const char *rules;  // of beatoraja's scores, as for import_scores()
    const LibraryConfig *library;
    const SkinSetup *skins;       // its scenes and skin folders
    const atomic_bool *cancelled; // may be NULL; what was taken until then stays
} TakeoverRequest;

typedef enum {
    TAKEN_SONG_FOLDERS,
    TAKEN_SCORES,
    TAKEN_TABLES,
    TAKEN_FAVOURITES,
    TAKEN_SKIN_PACKS,
    TAKEN_SCREEN_SKINS, // the choice of a screen's skin
    TAKEN_SKIN_OPTIONS,
    TAKEN_MENU_SOUNDS, // the choice of the folders that have them
    TAKEN_KIND_COUNT,
} TakenKind;

typedef struct {
    size_t added;
    size_t known;     // here already, or set otherwise here
    GPtrArray *names; // of the added folders, tables, packs and screens' skins
} Taken;

// What is to be set, unless the player has set it.
typedef struct {
    SettingId id;
    char *skin, *title; // of a skin's choice, in place of `id`; otherwise NULL
    char *value;
} TakenSetting;

typedef struct {
    const char *program; // "LR2" or "beatoraja"; NULL if the path is neither's
    GStrv players;       // to choose from, if that kept it from starting; otherwise NULL
    char *player;        // whose it took, or NULL
    Taken taken[TAKEN_KIND_COUNT];
    // A warning for each thing that was not taken, under its name. An error for a whole kind.
    Diagnostics *problems;
    GArray *settings; // of TakenSetting, for takeover_apply()
} Takeover;

Takeover *takeover_run(const TakeoverRequest *request);
void takeover_free(Takeover *takeover);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Takeover, takeover_free)

// Adds the song folders and the choices of skins, and counts them. Save and scan afterwards.
void takeover_apply(Takeover *takeover, Settings *settings);
