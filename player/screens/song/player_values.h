// The values of player_names.h. Setting them allocates nothing.
#pragma once

#include "app/app.h"
#include "rules/sheet.h"
#include "screens/song/player_names.h"

// The options that can change a result, and those that cannot.
void player_values_set_options(SkinValue *values, const PlayOptions *options);
void player_values_set_settings(SkinValue *values, const Settings *settings);
// The options as they apply to its chart, and the notes and the TOTAL that they give.
void player_values_set_sheet(SkinValue *values, const Sheet *sheet);

// Where a chart was chosen. All of it is borrowed, and all zeros is nowhere.
typedef struct {
    const char *table_name, *table_level;
    SkinList course; // of COURSE_CHART_FIELDS, with this chart selected
} ChartOrigin;

// Looks the chart up in `preferred`, which may be NULL, and then in each Table of `tables`.
ChartOrigin chart_origin_in_tables(const GPtrArray *tables, const Table *preferred,
                                   const char *sha256, const char *md5);
void player_values_set_origin(SkinValue *values, const ChartOrigin *origin);

// Zeros if scores.db cannot be read. Keep it off the frame.
PlaySums player_career_read(void);
void player_values_set_career(SkinValue *values, const PlaySums *career);

// Starts zeroed.
typedef struct {
    bool has_started;
    int64_t utc_offset_s;
    int64_t drawn_us;
    double fps;
} WallClock;

// Once for each frame that is drawn. The first call looks up the time zone.
void player_values_set_clock(SkinValue *values, WallClock *clock, const App *app);
