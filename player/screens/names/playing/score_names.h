// The names that describe a play's score and options, shared by the play and result scenes.
#pragma once

#include "screens/names/playing/song_names.h"

// They follow the song's names, so such a scene's own enum starts at SCORE_NAMES_END.
// The counts are in the order of Grade, and the dj_level flags in that of DjRank.
enum {
    SCORE_PGREAT = SONG_NAMES_END,
    SCORE_GREAT,
    SCORE_GOOD,
    SCORE_BAD,
    SCORE_POOR,
    SCORE_EMPTY_POOR,
    SCORE_COMBO_BREAKS,
    SCORE_MISS_COUNT,
    SCORE_MAX_COMBO,
    SCORE_NOTES_JUDGED,
    SCORE_POINTS,
    SCORE_EX,
    SCORE_MAX_EX,
    SCORE_EX_RATIO,
    SCORE_RATE,
    SCORE_RATE_WHOLE,
    SCORE_RATE_DECIMALS,
    SCORE_DJ_LEVEL,
    SCORE_DJ_LEVEL_F,
    SCORE_DJ_LEVEL_E,
    SCORE_DJ_LEVEL_D,
    SCORE_DJ_LEVEL_C,
    SCORE_DJ_LEVEL_B,
    SCORE_DJ_LEVEL_A,
    SCORE_DJ_LEVEL_AA,
    SCORE_DJ_LEVEL_AAA,
    SCORE_TO_NEXT_LEVEL,
    SCORE_MEAN_ERROR,
    SCORE_GAUGE,
    SCORE_GAUGE_PERCENT,
    SCORE_EVEN_GAUGE,
    SCORE_GAUGE_BORDER,
    SCORE_GAUGE_TYPE,
    SCORE_GAUGE_SURVIVAL,
    SCORE_GAUGE_EXHARD,
    SCORE_GAUGE_NAME,
    SCORE_LANES_TYPE,
    SCORE_LANES_NAME,
    SCORE_OPTIONS,
    SCORE_AUTO,
    SCORE_REPLAY,
    SCORE_AUTO_SCRATCH,
    SCORE_COURSE,
    SCORE_PRACTICE,
    SCORE_PRACTICE_FROM,
    SCORE_PRACTICE_TO,
    SCORE_SPEED,
    SCORE_COUNTS,
    SCORE_STANDING,
    SCORE_HAS_BEST,
    SCORE_BEST_EX,
    SCORE_BEST_LAMP,
    SCORE_TARGET_NAME,
    SCORE_TARGET_EX,
    SCORE_EX_DIFF,
    SCORE_START_KEY,
    SCORE_SELECT_KEY,
    SCORE_NAMES_END,
};

// clang-format off
#define SCORE_NAMES \
    [SCORE_PGREAT] = {SKIN_NUMBER, "pgreat", .doc = "PGREATs."}, \
    [SCORE_GREAT] = {SKIN_NUMBER, "great", .doc = "GREATs."}, \
    [SCORE_GOOD] = {SKIN_NUMBER, "good", .doc = "GOODs."}, \
    [SCORE_BAD] = {SKIN_NUMBER, "bad", .doc = "BADs."}, \
    [SCORE_POOR] = {SKIN_NUMBER, "poor", .doc = "POORs, empty ones included."}, \
    [SCORE_EMPTY_POOR] = {SKIN_NUMBER, "empty_poor", \
        .doc = "POORs for a press that took no note."}, \
    [SCORE_COMBO_BREAKS] = {SKIN_NUMBER, "combo_breaks", .alias = "cbrk", \
        .doc = "BADs and missed notes."}, \
    [SCORE_MISS_COUNT] = {SKIN_NUMBER, "miss_count", \
        .doc = "BADs and POORs; at the end, with the notes never reached."}, \
    [SCORE_MAX_COMBO] = {SKIN_NUMBER, "max_combo", .doc = "The longest combo."}, \
    [SCORE_NOTES_JUDGED] = {SKIN_NUMBER, "notes_judged", \
        .doc = "How many notes have been judged."}, \
    [SCORE_POINTS] = {SKIN_NUMBER, "score", \
        .doc = "0 to 200,000. In play it rolls up for half a second."}, \
    [SCORE_EX] = {SKIN_NUMBER, "ex_score", .alias = "exscore", \
        .doc = "Two for a PGREAT and one for a GREAT."}, \
    [SCORE_MAX_EX] = {SKIN_NUMBER, "max_ex_score", .alias = "max", \
        .doc = "The EX score of a perfect play."}, \
    [SCORE_EX_RATIO] = {SKIN_NUMBER, "ex_ratio", .bar_id = "score", \
        .doc = "The EX score's share of that, 0 to 1."}, \
    [SCORE_RATE] = {SKIN_NUMBER, "rate", \
        .doc = "The EX score in percent; in play, over the notes so far."}, \
    [SCORE_RATE_WHOLE] = {SKIN_NUMBER, "achievement_integral", \
        .doc = "The whole part of the percentage over all notes."}, \
    [SCORE_RATE_DECIMALS] = {SKIN_NUMBER, "achievement_fractional", \
        .doc = "Its first two decimals."}, \
    [SCORE_DJ_LEVEL] = {SKIN_NUMBER, "dj_level", \
        .doc = "The grade that `rate` earns: 0 F, 1 E, up to 7 AAA."}, \
    [SCORE_DJ_LEVEL_F] = {SKIN_FLAG, "dj_level_f", .doc = "That grade is F."}, \
    [SCORE_DJ_LEVEL_E] = {SKIN_FLAG, "dj_level_e", .doc = "It is E."}, \
    [SCORE_DJ_LEVEL_D] = {SKIN_FLAG, "dj_level_d", .doc = "It is D."}, \
    [SCORE_DJ_LEVEL_C] = {SKIN_FLAG, "dj_level_c", .doc = "It is C."}, \
    [SCORE_DJ_LEVEL_B] = {SKIN_FLAG, "dj_level_b", .doc = "It is B."}, \
    [SCORE_DJ_LEVEL_A] = {SKIN_FLAG, "dj_level_a", .doc = "It is A."}, \
    [SCORE_DJ_LEVEL_AA] = {SKIN_FLAG, "dj_level_aa", .doc = "It is AA."}, \
    [SCORE_DJ_LEVEL_AAA] = {SKIN_FLAG, "dj_level_aaa", .doc = "It is AAA."}, \
    [SCORE_TO_NEXT_LEVEL] = {SKIN_NUMBER, "to_next_level", \
        .doc = "The EX score still needed for the next grade, or for the maximum."}, \
    [SCORE_MEAN_ERROR] = {SKIN_NUMBER, "mean_error", \
        .doc = "The hits' mean error in milliseconds; late is positive."}, \
    [SCORE_GAUGE] = {SKIN_NUMBER, "gauge", .doc = "How full the gauge is, 0 to 100."}, \
    [SCORE_GAUGE_PERCENT] = {SKIN_NUMBER, "gauge_percent", \
        .doc = "The figure to print: in 9 keys a full gauge may be 120."}, \
    [SCORE_EVEN_GAUGE] = {SKIN_NUMBER, "groovegauge", \
        .doc = "That, rounded down to an even number."}, \
    [SCORE_GAUGE_BORDER] = {SKIN_NUMBER, "gauge_border", \
        .doc = "The `gauge` that clears; 0 for one that only has to survive."}, \
    [SCORE_GAUGE_TYPE] = {SKIN_NUMBER, "gauge_type", \
        .doc = "0 assist, 1 easy, 2 normal, 3 hard, 4 EX-hard, 5 hazard, 6 to 8 course."}, \
    [SCORE_GAUGE_SURVIVAL] = {SKIN_FLAG, "gauge_survival", \
        .doc = "The gauge only has to survive."}, \
    [SCORE_GAUGE_EXHARD] = {SKIN_FLAG, "gauge_exhard", .doc = "The gauge is EX-hard or hazard."}, \
    [SCORE_GAUGE_NAME] = {SKIN_TEXT, "gauge_name", .doc = "The gauge in words, such as `HARD`."}, \
    [SCORE_LANES_TYPE] = {SKIN_NUMBER, "lanes_type", \
        .doc = "0 normal, 1 mirror, 2 random, 3 R-random, 4 S-random, 5 to 9 assists."}, \
    [SCORE_LANES_NAME] = {SKIN_TEXT, "lanes_name", \
        .doc = "The lane option in words, such as `MIRROR`."}, \
    [SCORE_OPTIONS] = {SKIN_TEXT, "options", .doc = "The rules and other options in one line."}, \
    [SCORE_AUTO] = {SKIN_FLAG, "auto", .doc = "Autoplay."}, \
    [SCORE_REPLAY] = {SKIN_FLAG, "replay", .doc = "A stored play is being shown."}, \
    [SCORE_AUTO_SCRATCH] = {SKIN_FLAG, "auto_scratch", .doc = "The turntable plays itself."}, \
    [SCORE_COURSE] = {SKIN_FLAG, "course", .doc = "The chart is part of a course."}, \
    [SCORE_PRACTICE] = {SKIN_FLAG, "practice", .doc = "A range of measures is being practised."}, \
    [SCORE_PRACTICE_FROM] = {SKIN_NUMBER, "practice_from", .doc = "Its first measure."}, \
    [SCORE_PRACTICE_TO] = {SKIN_NUMBER, "practice_to", .doc = "Its last measure."}, \
    [SCORE_SPEED] = {SKIN_NUMBER, "speed", .doc = "The song's speed in percent."}, \
    [SCORE_COUNTS] = {SKIN_FLAG, "counts", .doc = "The play can set a best score."}, \
    [SCORE_STANDING] = {SKIN_TEXT, "standing", .doc = "If it cannot, a sentence that says why."}, \
    [SCORE_HAS_BEST] = {SKIN_FLAG, "has_best", \
        .doc = "The chart had an EX score before this play."}, \
    [SCORE_BEST_EX] = {SKIN_NUMBER, "best_ex_score", \
        .doc = "The best EX score before this play."}, \
    [SCORE_BEST_LAMP] = {SKIN_NUMBER, "best_lamp", \
        .doc = "The best lamp before it: 0 none, 1 failed, 2 assist, up to 9 max."}, \
    [SCORE_TARGET_NAME] = {SKIN_TEXT, "target_name", \
        .doc = "The pacemaker, such as `BEST` or `AA`; empty when off."}, \
    [SCORE_TARGET_EX] = {SKIN_NUMBER, "target_ex_score", \
        .doc = "The EX score that the pacemaker ends on."}, \
    [SCORE_EX_DIFF] = {SKIN_NUMBER, "ex_diff", \
        .doc = "The EX score less the pacemaker's; in play, at this note."}, \
    [SCORE_START_KEY] = {SKIN_TEXT, "start_key", .doc = "The name of the key that is START."}, \
    [SCORE_SELECT_KEY] = {SKIN_TEXT, "select_key", .doc = "The name of the key that is SELECT."}
// clang-format on
