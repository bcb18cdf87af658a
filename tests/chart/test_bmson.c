#include "chart_story.h"
#include "support/support.h"

#define JSON(...) #__VA_ARGS__
// A beat is 240 pulses and lasts half a second.
#define BMSON(info, ...) \
    "{\"version\": \"1.0.0\", \"info\": {\"init_bpm\": 120" info "}, " #__VA_ARGS__ "}"
#define MODE(hint) ", \"mode_hint\": \"" hint "\""

// clang-format off
static const ChartCase CASES[] = {
    {"slices",
     BMSON("", "sound_channels": [{"name": "a", "notes": [
         {"x": 1, "y": 720, "c": true}, {"x": 1, "y": 240, "c": false},
         {"x": 0, "y": 360, "c": true}, {"x": 8, "y": 960, "c": false}]}]),
     .story = "7k 1@0.5=a[0:0.25] 1@1.5=a[1:inf] S@2=a bg@0.75=a[0.25:1]"},
    {"slices-follow-stops-which-add-up",
     BMSON("", "stop_events": [{"y": 0, "duration": 240}, {"y": 0, "duration": 240}],
           "bpm_events": [{"y": 0, "bpm": 999}, {"y": 0, "bpm": 60.0}],
           "sound_channels": [{"name": "a", "notes": [{"x": 1, "y": 0}, {"x": 2, "y": 240, "c": true}]}]),
     .story = "7k 1@0=a[0:3] 2@3=a[3:inf]"},
    {"layers-are-one-note",
     BMSON("", "sound_channels": [{"name": "a", "notes": [{"x": 1, "y": 0}, {"x": null, "y": 0}]},
                                  {"name": "b", "notes": [{"x": 1, "y": 0, "l": 240}]},
                                  {"name": "c", "notes": [{"x": 1, "y": 0}]}]),
     .story = "7k 1@0-0.5=a+b+c"},
    {"release-sound-and-a-note-inside",
     BMSON("", "sound_channels": [{"name": "u", "notes": [{"x": 1, "y": 480, "up": true}]},
                                  {"name": "a", "notes": [{"x": 1, "y": 0, "l": 480}]},
                                  {"name": "b", "notes": [{"x": 1, "y": 240}]}]),
     .story = "7k 1@0-1=a^u bg@0.5=b", .warning = "overlaps a long note"},
    {"ten-keys",
     BMSON(MODE("beat-10k") ", \"resolution\": 2", "sound_channels": [{"name": "a", "notes": [
         {"x": 6, "y": 0}, {"x": 9, "y": 1}, {"x": 16, "y": 2}, {"x": 17, "y": 3}]}]),
     .story = "10k P2-1@0.25=a P2-S@0.5=a bg@0=a bg@0.75=a"},
    {"nine-keys",
     BMSON(MODE("popn-9k"), "sound_channels": [{"notes": [{"x": 8, "y": 0}, {"x": 9, "y": 0}]}]),
     .story = "9k 8@0 9@0"},
    {"twenty-four-keys",
     BMSON(MODE("keyboard-24k"), "sound_channels": [{"name": "a", "notes": [
         {"x": 8, "y": 0}, {"x": 10, "y": 0}, {"x": 26, "y": 0}, {"x": 27, "y": 240}]}]),
     .story = "24k 8@0=a 10@0=a 26@0=a bg@0.5=a"},
    {"forty-eight-keys",
     BMSON(MODE(" Keyboard-24K-Double"), "sound_channels": [{"name": "a", "notes": [
         {"x": 26, "y": 0}, {"x": 27, "y": 240}, {"x": 52, "y": 480}, {"x": 53, "y": 720}]}]),
     .story = "48k 26@0=a P2-1@0.5=a P2-26@1=a bg@1.5=a"},
    {"five-buttons",
     BMSON(MODE("popn-5k"), "sound_channels": [{"notes": [{"x": 5, "y": 0}, {"x": 6, "y": 0}]}]),
     .story = "9k 5@0"},
    {"unknown-mode",
     BMSON(MODE("generic-6keys"), "sound_channels": [{"name": "a", "notes": [{"x": 1, "y": 0}]}]),
     .story = "7k 1@0=a", .warning = "\"generic-6keys\" is not supported"},
    {"mines-and-invisible-notes",
     "\xEF\xBB\xBF" BMSON("", "sound_channels": [],
           "mine_channels": [{"name": "m", "notes": [{"x": 2, "y": 240, "damage": 2.5}]}],
           "key_channels": [{"name": "k", "notes": [{"x": 3, "y": 480}]}]),
     .story = "7k *2@0.5:2.5=m ?3@1=k"},
    {"bad-entries-are-skipped",
     BMSON("", "bpm_events": [{"y": 0, "bpm": 0}], "lines": 4,
           "sound_channels": [7, {"notes": [null, {"x": 1, "y": -1}, {"x": "1", "y": "240"}]}]),
     .story = "7k 1@0.5", .warning = "entry 2 of \"notes\" needs a \"y\""},
    {"broken-json", "{\n\"info\": ]", .story = "refused", .warning = "chart.bmson:2:9: error: not valid JSON"},
    {"no-tempo", JSON({"info": {}}), .story = "refused", .warning = "init_bpm"},
    {"old-format", JSON({"info": {"initBPM": 120}}), .story = "refused", .warning = "bmson 0.21"},
};

static const char WITH_HEADERS[] = JSON({
    "info": {"init_bpm": 120, "title": " T ", "subartists": ["a", "b"], "level": 7, "ln_type": 2,
             "judge_rank": 90, "total": 0, "eyecatch_image": "s.png"},
    "lines": [{"y": 720}, {"y": 0}],
    "scroll_events": [{"y": 240, "rate": -2}],
    "bga": {"bga_header": [{"id": 5, "name": "v.mp4"}], "layer_events": [{"y": 240, "id": 5}]},
    "sound_channels": [{"name": "a", "notes": [{"x": 1, "y": 0, "l": 1}, {"x": 1, "y": 960, "l": 1, "t": 3}]}]
});
// clang-format on

static void test_headers(void) {
    g_autoptr(Chart) chart = chart_from_text("a.BMSON", WITH_HEADERS);
    const ChartHeader *header = &chart->header;
    g_assert_cmpstr(header->title, ==, "T");
    g_assert_cmpstr(header->subartist, ==, "a, b");
    g_assert_cmpstr(header->level_text, ==, "7");
    g_assert_cmpstr(header->stage_file, ==, "s.png");
    g_assert_true(header->rank_kind == CHART_RANK_RATE && header->rank == 90);
    g_assert_true(header->total_kind == CHART_TOTAL_PERCENT && header->total == 100);
    g_assert_cmpint(chart->notes[0].long_kind, ==, CHART_LONG_CN);
    g_assert_cmpint(chart->notes[1].long_kind, ==, CHART_LONG_HCN);
    g_assert_cmpfloat(chart->notes[1].at.position, ==, 1 - 2 * 3);
    g_assert_cmpuint(chart->sound_count, ==, 1); // equal slices are one voice

    g_assert_cmpuint(chart->measure_count, ==, 3);
    g_assert_cmpfloat(chart->measures[1].beat, ==, 3);
    g_assert_cmpfloat(chart->measures[2].beat, ==, 7);
    g_assert_cmpint(chart->picture_events[0].channel, ==, CHART_PICTURE_LAYER);
    g_assert_cmpstr(chart->pictures[chart->picture_events[0].picture].file, ==, "v.mp4");
}

static void test_skipped_background_keeps_slices_and_length(void) {
    // clang-format off
    const char *text = BMSON("", "sound_channels": [{"name": "a", "notes": [
        {"x": 0, "y": 0}, {"x": 1, "y": 240, "c": true}, {"x": 0, "y": 480, "c": true},
        {"x": 0, "y": 2400}]}]);
    // clang-format on
    ChartOptions listed = {.skips_background = true};
    g_autoptr(Chart) chart = chart_parse("a.bmson", text, strlen(text), &listed, NULL, NULL);
    g_assert_cmpuint(chart->note_count, ==, 1);
    g_assert_cmpuint(chart->background_count, ==, 1);
    g_assert_cmpfloat(chart->sounds[chart->notes[0].sound].start_s, ==, 0.5);
    g_assert_cmpfloat(chart->sounds[chart->notes[0].sound].end_s, ==, 1);
    g_assert_cmpfloat(chart->end_s, ==, 5);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    chart_cases_add("bmson", ".bmson", CASES, G_N_ELEMENTS(CASES));
    g_test_add_func("/bmson/headers", test_headers);
    g_test_add_func("/bmson/skipped-background", test_skipped_background_keeps_slices_and_length);
    return g_test_run();
}
