// Plays small charts from text. Every play is made at several frame rates and again from its stored
// replay and options, and all must agree.
#pragma once

#include "rules/judge.h"

typedef struct {
    Chart *chart;
    Sheet *sheet;
    Judge *judge;
    // "PG GR GD BD POOR EP MINE" in the order given; a charge note's end is "end:PG".
    char *grades;
} TestPlay;

// Seven keys at 120 BPM unless `body` says otherwise, so measure 1 starts at 2 s and lasts 2 s.
Chart *test_chart(const char *body);
Chart *test_chart_named(const char *name, const char *body);

PlayOptions test_options(const char *text);

// `keys` is "+2000 -2050" for presses and releases in milliseconds, "2000" for a tap of no length.
// A word such as "S-:" chooses the key of those after it, which is 1 at first.
GArray *test_keys(const char *keys);

// Takes `chart`.
TestPlay *test_play_events(Chart *chart, const char *options, const GArray *events);
TestPlay *test_play(const char *body, const char *options, const char *keys);
void test_play_free(TestPlay *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestPlay, test_play_free)

// Everything that a judge decided, as text to compare.
char *test_describe(const Judge *judge);

// A judge's play of `events` when it is also advanced every `frame_us`.
Judge *test_judge_in_frames(const Sheet *sheet, const GArray *events, int64_t frame_us);
Judge *test_judge_at_once(const Sheet *sheet, const GArray *events);

void assert_autoplay_is_perfect(const Sheet *sheet);

#define assert_grades(body, options, keys, expected)                      \
    G_STMT_START {                                                        \
        g_autoptr(TestPlay) graded_play = test_play(body, options, keys); \
        g_assert_cmpstr(graded_play->grades, ==, expected);               \
    }                                                                     \
    G_STMT_END
