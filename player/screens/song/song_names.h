// The names that describe a chart, for the scenes that show one. Such a scene's own names start at
// SONG_NAMES_END.
#pragma once

#include "skin/scene.h"

enum { SONG_NOTE_KINDS = 7 };

// clang-format off
// The difficulty flags are in the order of #DIFFICULTY, and the judge flags in that of #RANK.
#define SONG_NAMES(NAME, ARRAY) \
    NAME(SONG_TITLE, SKIN_TEXT, "title", "The song's title.") \
    NAME(SONG_SUBTITLE, SKIN_TEXT, "subtitle", "The song's subtitle, often the chart's name.") \
    NAME(SONG_ARTIST, SKIN_TEXT, "artist", "The song's artist.") \
    NAME(SONG_SUBARTIST, SKIN_TEXT, "subartist", "The song's other makers.") \
    NAME(SONG_GENRE, SKIN_TEXT, "genre", "The song's genre.") \
    NAME(SONG_MODE, SKIN_TEXT, "mode", "The key mode, such as `7k`.") \
    NAME(SONG_LEVEL, SKIN_NUMBER, "level", "The chart's level.") \
    NAME(SONG_DIFFICULTY, SKIN_NUMBER, "difficulty", "The chart's difficulty: 0 not given, 1 beginner, 2 normal, 3 hyper, 4 another, 5 insane.") \
    NAME(SONG_IS_UNDEFINED, SKIN_FLAG, "undefined", "The difficulty is not given.") \
    NAME(SONG_IS_BEGINNER, SKIN_FLAG, "beginner", "The difficulty is beginner.") \
    NAME(SONG_IS_NORMAL, SKIN_FLAG, "normal", "The difficulty is normal.") \
    NAME(SONG_IS_HYPER, SKIN_FLAG, "hyper", "The difficulty is hyper.") \
    NAME(SONG_IS_ANOTHER, SKIN_FLAG, "another", "The difficulty is another.") \
    NAME(SONG_IS_INSANE, SKIN_FLAG, "insane", "The difficulty is insane.") \
    NAME(SONG_MIN_BPM, SKIN_NUMBER, "min_bpm", "The slowest tempo.", .alias = "minbpm") \
    NAME(SONG_MAX_BPM, SKIN_NUMBER, "max_bpm", "The fastest tempo.", .alias = "maxbpm") \
    NAME(SONG_MAIN_BPM, SKIN_NUMBER, "main_bpm", "The tempo with the most notes.") \
    NAME(SONG_BPM_VARIES, SKIN_FLAG, "bpm_varies", "The tempo changes.", .alias = "softlanding") \
    NAME(SONG_TOTAL_NOTES, SKIN_NUMBER, "total_notes", "The notes in the chart.") \
    NAME(SONG_KEY_NOTES, SKIN_NUMBER, "key_notes", "The chart's plain notes on keys.") \
    NAME(SONG_LONG_KEY_NOTES, SKIN_NUMBER, "long_key_notes", "The chart's long notes on keys.") \
    NAME(SONG_SCRATCH_NOTES, SKIN_NUMBER, "scratch_notes", "The chart's plain notes on turntables.") \
    NAME(SONG_LONG_SCRATCH_NOTES, SKIN_NUMBER, "long_scratch_notes", "The chart's long notes on turntables.") \
    NAME(SONG_TOTAL, SKIN_NUMBER, "total", "The chart's `#TOTAL`, or 0.") \
    NAME(SONG_LENGTH, SKIN_NUMBER, "length", "The song's length in seconds; in a shmup run, the stage's.") \
    NAME(SONG_HAS_LONG_NOTES, SKIN_FLAG, "has_long_notes", "The chart has long notes.") \
    NAME(SONG_HAS_MINES, SKIN_FLAG, "has_mines", "The chart has mines.") \
    NAME(SONG_HAS_RANDOM, SKIN_FLAG, "has_random", "The chart uses `#RANDOM`.") \
    NAME(SONG_HAS_STOPS, SKIN_FLAG, "has_stops", "The chart stands still somewhere.") \
    NAME(SONG_HAS_BGA, SKIN_FLAG, "has_bga", "The chart names pictures or a video.") \
    NAME(SONG_RANK_VERY_HARD, SKIN_FLAG, "judge_rank_very_hard", "The chart's judge is very hard.") \
    NAME(SONG_RANK_HARD, SKIN_FLAG, "judge_rank_hard", "The chart's judge is hard.") \
    NAME(SONG_RANK_NORMAL, SKIN_FLAG, "judge_rank_normal", "The chart's judge is normal.") \
    NAME(SONG_RANK_EASY, SKIN_FLAG, "judge_rank_easy", "The chart's judge is easy or very easy.") \
    NAME(SONG_RANK_VERY_EASY, SKIN_FLAG, "judge_rank_very_easy", "The chart's judge is very easy.") \
    NAME(SONG_DENSITY, SKIN_SERIES, "density", "Notes per second, through the song.") \
    NAME(SONG_PEAK_DENSITY, SKIN_NUMBER, "peak_density", "The most notes per second.") \
    NAME(SONG_MEAN_DENSITY, SKIN_NUMBER, "mean_density", "The mean notes per second, without the nearly empty seconds.") \
    NAME(SONG_END_DENSITY, SKIN_NUMBER, "end_density", "Notes per second in the densest five seconds of the ending, whose notes could just fill the gauge.") \
    ARRAY(SONG_NOTES_BY_SECOND, SONG_NOTE_KINDS, SKIN_SERIES, "notes_by_second", "What each second of the song has. On turntables: 0 ends of long notes, 1 other parts of them, 2 plain notes. 3 to 5: the same on keys. 6: mines.") \
    NAME(SONG_OUTRO, SKIN_NUMBER, "outro", "Seconds from the last note to the chart's last sound or picture.") \
    NAME(SONG_TEMPO, SKIN_SERIES, "tempo", "The tempo times the scroll rate from each change on, and 0 in a stop. Draw it as `steps`.") \
    NAME(SONG_MD5, SKIN_TEXT, "md5", "The MD5 of the chart's file.") \
    NAME(SONG_SHA256, SKIN_TEXT, "sha256", "The SHA-256 of the chart's file.") \
    NAME(SONG_STAGEFILE, SKIN_PICTURE, "stagefile", "The song's title picture.") \
    NAME(SONG_BANNER, SKIN_PICTURE, "banner", "The song's banner.") \
    NAME(SONG_BACKBMP, SKIN_PICTURE, "backbmp", "The song's background picture.")
// clang-format on

SKIN_ENUM(SONG_NAMES, SKIN_FIRST_NAME, SONG_NAMES_END);
