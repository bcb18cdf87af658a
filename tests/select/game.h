// Song select with no window, driven through the same input code as in one.
#pragma once

#include "screens/names/select_names.h"
#include "screens/select/select_private.h"
#include "support/support.h"

typedef struct {
    App *app;
    Input *input;
    SelectScreen *select;
    DrawList *frame;
} Game;

// Writes a chart of four notes on key 7 into the song folder, and returns its SHA-256.
const char *game_write_chart(const char *name, const char *headers);

// Opens it on that song folder and waits for the scan. With `welcomes` it is the first start.
Game *game_open(bool welcomes);
void game_close(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_close)

// Runs frames until nothing is going on in the background.
void game_settle(Game *game);
// Runs the screen that has been opened until it ends the program, as a headless song does.
void game_finish_song(Game *game);
// Runs it up to a song time, and presses a lane's key there.
void game_strike(Game *game, int64_t song_us, Lane lane);

// `keys` are control names parted by blanks; "+q" holds one down and "-q" lets it go. Each is
// pressed right after the last, with no frame between, and then the game settles.
void game_press(Game *game, const char *keys);
void game_send(Game *game, SDL_Event event);
void game_type(Game *game, const char *text);

// The value of one of select_names.h, in a frame that is drawn now.
SkinValue game_value(Game *game, int name);
// A text or number field of every row of a list, parted by "|". It lasts as long as the program.
const char *game_rows(Game *game, int list, int field);

// The first row that a query gives from scores.db, parted by "|"; "" if there is none.
const char *game_query(const char *sql);

#define assert_shown(game, name, expected) \
    g_assert_cmpstr(game_value(game, name).text, ==, expected)
#define assert_listed(game, expected) \
    g_assert_cmpstr(game_rows(game, SELECT_SONGS, SELECT_ROW_TITLE), ==, expected)
