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
// A skin converted from 3,000 lines of LR2's CSV has about 100,000 tokens.
#define LIMIT_SKIN_TOKENS 1000000
#define LIMIT_SKIN_STEPS 10000000
#define LIMIT_SKIN_MEMORY MEGABYTES(192)
#define LIMIT_SKIN_DEPTH 400 // of components, groups and expressions, once unrolled
#define LIMIT_SKIN_NAME_LENGTH 200
#define LIMIT_SKIN_TEXT_LENGTH 4096
#define LIMIT_SKIN_SOURCES 1000
#define LIMIT_SKIN_FRAME_COST 4000000 // operations in one frame
#define LIMIT_MAP_BYTES MEGABYTES(128)
#define LIMIT_MAP_CELLS (32 * 1024 * 1024)
#define LIMIT_KEY_EVENTS 2000000

// A stage, with its includes
#define LIMIT_STAGE_VALUES 1000000        // blocks and values
#define LIMIT_STAGE_SECONDS (4 * 60 * 60) // a longer song's stage ends here
#define LIMIT_STAGE_ACTORS 100000         // enemies, with their turrets, crews and launched units
#define LIMIT_VOLLEYS 1000000
#define LIMIT_STAGE_PICTURES 128 // of its own, as is the next
#define LIMIT_STAGE_SOUNDS 64
#define LIMIT_STAGE_SCENERY 4096     // Scenery and Landmark blocks, which every frame looks through
#define LIMIT_PLANNING_WORK 50000000 // cues and places to look at: a few seconds' work

// One block of a stage
#define LIMIT_CAPTION_LETTERS 200 // in a title or a text; more cannot be read in flight
#define LIMIT_BLOCK_LIST 256      // phases, nodes, keyframes and the like, which every step reads
#define LIMIT_MOUNT_DEPTH 4       // turrets on a unit that a carrier launched are two deep
#define LIMIT_TURNING_CANNONS 8   // on one enemy
#define LIMIT_SHIP_CANNONS 16
#define LIMIT_PATTERN_PARTS 128   // shots and parts in all that one cannon fires
#define LIMIT_ROUND_BULLETS 10000 // from one round of one shot
#define LIMIT_DICE 100
#define LIMIT_DIE_SIDES 10000

// Importing a skin of LR2's, whose text also has the limits of a skin's
#define LIMIT_LR2_ROWS 100000
#define LIMIT_LR2_STEPS 3000000 // of work, most of it in following #IF
#define LIMIT_LR2_FILES 20000
#define LIMIT_LR2_COPIED_BYTES MEGABYTES(4096)
#define LIMIT_LR2_HELD_BYTES MEGABYTES(512) // of archives, their files and fonts

// A skin of beatoraja's, which also has the limits on a skin's text, elements and sources
#define LIMIT_LUA_MEMORY MEGABYTES(256)
#define LIMIT_LUA_BLOCK_BYTES MEGABYTES(32) // one string or table
#define LIMIT_LUA_LOAD_MS 5000
#define LIMIT_LUA_FRAME_MS 250
#define LIMIT_LUA_USUAL_FRAME_MS 8 // what frames take beyond this adds up,
#define LIMIT_LUA_LATE_MS 1000     // to this at most; quicker frames pay it off
#define LIMIT_SKIN_DRAWN_ITEMS 200000
#define LIMIT_SKIN_STORED_BYTES MEGABYTES(32) // that one pack writes
#define LIMIT_SKIN_STORED_FILES 20000

// A shmup run, at any one time
#define LIMIT_BULLETS 131072
#define LIMIT_ENEMIES 4096
#define LIMIT_VOLLEYS_AT_ONCE 4096
#define LIMIT_BEAMS_AND_SHELLS 4096

// Tile maps and BulletML
#define LIMIT_XML_ELEMENTS 5000000 // above a 2,000 x 2,000 map with an element for each cell
#define LIMIT_MAP_BYTES MEGABYTES(128)
#define LIMIT_MAP_CELLS (32 * 1024 * 1024)
#define LIMIT_MAP_PIXELS 100000000 // from the origin to anything
#define LIMIT_MAP_PROPERTIES 1000  // of one object or tile
#define LIMIT_BULLETML_TOP_ACTIONS 100
#define LIMIT_BULLETML_DEPTH 1000        // actions within actions, as a script runs
#define LIMIT_BULLETML_TICK_STEPS 100000 // a loop that never waits reaches this at once

// A rival's file. One of 10,000 bests with their replays and notes has about 150 MB.
#define LIMIT_RIVALS 100
#define LIMIT_RIVAL_FILE_BYTES MEGABYTES(1024)
#define LIMIT_RIVAL_ROWS 300000               // of one table
#define LIMIT_RIVAL_REPLAY_BYTES MEGABYTES(2) // some 500,000 key events
#define LIMIT_RIVAL_SNAPSHOT_BYTES MEGABYTES(16)
#define LIMIT_RIVAL_UNPACKED_RATIO \
    40 // all that is unpacked to the file's size, beyond one snapshot
#define LIMIT_RIVAL_JUDGING_SECONDS 10 // beyond what replays usually take

// Archives and difficulty tables
#define LIMIT_ARCHIVE_BYTES MEGABYTES(32768) // with the archives inside it, as is the next
#define LIMIT_ARCHIVE_FILES 1000000
#define LIMIT_ARCHIVE_DEPTH 4 // of archives inside the one that is installed
#define LIMIT_TABLE_BYTES MEGABYTES(64)
#define LIMIT_DOWNLOAD_BYTES MEGABYTES(16384) // of a song or a pack that a table links to
#define LIMIT_DOWNLOAD_SECONDS 60

// A Tachi server's answers
#define LIMIT_TACHI_ANSWER_BYTES MEGABYTES(8)
#define LIMIT_TACHI_BESTS_BYTES MEGABYTES(128) // every best of one player
#define LIMIT_TACHI_BOARD_ROWS 1000            // a page has 100
#define LIMIT_TACHI_KEY_BYTES 512
#define LIMIT_TACHI_NAME_LENGTH 40 // in characters; longer texts are cut
#define LIMIT_TACHI_MESSAGE_LENGTH 300
