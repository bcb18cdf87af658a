#include "base/limits.h"
#include "base/rng.h"
#include "chart_story.h"
#include "support/support.h"

// A measure lasts one second.
#define BPM "#BPM 240\n"
#define SOUNDS BPM "#WAV01 a\n#WAV02 b\n"

static const ChartCase LINES[] = {
    {"any-line-end", "#BPM 240\r#00111:01\r\n#00212:01\n#00313:01", .story = "5k 1@1 2@2 3@3"},
    {"case-indent-and-marks",
     "\xEF\xBB\xBF \t#bpm\t240 \n#wav0a:x\n\xEF\xBB\xBF#001d1:0a\n  #00111:000A\t\n",
     .story = "5k 1@1.5=x *1@1:10"},
    {"blanks-in-data",
     BPM "#00111: 01 00\t01\xE3\x80\x80"
         "00",
     .story = "5k 1@1 1@1.5"},
    {"odd-data", BPM "#00111:00010", .story = "5k 1@1.5",
     .warning = "chart.bms:2:1: warning: the data has an odd"},
    {"bad-pair-keeps-its-slot", BPM "#00111:--01", .story = "5k 1@1.5",
     .warning = ":2:1: warning: the data has pairs"},
    {"unknown-command", BPM "\r\n#TITEL x\n#00111:01", .story = "5k 1@1",
     .warning = ":3:1: warning: unknown command #TITEL"},
    {"other-players-commands",
     BPM "#PLAYER 3\n#STP 1\n#EXRANK01 5\n#PATH_WAV x\n#00199:01\n#001A0:01\n#00117:01",
     .story = "5k"},
    {"numeric-prefix", "#BPM 240bpm\n#00111:01", .story = "5k 1@1",
     .warning = "#BPM is read as 240"},
    {"no-infinity", BPM "#BPM inf\n#BPM 1e999\n#00111:01", .story = "5k 1@1",
     .warning = "#BPM needs a number"},
    {"definition-after-use-and-last-wins", "#00111:01\n#WAV01 a\n#WAV01 \\Sub\\b\n" BPM,
     .story = "5k 1@1=/Sub/b"},
    {"base-36-ignores-case", BPM "#WAVaa x\n#WAVAA y\n#00111:aaAA", .story = "5k 1@1=y 1@1.5=y"},
    {"base-62-anywhere", BPM "#WAVaa x\n#WAVAA y\n#00111:aaAA\n#001D2:0a\n#BASE 62",
     .story = "5k 1@1=x 1@1.5=y *2@1:10"},
    {"lines-merge-as-fractions", SOUNDS "#00111:000101\n#00111:000002000000",
     .story = "5k 1@1.33333=b 1@1.66667=a"},
    {"fine-positions-are-sorted", BPM "#00102:1000\n#00112:00010000000000\n#00111:0001000000000000",
     .story = "5k 1@126 2@143.857"},
    {"background-keeps-all", SOUNDS "#00101:01\n#00101:0203", .story = "5k bg@1=a bg@1=b"},
    {"not-a-chart", "<html>\n", .story = "refused", .warning = "chart.bms: error: not a BMS chart"},
    {"damaged-utf-16", "\xFF\xFE#\xDC##", .story = "refused", .warning = "not valid UTF-16"},
    {"comments-keep-their-lines", BPM "\r\x83\x81\n#TITEL x", .story = "5k",
     .warning = ":4:1: warning: unknown command"},
};

static const ChartCase MODES[] = {
    {"seven-keys", BPM "#00116:01\n#00118:01\n#00119:01", .story = "7k S@1 6@1 7@1"},
    {"rests-say-nothing", BPM "#00118:00\n#00121:00\n#00115:01", .story = "5k 5@1"},
    {"ten-keys", BPM "#00126:01\n#00125:01", .story = "10k P2-S@1 P2-5@1"},
    {"invisible-notes-and-mines-count", SOUNDS "#00138:01\n#001E1:01",
     .story = "14k *P2-1@1:1 ?6@1=a"},
    {"nine-keys.PMS", BPM "#00115:01\n#00122:01\n#00125:01\n#00216:01",
     .story = "9k 5@1 6@1 9@1 8@2"},
};

static const ChartCase TIMES[] = {
    {"hex-tempo", BPM "#00103:0078\n#00211:01", .story = "5k 1@2.5"},
    {"later-tempo-line-wins", BPM "#BPM01 60\n#00108:01\n#00103:78\n#00211:01", .story = "5k 1@3"},
    {"undefined-tempo-replaces-nothing", BPM "#00103:78\n#00108:01\n#00211:01", .story = "5k 1@3",
     .warning = "#BPM01 is not defined"},
    {"negative-tempo", BPM "#BPM01 -60\n#00108:01\n#00211:01", .story = "5k 1@2",
     .warning = "must be above 0"},
    {"stop-follows-note-at-new-tempo", BPM "#STOP01 -96\n#00109:01\n#00103:78\n#00111:0101",
     .story = "5k 1@1 1@3", .warning = "#STOP01 is negative; it is read as a positive stop of 96"},
    {"refused-tempo-keeps-the-earlier", BPM "#BPM01 120\n#BPM01 0\n#00108:01\n#00211:01",
     .story = "5k 1@3", .warning = "must be above 0"},
    {"measure-length", BPM "#00002:2\n#00002:.5\n#00111:01\n#00211:01", .story = "5k 1@0.5 1@1.5"},
    {"empty-measure", BPM "#00102:0\n#00111:0101\n#00212:01", .story = "5k 1@1 2@1"},
    {"negative-measure", BPM "#00002:-1\n#00111:01", .story = "5k 1@1",
     .warning = "cannot be negative"},
    {"tempo-at-zero-for-header", "#00003:78\n#00111:01", .story = "5k 1@2"},
    {"no-tempo", "#01311:01", .story = "5k 1@24", .warning = "no #BPM line"},
    {"slow-and-long", "#BPM 0.01\n#00002:1000\n#00111:01", .story = "5k 1@2.4e+07"},
    {"endless", "#BPM 1e-300\n#00111:01", .story = "refused", .warning = "longer than the limit"},
};

static const ChartCase LONG_NOTES[] = {
    {"pairs-across-measures", SOUNDS "#00151:01\n#00251:0102\n#00351:01",
     .story = "5k 1@1-2=a 1@2.5-3=b^a"},
    {"unclosed", SOUNDS "#00151:01\n#00211:02", .story = "5k 1@2=b",
     .warning = ":4:1: warning: the long note on lane 1 at beat 4 is never closed"},
    {"end-object", SOUNDS "#LNOBJ zz\n#WAVZZ z\n#00111:01ZZ\n#00152:0101",
     .story = "5k 1@1-1.5=a 2@1-1.5=a"},
    {"end-object-alone", BPM "#LNOBJ ZZ\n#00111:01ZZZZ00", .story = "5k 1@1-1.25",
     .warning = "has no note to end"},
    {"mine-inside-end-object", BPM "#LNOBJ ZZ\n#00111:01ZZ\n#001D1:05050505",
     .story = "5k 1@1-1.5 *1@1.75:5"},
    {"runs", BPM "#LNTYPE 2\n#00151:01000101\n#00251:0100\n#00351:0001",
     .story = "5k 1@1-1.25 1@1.5-2.5 1@3.5-4"},
    {"note-on-or-inside", SOUNDS "#00111:02020202\n#00151:0101",
     .story = "5k 1@1-1.5=a 1@1.75=b bg@1=b bg@1.25=b bg@1.5=b", .warning = "overlaps a long note"},
    {"mine-sound", BPM "#WAV00 boom\n#001D6:ZZ", .story = "5k *S@1:1295=boom"},
    {"authors-hear-of-overlaps", SOUNDS "#00111:01\n#00111:02", .story = "5k 1@1=b",
     .warning = "overlaps one from line 4", .for_authors = true},
    {"authors-hear-of-silence", BPM "#00111:0A", .story = "5k 1@1",
     .warning = "#WAV0A is not defined", .for_authors = true},
};

#define ON(lane) "#0011" #lane ":01\n"
#define CHAIN BPM "#RANDOM 3\n#IF 1\n" ON(1) "#ELSEIF 2\n" ON(2) "#ELSE\n" ON(3) "#ENDIF\n" ON(4)
#define NESTED \
    BPM "#RANDOM 2\n#IF 1\n#SETRANDOM 2\n#IF 2\n" ON(1) "#ENDIF\n#ENDIF\n#IF 2\n" ON(2) "#ENDIF"
#define SWITCH                                                                         \
    BPM "#SWITCH 4\n" ON(6) "#CASE 1\n" ON(1) "#CASE 2\n" ON(2) "#SKIP\n#CASE 3\n" ON( \
        3) "#SKIP\n#DEF\n" ON(4) "#ENDSW\n" ON(5)

static const ChartCase CONTROL_FLOW[] = {
    {"if", CHAIN, .story = "5k 1@1 4@1", .random = 1},
    {"else-if", CHAIN, .story = "5k 2@1 4@1", .random = 2},
    {"else", CHAIN, .story = "5k 3@1 4@1", .random = 3},
    {"nested", NESTED, .story = "5k 1@1", .random = 1},
    {"nothing-leaks-from-a-skipped-block", NESTED, .story = "5k 2@1", .random = 2},
    {"missing-endif", BPM "#RANDOM 2\n#IF 1\n" ON(1) "#IF 2\n" ON(2) "#ENDIF\n" ON(3),
     .story = "5k 2@1 3@1", .warning = "#ENDIF is missing", .random = 2},
    {"if-alone", BPM "#IF 1\n" ON(1) "#ENDIF\n" ON(2), .story = "5k 2@1", .warning = "no #RANDOM"},
    {"slips",
     BPM "#RONDAM2\n#IF2\n" ON(1) "#END IF\n" ON(2) "#if 2\n#IFEND\n" ON(3) "#IF 2\n\xEF\xBC\x83"
                                                                            "ENDIF\n" ON(4),
     .story = "5k 2@1 3@1 4@1"},
    {"headers-are-governed", BPM "#RANDOM 2\n#IF 2\n#BPM 60\n#NONSENSE\n#ENDIF\n" ON(1),
     .story = "5k 1@1"},
    {"switch-falls-through", SWITCH, .story = "5k 1@1 2@1 5@1", .random = 1},
    {"switch-skips", SWITCH, .story = "5k 3@1 5@1", .random = 3},
    {"switch-default", SWITCH, .story = "5k 4@1 5@1", .random = 4},
    {"skip-inside-if",
     BPM "#SETSWITCH 1\n#CASE 1\n#RANDOM 1\n#IF 1\n#SKIP\n#ENDIF\n" ON(1) "#DEF\n" ON(
         2) "#ENDSW\n" ON(3),
     .story = "5k 3@1"},
};

static void test_headers(void) {
    g_autoptr(Chart) chart = chart_from_text(
        "songs/a/b.bms",
        "#TITLE  A // b; c \n#SUBTITLE [x]\n#PLAYLEVEL ★12\n#DIFFICULTY 4\n#RANK 1\n"
        "#DEFEXRANK 80\n#TOTAL 300.5\n#VOLWAV 50\n#LNMODE 2\n#STAGEFILE p\\s.png\n"
        "#BMP00 miss\n#BMP01 base\n#BMP02 unused\n#00104:0103\n#00151:0101");
    const ChartHeader *header = &chart->header;
    g_assert_cmpstr(chart->folder, ==, "songs/a");
    g_assert_cmpstr(header->title, ==, "A // b; c");
    g_assert_cmpstr(header->stage_file, ==, "p/s.png");
    g_assert_cmpint(header->level, ==, 12);
    g_assert_cmpint(header->difficulty, ==, 4);
    g_assert_true(header->rank_kind == CHART_RANK_DEFEXRANK && header->rank == 80 &&
                  header->rank_level == 1);
    g_assert_true(header->total_kind == CHART_TOTAL_ABSOLUTE && header->total == 300.5);
    g_assert_cmpfloat(header->volume, ==, 0.5);
    g_assert_cmpint(chart->notes[0].long_kind, ==, CHART_LONG_CN);

    g_assert_cmpuint(chart->picture_count, ==, 2);
    g_assert_cmpuint(chart->picture_event_count, ==, 3);
    g_assert_cmpint(chart->picture_events[0].channel, ==, CHART_PICTURE_MISS);
    g_assert_cmpstr(chart->pictures[chart->picture_events[1].picture].file, ==, "base");
    g_assert_cmpint(chart->picture_events[2].picture, ==, CHART_NO_SLOT);
}

// The second byte of 表 and of ソ in CP932 is a backslash's.
static void test_encodings(void) {
    static const struct {
        const char *encoding;
        const char *name;
        bool must_be_named;
    } CASES[] = {
        {"UTF-8", "表ソ①", false}, {"CP932", "表ソ①", false}, {"CP949", "똠방각하 노래", false},
        {"UTF-16", "表", false},   {"EUC-JP", "表題", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const char *name = CASES[i].name;
        g_autofree char *text = g_strdup_printf("#TITLE %s\r\n#WAV01 %s\r\n#00111:01", name, name);
        size_t size = 0;
        g_autofree char *bytes = g_convert(text, -1, CASES[i].encoding, "UTF-8", NULL, &size, NULL);
        ChartOptions options = {.encoding = CASES[i].must_be_named ? CASES[i].encoding : NULL};
        g_autoptr(Chart) chart = chart_parse("a.bms", bytes, size, &options, NULL, NULL);
        g_assert_cmpstr(chart->header.title, ==, name);
        g_assert_cmpstr(chart->sounds[0].file, ==, name);
    }
}

static void test_nul_bytes_are_blanks(void) {
    static const char TEXT[] = "#TITLE a\0b\0\n#00111:01\0"
                               "01";
    g_autoptr(Chart) chart = chart_parse("a.bms", TEXT, sizeof TEXT - 1, NULL, NULL, NULL);
    g_assert_cmpstr(chart->header.title, ==, "a b");
    g_assert_cmpuint(chart->note_count, ==, 2);
}

static void test_drawn_numbers_load_the_same_chart(void) {
    static const char TEXT[] = CHAIN "#RANDOM 2\n#IF 1\n#RANDOM 9\n#ENDIF\n" SWITCH;
    g_autoptr(GHashTable) stories = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint64_t seed = 0; seed < 200; seed++) {
        ChartOptions seeded = {.random_mode = CHART_RANDOM_SEEDED, .seed = seed};
        g_autoptr(Chart) chart = chart_parse("a.bms", TEXT, strlen(TEXT), &seeded, NULL, NULL);
        g_assert_cmpuint(chart->random_count, ==, chart->randoms[1] == 1 ? 4 : 3);
        g_assert_true(chart->randoms[0] >= 1 && chart->randoms[0] <= 3);

        ChartOptions given = {.random_mode = CHART_RANDOM_GIVEN,
                              .randoms = chart->randoms,
                              .random_count = chart->random_count};
        g_autoptr(Chart) again = chart_parse("a.bms", TEXT, strlen(TEXT), &given, NULL, NULL);
        g_autofree char *story = chart_story(again);
        char *first_story = chart_story(chart);
        g_assert_cmpstr(story, ==, first_story);
        g_hash_table_add(stories, first_story);
    }
    g_assert_cmpuint(g_hash_table_size(stories), >=, 6);
}

static GString *random_chart_line(Rng *rng) {
    static const char *const CHANNELS[] = {"01", "03", "08", "09", "SC", "SP", "11", "11",
                                           "12", "16", "29", "51", "51", "56", "31", "D1"};
    static const char *const PAIRS[] = {"00", "00", "00", "01", "02", "ZZ"};
    uint32_t measure = rng_below(rng, 4);
    uint32_t channel = rng_below(rng, G_N_ELEMENTS(CHANNELS));
    GString *line = g_string_new(NULL);
    g_string_printf(line, "#%03u%s:", measure, CHANNELS[channel]);
    for (uint32_t pairs = 1 + rng_below(rng, 13); pairs > 0; pairs--)
        g_string_append(line, PAIRS[rng_below(rng, G_N_ELEMENTS(PAIRS))]);
    return line;
}

// Doubling every line's resolution moves nothing, and no tangle breaks a promise.
static void test_random_charts(void) {
    for (uint64_t seed = 0; seed < 400; seed++) {
        Rng rng = rng_new(seed);
        g_autoptr(GString) text = g_string_new(
            SOUNDS "#LNOBJ ZZ\n#BPM01 0.7\n#BPM02 2e9\n#STOP01 7\n#SCROLL01 -1\n#SPEED02 3\n");
        g_string_append_printf(text, "#00102:%s\n", (const char *[]){"0", "0.3", "1.7"}[seed % 3]);
        bool has_runs = seed % 5 == 0;
        g_string_append(text, has_runs ? "#LNTYPE 2\n" : "");
        g_autoptr(GString) doubled = g_string_new(text->str);
        for (int i = 0; i < 30; i++) {
            g_autoptr(GString) line = random_chart_line(&rng);
            g_string_append_printf(text, "%s\n", line->str);
            for (gssize at = (gssize)line->len; at > (gssize)strlen("#mmmcc:") && !has_runs;
                 at -= 2)
                g_string_insert(line, at, "00");
            g_string_append_printf(doubled, "%s\r\n", line->str);
        }
        g_autoptr(Chart) chart = chart_from_text("a.bms", text->str);
        g_autoptr(Chart) twin = chart_from_text("a.bms", doubled->str);
        g_autofree char *story = chart_story(chart);
        g_autofree char *twin_story = chart_story(twin);
        g_assert_cmpstr(story, ==, twin_story);
        assert_chart_is_sound(chart);
    }
}

static void test_object_limit(void) {
    g_autofree char *pairs = g_strnfill(2 * (size_t)LIMIT_CHART_OBJECTS + 2, '1');
    g_autofree char *text = g_strconcat("#00101:", pairs, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(chart_parse("a.bms", text, strlen(text), NULL, NULL, &error));
    assert_contains(error->message, "more than the limit of 4000000 objects");
    g_autoptr(Chart) at_limit = chart_parse("a.bms", text, strlen(text) - 2, NULL, NULL, NULL);
    g_assert_nonnull(at_limit);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    ChartOptions listed = {.skips_background = true};
    g_assert_null(chart_parse("a.bms", text, strlen(text), &listed, diagnostics, NULL));
}

static void test_skipped_background_still_warns(void) {
    const char *text = SOUNDS "#00101:01!!02\n#00111:01";
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    ChartOptions listed = {.skips_background = true};
    g_autoptr(Chart) chart = chart_parse("a.bms", text, strlen(text), &listed, diagnostics, NULL);
    g_assert_cmpuint(chart->background_count, ==, 0);
    g_assert_cmpuint(chart->note_count, ==, 1);
    g_autofree char *warnings = diagnostics_format(diagnostics);
    assert_contains(warnings, "pairs that are no id");
}

static void test_a_bad_value_is_told_once(void) {
    const char *text = BPM "#BPM01 -240\n#STOP01 x\n#00108:01\n#00109:01\n";
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Chart) chart = chart_parse("a.bms", text, strlen(text), NULL, diagnostics, NULL);
    g_assert_nonnull(chart);
    g_assert_cmpuint(diagnostics_count(diagnostics), ==, 2);
    assert_contains(diagnostics_get(diagnostics, 0)->message, "#BPM01 must be above 0");
    assert_contains(diagnostics_get(diagnostics, 1)->message, "#STOP01 needs a number");
}

static void test_stray_ends_can_be_kept(void) {
    static const char *const CASES[][2] = {
        {"#00012:ZZ\n#00112:01ZZ\n#00312:ZZ\n#00311:01\n#00313:01",
         "5k 2@0 2@1-1.5=a 1@3=a 2@3 3@3=a"},
        {"#WAVZZ z\n#00111:ZZZZ", "5k 1@1=z 1@1.5=z"},
        {"#WAVZZ z\n#00111:ZZ\n#00201:ZZ\n#001D1:0101", "5k 1@1=z *1@1.5:1 bg@2=z"},
        {"#WAVZZ z\n#00151:0101\n#00111:00ZZ0000", "5k 1@1-1.5=a bg@1.25=z"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = g_strconcat(SOUNDS "#LNOBJ ZZ\n", CASES[i][0], NULL);
        g_autoptr(Chart) chart = chart_from_text("a.bms", text);
        chart_keep_stray_ends(chart);
        chart_keep_stray_ends(chart);
        g_autofree char *story = chart_story(chart);
        g_assert_cmpstr(story, ==, CASES[i][1]);
        assert_chart_is_sound(chart);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    chart_cases_add("bms/lines", ".bms", LINES, G_N_ELEMENTS(LINES));
    chart_cases_add("bms/modes", ".bms", MODES, G_N_ELEMENTS(MODES));
    chart_cases_add("bms/times", ".bms", TIMES, G_N_ELEMENTS(TIMES));
    chart_cases_add("bms/long-notes", ".bms", LONG_NOTES, G_N_ELEMENTS(LONG_NOTES));
    chart_cases_add("bms/control-flow", ".bms", CONTROL_FLOW, G_N_ELEMENTS(CONTROL_FLOW));
    g_test_add_func("/bms/headers", test_headers);
    g_test_add_func("/bms/encodings", test_encodings);
    g_test_add_func("/bms/nul-bytes-are-blanks", test_nul_bytes_are_blanks);
    g_test_add_func("/bms/drawn-numbers-load-the-same-chart",
                    test_drawn_numbers_load_the_same_chart);
    g_test_add_func("/bms/random-charts", test_random_charts);
    g_test_add_func("/bms/skipped-background-still-warns", test_skipped_background_still_warns);
    g_test_add_func("/bms/object-limit", test_object_limit);
    g_test_add_func("/bms/bad-value-once", test_a_bad_value_is_told_once);
    g_test_add_func("/bms/stray-ends", test_stray_ends_can_be_kept);
    return g_test_run();
}
