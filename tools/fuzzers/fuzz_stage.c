// Any text is refused with an error, or is a stage that can be played and viewed, and
// whose resolved text plays the same.
#include "base/text.h"
#include "fuzzers/fuzzer.h"
#include "shmup/view.h"

#define END_US 5000000
#define FRAME_US 250000
// Past this many, a run is only slow, and is cut short.
#define MANY_BULLETS 20000

static ShmupResult play(const Stage *stage, Difficulty difficulty, Diagnostics *diagnostics) {
    static const char CHART[] =
        "#BPM 150\n#WAV01 kick.wav\n#BPM01 9000\n#STOP01 48\n#00011:01010101\n"
        "#00152:0101\n#00108:0001\n#00109:01\n#00203:96\n#00201:0101\n";
    static const Key KEYS[] = {KEY_FIRE,  KEY_UP,   KEY_LEFT, KEY_FOCUS,
                               KEY_RIGHT, KEY_BOMB, KEY_DOWN};
    g_autoptr(Chart) chart = chart_parse("fuzz.bms", CHART, sizeof CHART - 1, NULL, NULL, NULL);
    g_autoptr(StagePlan) plan = stage_plan_new(stage, chart, difficulty, 0, diagnostics);
    if (!plan)
        return (ShmupResult){0};
    g_autoptr(Shmup) run = shmup_new(plan, &(ShmupOptions){.no_fail = true});
    g_autoptr(ShmupView) view = shmup_view_new();
    for (int64_t frame = 0;
         frame * FRAME_US < END_US && view->status.totals.bullets_fired < MANY_BULLETS; frame++) {
        Key key = KEYS[frame % G_N_ELEMENTS(KEYS)];
        shmup_key(run, (KeyEvent){frame * FRAME_US, key, key == KEY_FIRE || frame % 2 == 1});
        shmup_view_update(view, run, frame * FRAME_US + 5000);
    }
    return shmup_result(run);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = text_decode((const char *)data, size, NULL, NULL);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Stage) stage = stage_parse("fuzz.stage", text ? text : "", NULL, diagnostics);
    g_assert_true((stage != NULL) == (diagnostics_error_count(diagnostics) == 0));
    if (!stage || !stage_info(stage)->is_playable)
        return 0;
    g_autofree char *resolved = stage_resolved_text(stage);
    g_autoptr(Stage) again = stage_parse("resolved", resolved, NULL, diagnostics);
    g_assert_nonnull(again);
    Difficulty difficulty = (Difficulty)(size % DIFFICULTY_COUNT);
    ShmupResult first = play(stage, difficulty, diagnostics);
    ShmupResult second = play(again, difficulty, diagnostics);
    g_assert_cmpstr(first.state_hash, ==, second.state_hash);
    return 0;
}
