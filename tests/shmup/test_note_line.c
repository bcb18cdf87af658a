// Which of a chart's notes a stage gives the player to strike.
#include "arena.h"
#include "support/support.h"

#define BAND                                                                                \
    "#BPM 120\n#WAV01 kick.wav\n#WAV02 hihat.wav\n#WAV03 lead_c4.wav\n#WAV04 lead_e4.wav\n" \
    "#WAV05 bass1.wav\n#00911:01\n"
#define DRUMS "#00111:01010101\n#00112:0202020202020202\n"

// As "4 lead_c4, 5.5 -", for the notes before beat 36.
static void assert_line(ArenaSetup setup, const char *wanted) {
    g_autoptr(Arena) arena = arena_open(setup);
    const StagePlanInfo *info = stage_plan_info(arena->plan);
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < info->note_count && info->notes[i].at.beat < 36; i++) {
        const ChartNote *played = info->notes[i].played;
        const char *file = played ? arena->chart->sounds[played->sound].file : "-";
        g_string_append_printf(line, "%s%g %.*s", i > 0 ? ", " : "", info->notes[i].at.beat,
                               (int)strcspn(file, "."), file);
    }
    g_assert_cmpstr(line->str, ==, wanted);
}

static void test_the_tune_leads_and_drums_fill_its_rests(void) {
    assert_line((ArenaSetup){.chart = BAND DRUMS "#00113:0304000300000000\n"},
                "4 lead_c4, 4.5 lead_e4, 5.5 lead_c4, 7 kick");
}

static void test_a_run_is_thinned_from_its_weakest_beats(void) {
    const char *chart = BAND "#00113:03040404030404040304040403040404\n";
    assert_line((ArenaSetup){.chart = chart, .difficulty = DIFFICULTY_EASY},
                "4 lead_c4, 6 lead_c4, 7 lead_c4");
    assert_line((ArenaSetup){.chart = chart},
                "4 lead_c4, 5 lead_c4, 6 lead_c4, 6.5 lead_e4, 7 lead_c4, 7.5 lead_e4");
}

static void test_a_stage_may_name_its_line(void) {
    const char *chart = BAND DRUMS "#00113:03000400\n#00101:0005\n";
    assert_line((ArenaSetup){.chart = chart, .stage = "strikeNotes = 1"},
                "4 kick, 5 kick, 6 kick, 7 kick");
    assert_line((ArenaSetup){.chart = chart, .stage = "strikeSound = \"bass*\""}, "6 -");
    assert_line((ArenaSetup){.chart = chart, .stage = "strikeBeats = (2, 4, 4.25, 4.5)"},
                "2 -, 4 lead_c4, 4.25 -, 4.5 hihat");
    g_autofree char *messages =
        arena_messages((ArenaSetup){.chart = chart, .stage = "strikeNotes = 5"});
    assert_contains(messages, "the chart has no notes in these lanes");
}

static void test_a_song_with_no_notes_gives_its_beats(void) {
    assert_line((ArenaSetup){.chart = "#BPM 120\n#WAV01 song.wav\n#00101:01\n"},
                "1 -, 2 -, 3 -, 4 -");
}

// Any tempo, grid and density, with stops and changes of tempo.
static char *random_chart(uint64_t seed) {
    static const int GRIDS[] = {1, 3, 4, 7, 8, 12, 16, 48, 192};
    Rng rng = rng_new(seed);
    GString *text = g_string_new(BAND "#STOP01 48\n");
    g_string_append_printf(text, "#BPM %u\n#00509:01\n", 40 + rng_below(&rng, 360));
    g_string_append_printf(text, "#00703:%02X\n", 60 + rng_below(&rng, 190));
    for (int line = 0; line < 40; line++) {
        uint32_t grid = (uint32_t)GRIDS[rng_below(&rng, G_N_ELEMENTS(GRIDS))];
        g_string_append_printf(text, "#%03d1%d:", 1 + line / 4, 1 + line % 4);
        for (uint32_t i = 0; i < grid; i++)
            g_string_append_printf(text, "0%u", rng_below(&rng, 2) ? 0 : rng_below(&rng, 7));
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

// Stored runs are judged against these very lines: a change to the hash needs a new row of the
// rules.
static void test_any_line_is_for_one_finger(void) {
    static const double LEAST_GAPS_S[DIFFICULTY_COUNT] = {
        [DIFFICULTY_EASY] = 0.4, [DIFFICULTY_STANDARD] = 0.19, [DIFFICULTY_HYPER] = 0.15};
    size_t counts[DIFFICULTY_COUNT] = {0};
    uint64_t hash = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        g_autofree char *chart = random_chart(seed / DIFFICULTY_COUNT);
        Difficulty difficulty = (Difficulty)(seed % DIFFICULTY_COUNT);
        g_autoptr(Arena) arena = arena_new("", .chart = chart, .difficulty = difficulty);
        const StagePlanInfo *info = stage_plan_info(arena->plan);
        counts[difficulty] += info->note_count;
        for (const StageNote *note = info->notes; note < info->notes + info->note_count; note++) {
            g_assert_cmpfloat(note->at.time_s, ==, note->played->at.time_s);
            g_assert_cmpint(note->time_us, <, info->end_us);
            if (note > info->notes)
                g_assert_cmpfloat(note->at.time_s - note[-1].at.time_s, >,
                                  LEAST_GAPS_S[difficulty] - 1e-5);
            hash = rng_mix(rng_mix(hash, (uint64_t)note->time_us), (uint64_t)note->played->lane);
        }
    }
    g_assert_cmpuint(counts[DIFFICULTY_EASY] * 4, <, counts[DIFFICULTY_STANDARD] * 3);
    g_assert_cmpuint(counts[DIFFICULTY_STANDARD] * 6, <, counts[DIFFICULTY_HYPER] * 5);
    g_assert_cmphex(hash, ==, 0x69b8a82376259ecb);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/shmup/line/lead", test_the_tune_leads_and_drums_fill_its_rests);
    g_test_add_func("/shmup/line/thinning", test_a_run_is_thinned_from_its_weakest_beats);
    g_test_add_func("/shmup/line/named", test_a_stage_may_name_its_line);
    g_test_add_func("/shmup/line/no-notes", test_a_song_with_no_notes_gives_its_beats);
    g_test_add_func("/shmup/line/any", test_any_line_is_for_one_finger);
    return g_test_run();
}
