#include "harness.h"

#include "rules/autoplay.h"
#include "rules/input_script.h"
#include "rules/replay.h"

#include <math.h>
#include <string.h>

Chart *test_chart_named(const char *name, const char *body) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_strconcat("#BPM 120\n", body, NULL);
    Chart *chart = chart_parse(name, text, strlen(text), NULL, NULL, &error);
    g_assert_no_error(error);
    return chart;
}

Chart *test_chart(const char *body) {
    // An invisible note on key 7 makes it seven keys.
    g_autofree char *text = g_strconcat("#00039:ZZ\n", body, NULL);
    return test_chart_named("test.bms", text);
}

PlayOptions test_options(const char *text) {
    g_autoptr(GError) error = NULL;
    PlayOptions options = {0};
    play_options_from_text(text, &options, &error);
    g_assert_no_error(error);
    return options;
}

GArray *test_keys(const char *keys) {
    GArray *events = g_array_new(false, false, sizeof(KeyEvent));
    g_auto(GStrv) words = g_strsplit(keys, " ", -1);
    KeyEvent event = {.key = (Key)LANE_1};
    for (char **word = words; *word != NULL; word++) {
        if (g_str_has_suffix(*word, ":")) {
            g_assert_true(key_from_name(g_strchomp(g_strdelimit(*word, ":", ' ')), &event.key));
            continue;
        }
        event.time_us = llround(1000 * fabs(g_ascii_strtod(*word, NULL)));
        event.down = **word != '-';
        g_array_append_val(events, event);
        event.down = false;
        if (g_ascii_isdigit(**word))
            g_array_append_val(events, event);
    }
    key_events_sort(events);
    return events;
}

Judge *test_judge_at_once(const Sheet *sheet, const GArray *events) {
    return judge_replay(sheet, (const void *)events->data, events->len, JUDGE_FOREVER);
}

Judge *test_judge_in_frames(const Sheet *sheet, const GArray *events, int64_t frame_us) {
    const int64_t margin_us = 2000000;
    Judge *judge = judge_new(sheet);
    guint next = 0;
    for (int64_t now_us = -margin_us; next < events->len || now_us < sheet->end_us + margin_us;
         now_us += frame_us) {
        while (next < events->len && g_array_index(events, KeyEvent, next).time_us <= now_us)
            judge_key(judge, g_array_index(events, KeyEvent, next++));
        judge_advance(judge, now_us);
    }
    return judge;
}

char *test_describe(const Judge *judge) {
    GString *text = g_string_new("");
    size_t count = 0;
    for (const Judgement *j = judge_judgements(judge, &count); count-- > 0; j++)
        g_string_append_printf(text, "%" G_GINT64_FORMAT " %d %u %d %d %d %d %a\n", j->time_us,
                               j->what, j->note, j->lane, j->grade, j->error_us, j->combo,
                               j->gauge);
    for (const SoundCue *cue = judge_sounds(judge, &count); count-- > 0; cue++)
        g_string_append_printf(text, "%" G_GINT64_FORMAT " %d %d\n", cue->time_us, cue->slot,
                               cue->stop);
    g_string_append_printf(text, "%s %a", LAMP_NAMES[judge_lamp(judge)],
                           judge_gauge(judge).percent);
    return g_string_free(text, false);
}

static char *list_grades(const Judge *judge) {
    static const char *const WORDS[] = {"PG", "GR", "GD", "BD", "POOR", "EP", "MINE"};
    GString *text = g_string_new("");
    size_t count = 0;
    for (const Judgement *j = judge_judgements(judge, &count); count-- > 0; j++)
        g_string_append_printf(text, "%s%s%s", text->len > 0 ? " " : "",
                               j->what == JUDGED_END ? "end:" : "", WORDS[j->grade]);
    return g_string_free(text, false);
}

static Judge *judge_from_storage(const TestPlay *play, Sheet **sheet) {
    g_autofree char *text = play_options_to_text(&play->sheet->options);
    PlayOptions options = test_options(text);
    *sheet = sheet_new(play->chart, &options);

    size_t count = 0;
    const KeyEvent *applied = judge_events(play->judge, &count);
    g_autoptr(GBytes) bytes = replay_encode(applied, count);
    g_autoptr(GArray) events =
        replay_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
    return test_judge_at_once(*sheet, events);
}

static void assert_repeatable(const TestPlay *play, const GArray *events) {
    static const int64_t FRAMES_US[] = {1000, 16667, 33333, 1700000};
    g_autofree char *expected = test_describe(play->judge);
    for (size_t i = 0; i < G_N_ELEMENTS(FRAMES_US); i++) {
        g_autoptr(Judge) judge = test_judge_in_frames(play->sheet, events, FRAMES_US[i]);
        g_autofree char *found = test_describe(judge);
        g_assert_cmpstr(found, ==, expected);
    }
    g_autoptr(Sheet) sheet = NULL;
    g_autoptr(Judge) judge = judge_from_storage(play, &sheet);
    g_autofree char *found = test_describe(judge);
    g_assert_cmpstr(found, ==, expected);
}

TestPlay *test_play_events(Chart *chart, const char *options, const GArray *events) {
    PlayOptions parsed = test_options(options);
    TestPlay *play = g_new0(TestPlay, 1);
    play->chart = chart;
    play->sheet = sheet_new(chart, &parsed);
    play->judge = test_judge_at_once(play->sheet, events);
    play->grades = list_grades(play->judge);
    assert_repeatable(play, events);
    return play;
}

TestPlay *test_play(const char *body, const char *options, const char *keys) {
    g_autoptr(GArray) events = test_keys(keys);
    return test_play_events(test_chart(body), options, events);
}

void test_play_free(TestPlay *play) {
    judge_free(play->judge);
    sheet_free(play->sheet);
    chart_free(play->chart);
    g_free(play->grades);
    g_free(play);
}

void assert_autoplay_is_perfect(const Sheet *sheet) {
    g_autoptr(GArray) events = autoplay_events(sheet);
    g_autoptr(Judge) judge = test_judge_at_once(sheet, events);
    const Totals *totals = judge_totals(judge);
    g_assert_true(judge_complete(judge));
    g_assert_cmpint(totals_ex_score(totals), ==, totals_max_ex_score(totals));
    g_assert_cmpint(totals->max_combo, ==, totals->notes);
    g_assert_cmpint(totals_bp(totals) + totals->mines_hit, ==, 0);
}
