// Every limit on input, each set above what real files reach: charts of 22 MB with lines of
// 98 KB and 13,110 notes, and songs of 320 MB of samples. Past one, the refusal names it.
#pragma once

#include <stddef.h>

#define MEGABYTES(count) ((size_t)(count) << 20)

// Messages kept per run; further ones are only counted.
#define LIMIT_DIAGNOSTICS 1000

// Charts
#define LIMIT_CHART_BYTES MEGABYTES(64)
#define LIMIT_CHART_OBJECTS 4000000
#define LIMIT_CHART_SECONDS (24 * 60 * 60) // to be played; a longer one can still be read
#define LIMIT_OUTRO_SECONDS (20 * 60)      // played after the last note
// Gimmick charts end in stops of years, which nobody waits for. This keeps every time far inside
// 64 bits of microseconds.
#define LIMIT_CHART_TIMELINE_SECONDS 1e11
#define LIMIT_CHART_NUMBER 1e15       // so that products of a few stay finite
#define LIMIT_CHART_JUDGE_RANK 100000 // percent; a wider judge is taken as this
#define LIMIT_JSON_VALUES 4000000
#define LIMIT_BMSON_ADDED_MEASURES 100000 // bar lines made up for a bmson that gives too few

// Sounds and pictures, once decoded
#define LIMIT_SOUND_BYTES MEGABYTES(512)
#define LIMIT_SONG_SOUND_BYTES MEGABYTES(3072)
#define LIMIT_PICTURE_FILE_BYTES MEGABYTES(128)
#define LIMIT_PICTURE_SIDE 16384
#define LIMIT_PICTURE_PIXELS (8192 * 8192)
#define LIMIT_SONG_PICTURE_BYTES MEGABYTES(2048)
#define LIMIT_MOVIES 200

// Skins, stages, maps, BulletML, input files and settings
#define LIMIT_TEXT_BYTES MEGABYTES(16)
#define LIMIT_SETTINGS_BYTES MEGABYTES(1)
#define LIMIT_TYPED_BYTES 4096
#define LIMIT_NESTING 100
#define LIMIT_INCLUDE_DEPTH 32
#define LIMIT_INCLUDES 1000
#define LIMIT_SKIN_ELEMENTS 50000
#define LIMIT_SKIN_LOOP_TURNS 100000
#define LIMIT_MAP_BYTES MEGABYTES(128)
#define LIMIT_MAP_CELLS (32 * 1024 * 1024)
#define LIMIT_KEY_EVENTS 2000000

// The shmup
#define LIMIT_BULLETS 131072
#define LIMIT_ENEMIES 4096
#define LIMIT_VOLLEYS 1000000

// Archives and difficulty tables
#define LIMIT_ARCHIVE_BYTES MEGABYTES(32768)
#define LIMIT_ARCHIVE_FILES 1000000
#define LIMIT_TABLE_BYTES MEGABYTES(64)
#define LIMIT_DOWNLOAD_SECONDS 60
