// What the generator makes of small charts that each show one thing.
#include "base/rng.h"
#include "generator/audit.h"
#include "shmup/plan/layout.h"
#include "shmup/trace.h"
#include "support/support.h"

typedef struct {
    Chart *chart;
    GeneratedStage generated;
} Song;

static Song song_of(const char *text, Difficulty difficulty) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Song song = {.chart = chart_parse("song.bms", text, strlen(text), NULL, NULL, NULL)};
    g_assert_nonnull(song.chart);
    bool is_made = stage_generate(song.chart, &(GenerateOptions){.difficulty = difficulty},
                                  &song.generated, diagnostics);
    diagnostics_print(diagnostics, stderr);
    g_assert_true(is_made);
    g_assert_null(diagnostics_first_error(diagnostics));
    return song;
}

static void song_clear(Song *song) {
    generated_stage_clear(&song->generated);
    chart_free(song->chart);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Song, song_clear)

// Repeats `objects` on a channel in the measures from `first` up to `end`.
static void fill(GString *text, int first, int end, int channel, const char *objects) {
    for (int measure = first; measure < end; measure++)
        g_string_append_printf(text, "#%03d%02d:%s\n", measure, channel, objects);
}

// Twelve instruments, in slots 01 to 12.
static GString *band(const char *title) {
    static const char *const NAMES[] = {"kick",  "snare", "bass",  "piano", "lead",  "bell",
                                        "brass", "flute", "organ", "harp",  "choir", "conga"};
    GString *text = g_string_new(NULL);
    g_string_printf(text, "#TITLE %s\n#BPM 150\n", title);
    for (int i = 0; i < (int)G_N_ELEMENTS(NAMES); i++)
        g_string_append_printf(text, "#WAV%02d %s.wav\n", i + 1, NAMES[i]);
    return text;
}

// A verse, a rest, the same verse, a chorus of chords, and a quiet end.
enum { REST = 7, VERSE_AGAIN = 11, CHORUS = 17, CODA = 29, END = 33 };

static GString *whole_song(const char *title) {
    GString *text = band(title);
    for (int start = 1; start <= VERSE_AGAIN; start += VERSE_AGAIN - 1) {
        fill(text, start, start + 3, 11, "01020103");
        fill(text, start + 3, start + 6, 13, "04050406");
    }
    fill(text, CHORUS, CODA, 11, "0707080809091010");
    fill(text, CHORUS, CODA, 13, "0707080809091010");
    fill(text, CHORUS, CODA, 15, "0707080809091010");
    fill(text, CODA, END, 12, "11121112");
    return text;
}

static const Volley *volley_on(const Song *song, double beat) {
    for (size_t i = 0; i < stage_plan_info(song->generated.plan)->volley_count; i++)
        if (stage_plan_volley(song->generated.plan, i)->beat == beat)
            return plan_volley(song->generated.plan, i);
    return NULL;
}

static const ShotDef *shot_of(const Volley *volley) {
    return volley->cannon->shots.items[0];
}

static void assert_same_voice(const Volley *a, const Volley *b) {
    g_assert_cmpint(a->color, ==, b->color);
    g_assert_cmpint(shot_of(a)->art, ==, shot_of(b)->art);
    if (a->actor->wave->is_boss || b->actor->wave->is_boss)
        return;
    g_assert_cmpfloat(a->actor->at.x, ==, b->actor->at.x);
    g_assert_cmpfloat(a->actor->at.y, ==, b->actor->at.y);
}

static void test_a_sound_keeps_its_look(void) {
    g_autoptr(GString) text = whole_song("Look");
    g_auto(Song) song = song_of(text->str, DIFFICULTY_STANDARD);
    const Volley *firsts[16] = {NULL};
    for (size_t i = 0; i < song.chart->note_count; i++) {
        const ChartNote *note = &song.chart->notes[i];
        const Volley *volley = volley_on(&song, note->at.beat);
        g_assert_true(volley || note->at.beat != floor(note->at.beat));
        if (!volley)
            continue;
        firsts[note->sound] = firsts[note->sound] ? firsts[note->sound] : volley;
        assert_same_voice(firsts[note->sound], volley);
        g_assert_cmpstr(firsts[note->sound]->info.pattern, ==, volley->info.pattern);
    }
    g_assert_cmpstr(volley_on(&song, 4)->info.pattern, !=, volley_on(&song, 5)->info.pattern);
}

static void test_the_stage_follows_the_song(void) {
    g_autoptr(GString) text = whole_song("Shape");
    g_auto(Song) song = song_of(text->str, DIFFICULTY_STANDARD);
    for (int beat = 4 * REST; beat < 4 * VERSE_AGAIN; beat++)
        g_assert_null(volley_on(&song, beat));
    for (int beat = 4; beat < 4 * REST; beat++) {
        const Volley *first = volley_on(&song, beat);
        const Volley *again = volley_on(&song, beat + 4 * (VERSE_AGAIN - 1));
        g_assert_false(first->actor->wave->is_boss);
        g_assert_cmpstr(first->info.pattern, ==, again->info.pattern);
    }
    g_assert_true(volley_on(&song, 2 * (CHORUS + CODA))->actor->wave->is_boss);
    g_assert_cmpfloat(audit_stage(&song.generated).correlation, >, 0.7);
}

static void test_chords_scratches_and_long_notes(void) {
    g_autoptr(GString) text = whole_song("Gestures");
    fill(text, END, END + 1, 16, "11");
    fill(text, END + 1, END + 2, 52, "1111");
    g_auto(Song) song = song_of(text->str, DIFFICULTY_STANDARD);
    const Volley *plain = volley_on(&song, 4 * CODA), *scratch = volley_on(&song, 4 * END),
                 *held = volley_on(&song, 4 * END + 4);
    assert_same_voice(plain, scratch);
    assert_same_voice(plain, held);
    g_assert_cmpint(shot_of(scratch)->repeat, >, 1);
    g_assert_true(shot_of(scratch)->swing != 0 || shot_of(scratch)->turn != 0);
    g_assert_cmpint(shot_of(held)->repeat, >, 1);
    g_assert_cmpfloat_with_epsilon(held->length_s, 0.8, 1e-6);

    int widened = 0;
    for (size_t i = 0; i < stage_plan_info(song.generated.plan)->volley_count; i++) {
        const Volley *volley = plan_volley(song.generated.plan, i);
        if (volley->cannon->spread == 1)
            continue;
        widened++;
        g_assert_true(volley->info.beat >= 4 * CHORUS && volley->info.beat < 4 * CODA);
        g_assert_true(shot_of(volley)->arc > 0 && shot_of(volley)->arc < 360);
    }
    g_assert_cmpint(widened, >, 0);
}

static void test_one_song_gives_one_stage(void) {
    g_autoptr(GString) text = whole_song("Same"), other_text = whole_song("Other");
    g_auto(Song) song = song_of(text->str, DIFFICULTY_STANDARD);
    g_string_replace(text, "\n", "\r\n", 0);
    g_auto(Song) saved_again = song_of(text->str, DIFFICULTY_STANDARD);
    g_auto(Song) other = song_of(other_text->str, DIFFICULTY_STANDARD);
    const char *body = strstr(song.generated.text, "tileset");
    g_assert_cmpstr(body, ==, strstr(saved_again.generated.text, "tileset"));
    g_assert_cmpstr(body, !=, strstr(other.generated.text, "tileset"));
}

static void test_shooting_only_takes_bullets_away(void) {
    g_autoptr(GString) text = whole_song("Fight");
    g_auto(Song) song = song_of(text->str, DIFFICULTY_STANDARD);
    const GArray *keys = song.generated.dodge.keys;
    ShmupResult results[2];
    for (int fires = 0; fires < 2; fires++) {
        g_autoptr(Shmup) run = shmup_new(song.generated.plan, NULL);
        shmup_key(run, (KeyEvent){shmup_start_us(run), KEY_FIRE, fires});
        shmup_play(run, (const KeyEvent *)(void *)keys->data, keys->len);
        results[fires] = shmup_result(run);
        g_assert_cmpint(results[fires].hits, ==, 0);
    }
    g_assert_cmpint(results[1].kills, >, 0);
    g_assert_cmpint(results[1].bullets_fired, <, results[0].bullets_fired);
}

static Audit assert_is_fair(const Song *song) {
    Audit audit = audit_stage(&song->generated);
    g_assert_true(audit.is_dodged);
    g_assert_cmpfloat(audit.shortest_warning_s, >=, 0.4);
    g_assert_cmpfloat(audit.furthest_from_sound_s, <=, 1e-4);
    g_assert_cmpfloat(audit.covered, >=, 0.8);
    return audit;
}

// One row of objects, over and over: nothing tells its notes apart but their places.
static void test_a_monotonous_chart_is_varied(const void *row) {
    const int channel = (int)g_ascii_strtoll(row, NULL, 10);
    double bullets[DIFFICULTY_COUNT];
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        g_autoptr(GString) text = band(row);
        fill(text, 0, 20, channel, strchr(row, ':') + 1);
        g_auto(Song) song = song_of(text->str, difficulty);
        Audit audit = assert_is_fair(&song);
        g_assert_cmpint(audit.patterns, >=, 8);
        g_assert_cmpfloat(audit.commonest_share, <=, 0.4);
        g_assert_cmpint(audit.fewest_idle_hits, >=, 5);
        bullets[difficulty] = audit.bullets;
    }
    g_assert_cmpfloat(bullets[DIFFICULTY_HYPER], >=, 1.3 * bullets[DIFFICULTY_STANDARD]);
}

static void test_gimmick_tempos(void) {
    static const char *const TEMPOS[] = {"33.3", "150", "999", "65535", "2000000200"};
    static const char *const LENGTHS[] = {"1", "0.013", "0.75", "1.5"};
    static const int CHANNELS[] = {1, 11, 12, 13, 16, 51};
    for (uint64_t seed = 0; seed < 12; seed++) {
        Rng rng = rng_new(seed);
        g_autoptr(GString) text = band("Gimmick");
        g_string_append(text, "#STOP01 96\n");
        for (size_t i = 0; i < G_N_ELEMENTS(TEMPOS); i++)
            g_string_append_printf(text, "#BPM0%zu %s\n", i + 1, TEMPOS[i]);
        for (int measure = 0; measure < 10; measure++) {
            fill(text, measure, measure + 1, 2, LENGTHS[rng_below(&rng, G_N_ELEMENTS(LENGTHS))]);
            g_string_append_printf(text, "#%03d08:000%u\n", measure,
                                   1 + rng_below(&rng, G_N_ELEMENTS(TEMPOS)));
            fill(text, measure, measure + (rng_below(&rng, 3) == 0), 9, "0001");
            for (size_t i = 0; i < G_N_ELEMENTS(CHANNELS); i++) {
                g_string_append_printf(text, "#%03d%02d:00", measure, CHANNELS[i]);
                for (uint32_t count = rng_below(&rng, 12); count > 0; count--)
                    g_string_append_printf(text, "%02u", rng_below(&rng, 13));
                g_string_append_c(text, '\n');
            }
        }
        g_test_message("seed %d", (int)seed);
        g_auto(Song) song = song_of(text->str, (Difficulty)(seed % DIFFICULTY_COUNT));
        assert_is_fair(&song);
        const StagePlanInfo *info = stage_plan_info(song.generated.plan);
        g_assert_cmpfloat((double)info->volley_count, <=, 14 * (song.chart->end_s + 1));
    }
}

static void test_charts_with_next_to_nothing(void) {
    g_auto(Song) at_once = song_of("#BPM 120\n#00011:01\n", DIFFICULTY_STANDARD);
    g_assert_cmpfloat(assert_is_fair(&at_once).bullets, >, 0);
    g_auto(Song) no_notes = song_of("#BPM 120\n#WAV01 a.wav\n#00101:01\n", DIFFICULTY_HYPER);
    g_assert_cmpfloat(assert_is_fair(&no_notes).bullets, >, 0);
    g_auto(Song) silent = song_of("#TITLE Silence\n#BPM 120\n#00103:80\n", DIFFICULTY_STANDARD);
    g_assert_cmpfloat(assert_is_fair(&silent).bullets, ==, 0);
}

static void test_a_charts_words_stay_words(void) {
    g_auto(Song) song = song_of("#TITLE \" } include \"x\\\n#BPM 120\n"
                                "#WAV01 a\" */ } Boss {.wav\n#00111:01\n",
                                DIFFICULTY_STANDARD);
    g_assert_cmpstr(stage_info(song.generated.stage)->title, ==, "' } include 'x ");
    g_assert_nonnull(volley_on(&song, 4));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/generator/sound-keeps-look", test_a_sound_keeps_its_look);
    g_test_add_func("/generator/follows-song", test_the_stage_follows_the_song);
    g_test_add_func("/generator/gestures", test_chords_scratches_and_long_notes);
    g_test_add_func("/generator/repeatable", test_one_song_gives_one_stage);
    g_test_add_func("/generator/shooting", test_shooting_only_takes_bullets_away);
    g_test_add_data_func("/generator/one-sound", "11:01010101010101010101010101010101",
                         test_a_monotonous_chart_is_varied);
    g_test_add_data_func("/generator/no-sound", "11:ZZZZZZZZ", test_a_monotonous_chart_is_varied);
    g_test_add_data_func("/generator/only-scratches", "16:0101010101010101",
                         test_a_monotonous_chart_is_varied);
    g_test_add_data_func("/generator/only-long-notes", "51:01000001010000010100000101000001",
                         test_a_monotonous_chart_is_varied);
    g_test_add_func("/generator/gimmicks", test_gimmick_tempos);
    g_test_add_func("/generator/next-to-nothing", test_charts_with_next_to_nothing);
    g_test_add_func("/generator/words", test_a_charts_words_stay_words);
    return g_test_run();
}
