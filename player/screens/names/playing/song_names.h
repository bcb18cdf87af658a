// The names that describe a chart, shared by the scenes that show one.
#pragma once

#include "skin/scene.h"

// They follow the common names, so such a scene's own enum starts at SONG_NAMES_END.
enum {
    SONG_TITLE = SKIN_FIRST_NAME,
    SONG_SUBTITLE,
    SONG_ARTIST,
    SONG_SUBARTIST,
    SONG_GENRE,
    SONG_MODE,
    SONG_LEVEL,
    SONG_DIFFICULTY,
    SONG_IS_UNDEFINED, // add the chart's #DIFFICULTY, 0 to 5, for its flag
    SONG_IS_BEGINNER,
    SONG_IS_NORMAL,
    SONG_IS_HYPER,
    SONG_IS_ANOTHER,
    SONG_IS_INSANE,
    SONG_MIN_BPM,
    SONG_MAX_BPM,
    SONG_BPM_VARIES,
    SONG_TOTAL_NOTES,
    SONG_LENGTH,
    SONG_HAS_LONG_NOTES,
    SONG_HAS_MINES,
    SONG_HAS_RANDOM,
    SONG_HAS_BGA,
    SONG_RANK_VERY_HARD, // add the chart's #RANK, 0 to 3, for its flag
    SONG_RANK_HARD,
    SONG_RANK_NORMAL,
    SONG_RANK_EASY,
    SONG_DENSITY,
    SONG_STAGEFILE,
    SONG_BANNER,
    SONG_BACKBMP,
    SONG_NAMES_END,
};

// clang-format off
#define SONG_NAMES \
    [SONG_TITLE] = {SKIN_TEXT, "title", .doc = "The song's title."}, \
    [SONG_SUBTITLE] = {SKIN_TEXT, "subtitle", .doc = "Its subtitle, often the chart's name."}, \
    [SONG_ARTIST] = {SKIN_TEXT, "artist", .doc = "Its artist."}, \
    [SONG_SUBARTIST] = {SKIN_TEXT, "subartist", .doc = "Its other makers."}, \
    [SONG_GENRE] = {SKIN_TEXT, "genre", .doc = "Its genre."}, \
    [SONG_MODE] = {SKIN_TEXT, "mode", .doc = "The key mode, `5k` to `14k`."}, \
    [SONG_LEVEL] = {SKIN_NUMBER, "level", .doc = "The chart's level."}, \
    [SONG_DIFFICULTY] = {SKIN_NUMBER, "difficulty", \
                         .doc = "0 not given, 1 beginner, 2 normal, 3 hyper, 4 another, 5 insane."}, \
    [SONG_IS_UNDEFINED] = {SKIN_FLAG, "undefined", .doc = "The difficulty is not given."}, \
    [SONG_IS_BEGINNER] = {SKIN_FLAG, "beginner", .doc = "The difficulty is beginner."}, \
    [SONG_IS_NORMAL] = {SKIN_FLAG, "normal", .doc = "The difficulty is normal."}, \
    [SONG_IS_HYPER] = {SKIN_FLAG, "hyper", .doc = "The difficulty is hyper."}, \
    [SONG_IS_ANOTHER] = {SKIN_FLAG, "another", .doc = "The difficulty is another."}, \
    [SONG_IS_INSANE] = {SKIN_FLAG, "insane", .doc = "The difficulty is insane."}, \
    [SONG_MIN_BPM] = {SKIN_NUMBER, "min_bpm", .doc = "The slowest tempo.", .alias = "minbpm"}, \
    [SONG_MAX_BPM] = {SKIN_NUMBER, "max_bpm", .doc = "The fastest tempo.", .alias = "maxbpm"}, \
    [SONG_BPM_VARIES] = {SKIN_FLAG, "bpm_varies", .doc = "The tempo changes.", \
                         .alias = "softlanding"}, \
    [SONG_TOTAL_NOTES] = {SKIN_NUMBER, "total_notes", .doc = "The notes in the chart."}, \
    [SONG_LENGTH] = {SKIN_NUMBER, "length", .doc = "The song's length in seconds; in a shmup run, the stage's."}, \
    [SONG_HAS_LONG_NOTES] = {SKIN_FLAG, "has_long_notes", .doc = "The chart has long notes."}, \
    [SONG_HAS_MINES] = {SKIN_FLAG, "has_mines", .doc = "It has mines."}, \
    [SONG_HAS_RANDOM] = {SKIN_FLAG, "has_random", .doc = "It uses `#RANDOM`."}, \
    [SONG_HAS_BGA] = {SKIN_FLAG, "has_bga", .doc = "It names pictures or a video."}, \
    [SONG_RANK_VERY_HARD] = {SKIN_FLAG, "judge_rank_very_hard", .doc = "Its judge is very hard."}, \
    [SONG_RANK_HARD] = {SKIN_FLAG, "judge_rank_hard", .doc = "Its judge is hard."}, \
    [SONG_RANK_NORMAL] = {SKIN_FLAG, "judge_rank_normal", .doc = "Its judge is normal."}, \
    [SONG_RANK_EASY] = {SKIN_FLAG, "judge_rank_easy", .doc = "Its judge is easy."}, \
    [SONG_DENSITY] = {SKIN_SERIES, "density", .doc = "Notes per second, through the song."}, \
    [SONG_STAGEFILE] = {SKIN_PICTURE, "stagefile", .doc = "The song's title picture."}, \
    [SONG_BANNER] = {SKIN_PICTURE, "banner", .doc = "The song's banner."}, \
    [SONG_BACKBMP] = {SKIN_PICTURE, "backbmp", .doc = "The song's background picture."}
// clang-format on
