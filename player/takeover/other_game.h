// What the folder of LR2 or beatoraja holds, in one form for both. lr2_folder.c and
// beatoraja_folder.c fill it in, and only read.
#pragma once

#include "base/diagnostics.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
    char *name;
    char *path; // a score database, or the folder that holds them
    bool has_scores;
} OtherPlayer;

typedef struct {
    char *source;          // its web address, or NULL
    json_t *header, *rows; // as its site would serve them
    int64_t fetched_at;
} OtherTable;

// An option, a file or a number that the player has set for a skin.
typedef struct {
    char *title; // NULL in LR2, which goes by `place` among the skin's options and files
    int place;
    int option;  // the id of the option that holds, or -1 for any; or 0 for
    char *value; // a file's name, or a decimal
} OtherChoice;

enum { OTHER_SKIN_UNUSED = -1 };

typedef struct {
    int type;   // the screen that it is chosen for, as both programs number them
    char *path; // as written
    GArray *choices;
} OtherSkin;

typedef struct OtherGame OtherGame;

// How to read one of the programs.
typedef struct {
    const char *name;
    bool (*is_folder)(const char *folder);
    void (*list_players)(OtherGame *game);
    // `player` is NULL where there is none.
    void (*read)(OtherGame *game, const OtherPlayer *player);
} OtherGameReader;

extern const OtherGameReader LR2_READER, BEATORAJA_READER;

struct OtherGame {
    const OtherGameReader *reader;
    char *root;
    Diagnostics *diagnostics; // borrowed; may be NULL
    GArray *players;
    GPtrArray *song_folders; // as written
    GArray *tables;
    GHashTable *favourites; // titles by SHA-256
    char *skin_shelf;       // the folder that holds its packs of skins, or NULL
    GArray *skins;
    char *sound_shelves[2]; // those that hold its sets of sounds and of music; each may be NULL
};

OtherGame *other_game_new(const OtherGameReader *reader, const char *root,
                          Diagnostics *diagnostics);
void other_game_free(OtherGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OtherGame, other_game_free)

// ---- For the readers ----

// The file or folder at a path that the program wrote or always uses, or NULL.
char *other_game_file(const char *root, const char *written);
char *other_game_folder(const char *root, const char *written);

// The sorted paths of what is in a folder, which may be NULL. `extension` may be "".
GPtrArray *other_game_list(const char *folder, const char *extension);

// The text of a JSON member; "" for anything else.
const char *other_game_text(const json_t *object, const char *key);

// Says that something, by its name or path, is not taken over.
void other_game_miss(const OtherGame *game, const char *name, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// These copy what they are given. A player is named for the last part of the path.
void other_game_add_player(OtherGame *game, const char *path, const char *extension,
                           bool has_scores);
void other_game_add_favourite(OtherGame *game, const char *sha256, const char *title);
// Returns the skin's array of OtherChoice, which owns their strings.
GArray *other_game_add_skin(OtherGame *game, int type, const char *path);
// Takes `header` and `rows`.
void other_game_add_table(OtherGame *game, const char *source, json_t *header, json_t *rows,
                          const char *file);
