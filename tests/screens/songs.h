// The songs that these tests play. Most are written to a folder and dropped on song select, which
// then lists that folder alone, so that the test does not depend on the bundled songs.
#pragma once

#include "driver.h"
#include "screens/select/select_names.h"

// Writes a chart of four notes on key 7 into the song folder, and returns its SHA-256.
const char *songs_write_chart(const char *name, const char *headers);
// Opens song select on that folder, and waits for the scan. With `welcomes` it is the first start.
App *songs_open_folder(bool welcomes);

#define assert_listed(app, expected) \
    g_assert_cmpstr(driver_rows(app, SELECT_SONGS, SELECT_ROW_TITLE), ==, expected)

// "Reference": 7 keys at 120 BPM, with a long note, a mine and pictures. Its notes lie in measures
// 1 to 3, from 2 to 6 s. Right chooses its stage, "Raid".
void songs_drop_reference(App *app);

// Plays its first two seconds of notes, not very well, up to `until_s`. `from_s` skips what an
// earlier call has played.
void songs_play_reference(App *app, double from_s, double until_s);

// Flies "Raid" likewise.
void songs_fly_raid(App *app, double from_s, double until_s);

// Waits for the scene `result`, and goes on from it to the scene `next`.
void songs_leave_result(App *app, const char *result, const char *next);

// A table with the course "First" of the charts "One" and "Two", which is then selected.
void songs_drop_course(App *app);
// Hits the first `hits` of such a chart's four notes, and leaves its result.
void songs_play_course_chart(App *app, int hits);

// Song select, turned to the shmup, on a folder of three charts of 6 s at 120 BPM. They are "Calm",
// "Breeze" and "Storm", each denser than the last.
App *songs_open_for_shmup(void);
// Makes a tour of those three, and saves it. It is then selected.
void songs_make_tour(App *app);
