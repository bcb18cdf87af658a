// What the generator makes of small charts that each show one thing.
#include "base/rng.h"
#include "generator/audit.h"
#include "generator/novice.h"
#include "shmup/generate/repertoire.h"
#include "shmup/plan/layout.h"
#include "shmup/rating.h"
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

// The measure on which each part begins. A measure is 1.6 s.
enum {
    INTRO = 1,
    VERSE = 9,
    CHORUS = 17,
    VERSE_AGAIN = 25,
    REST = 33,
    BREAK = 41,
    CLIMAX = 49,
    CODA = 73,
    END = 77
};

static void add_verse(GString *text, int start) {
    fill(text, start, start + 8, 11, "01020102");
    fill(text, start, start + 8, 13, "0004000404000404");
}

static void add_chorus(GString *text, int start, int end) {
    fill(text, start, end, 11, "01010101");
    fill(text, start, end, 12, "0707080807070808");
    fill(text, start, end, 14, "0009000900090009");
    fill(text, start, end, 15, "05050505050505050505050505050505");
}

static GString *whole_song(const char *title) {
    GString *text = band(title);
    fill(text, INTRO, VERSE, 12, "0606");
    add_verse(text, VERSE);
    add_chorus(text, CHORUS, VERSE_AGAIN);
    add_verse(text, VERSE_AGAIN);
    fill(text, BREAK, CLIMAX, 13, "1010");
    add_chorus(text, CLIMAX, CODA);
    fill(text, CODA, END, 12, "1112");
    return text;
}

static GString *short_song(const char *title) {
    GString *text = band(title);
    add_verse(text, 1);
    add_chorus(text, 9, 17);
    return text;
}

static const char *kind_at(const Song *song, int measure) {
    const StageInfo *info = stage_info(song->generated.stage);
    for (size_t i = 0; i < info->section_count; i++)
        if (info->sections[i].from == 4 * measure)
            return SECTION_KIND_NAMES[info->sections[i].kind];
    return "none that starts there";
}

typedef bool (*VolleyTest)(const Volley *volley);

// The first volley in these measures that passes, or NULL.
static const Volley *find_volley(const Song *song, int first, int end, VolleyTest passes) {
    for (size_t i = 0; i < stage_plan_info(song->generated.plan)->volley_count; i++) {
        const Volley *volley = plan_volley(song->generated.plan, i);
        if (volley->info.beat >= 4 * first && volley->info.beat < 4 * end &&
            (!passes || passes(volley)))
            return volley;
    }
    return NULL;
}

static const ShotDef *shot_of(const Volley *volley) {
    return volley->cannon->shots.items[0];
}

static bool is_of_a_boss(const Volley *volley) {
    return volley->actor && volley->actor->phase_count > 0;
}

static bool is_of_a_part(const Volley *volley) {
    return volley->actor && volley->actor->parent && volley->actor->parent->phase_count > 0;
}

static bool is_a_signature(const Volley *volley) {
    return g_str_has_prefix(volley->info.pattern, "boss_");
}

static bool is_of_the_tune(const Volley *volley) {
    TextList sounds = volley->cannon->on_sound;
    return sounds.count > 0 && g_str_equal(sounds.items[0], "piano");
}

static bool is_a_wall_or_a_beam(const Volley *volley) {
    return shot_of(volley)->is_laser || shot_of(volley)->origin != ORIGIN_MUZZLE;
}

static double bullets_a_measure(const GArray *trace, int first, int end) {
    double bullets = 0;
    for (guint i = 0; i < trace->len; i++) {
        const TracedVolley *traced = &g_array_index(trace, TracedVolley, i);
        bullets += traced->volley->beat >= 4 * first && traced->volley->beat < 4 * end
                       ? traced->bullets
                       : 0;
    }
    return bullets / (end - first);
}

static void assert_has_the_songs_form(const Song *song) {
    g_assert_cmpstr(kind_at(song, INTRO), ==, "intro");
    g_assert_cmpstr(kind_at(song, VERSE), ==, "verse");
    g_assert_cmpstr(kind_at(song, CHORUS), ==, "chorus");
    g_assert_cmpstr(kind_at(song, VERSE_AGAIN), ==, "verse");
    g_assert_cmpstr(kind_at(song, BREAK), ==, "break");
    g_assert_cmpstr(kind_at(song, CLIMAX), ==, "climax");
    g_assert_cmpstr(kind_at(song, CODA), ==, "outro");
    g_assert_null(find_volley(song, REST, BREAK, NULL));
    g_autoptr(GArray) trace = stage_trace(song->generated.plan, NULL);
    g_assert_cmpfloat(bullets_a_measure(trace, INTRO, VERSE), <,
                      bullets_a_measure(trace, VERSE, CHORUS));
    g_assert_cmpfloat(bullets_a_measure(trace, VERSE, CHORUS), <,
                      bullets_a_measure(trace, CLIMAX, CODA));
    g_assert_nonnull(find_volley(song, CLIMAX, CLIMAX + 1, is_a_wall_or_a_beam));
}

static void assert_the_verse_returns(const Song *song) {
    const Volley *first = find_volley(song, VERSE, CHORUS, is_of_the_tune);
    const Volley *again = find_volley(song, VERSE_AGAIN, REST, is_of_the_tune);
    g_assert_cmpstr(first->actor->wave->path->is.name, ==, again->actor->wave->path->is.name);
    g_assert_cmpstr(first->info.pattern, ==, again->info.pattern);
    g_assert_cmpint(again->actor->wave->count << again->actor->wave->mirror, >,
                    first->actor->wave->count << first->actor->wave->mirror);
}

static void assert_has_bosses(const Song *song) {
    const Actor *herald = find_volley(song, INTRO, CLIMAX, is_of_a_boss)->actor;
    const Actor *boss = find_volley(song, CLIMAX, CODA, is_of_a_boss)->actor;
    g_assert_cmpstr(herald->entity->entity_name, !=, boss->entity->entity_name);
    g_assert_cmpint(boss->phase_count, ==, 3);
    const char *last = find_volley(song, INTRO, CLIMAX, is_a_signature)->info.pattern;
    for (int measure = CLIMAX; measure < CODA; measure += 8) {
        const char *signature =
            find_volley(song, measure, measure + 8, is_a_signature)->info.pattern;
        g_assert_cmpstr(signature, !=, last);
        g_assert_nonnull(find_volley(song, measure, measure + 8, is_of_a_part));
        last = signature;
    }
}

static void test_the_stage_follows_the_song(void) {
    g_autoptr(GString) text = whole_song("Shape");
    g_auto(Song) song = song_of(text->str, DIFFICULTY_STANDARD);
    assert_has_the_songs_form(&song);
    assert_the_verse_returns(&song);
    assert_has_bosses(&song);
    Audit audit = audit_stage(&song.generated, NULL);
    g_assert_cmpfloat(audit.correlation, >, 0.7);
    g_assert_cmpint(audit.ground_volleys, >, 0);
    g_assert_cmpint(audit.low_volleys, >, 0);
    g_assert_cmpfloat(audit.offbeat_share, >, 0.35);
    size_t listed = 0, all = stage_plan_info(song.generated.plan)->volley_count;
    for (size_t i = 0; i < all; i++)
        listed += plan_volley(song.generated.plan, i)->cannon->on_beats.count > 0;
    g_assert_cmpuint(listed, <, all / 5);
}

static bool is_of_a_scratch(const Volley *volley) {
    return volley->cannon->on_notes == lane_bit(LANE_SCRATCH);
}

static bool is_held(const Volley *volley) {
    return volley->cannon->on_beats.count > 0 && is_given(volley->length_s);
}

static void test_scratches_long_notes_and_fills(void) {
    g_autoptr(GString) text = short_song("Gestures");
    fill(text, 2, 3, 16, "11");
    fill(text, 3, 4, 52, "1111");
    fill(text, 4, 5, 14, "00000000000000001212121212121212");
    g_auto(Song) song = song_of(text->str, DIFFICULTY_STANDARD);
    g_assert_cmpfloat(find_volley(&song, 1, 9, is_of_a_scratch)->info.beat, ==, 8);
    const Volley *held = find_volley(&song, 1, 9, is_held);
    g_assert_cmpfloat(held->info.beat, ==, 12);
    g_assert_cmpint(shot_of(held)->repeat, >, 1);
    g_assert_cmpfloat_with_epsilon(held->length_s, 0.8, 1e-6);
    unsigned sixteenths = 0;
    for (size_t i = 0; i < stage_plan_info(song.generated.plan)->volley_count; i++) {
        double beat = stage_plan_volley(song.generated.plan, i)->beat;
        sixteenths |= beat >= 18 && beat < 20 ? 1U << (int)(4 * (beat - 18)) : 0;
    }
    g_assert_cmphex(sixteenths, ==, 0xff);
}

static void test_a_harder_chart_gives_a_harder_stage(void) {
    static const char *const ROWS[] = {"0102", "01020304", "0102030405060708"};
    int last = 0;
    for (int step = 0; step < (int)G_N_ELEMENTS(ROWS); step++) {
        g_autoptr(GString) text = band("Ladder");
        for (int lane = 0; lane <= 2 * step; lane++)
            fill(text, 1, 17, 11 + lane, ROWS[step]);
        g_auto(Song) song = song_of(text->str, DIFFICULTY_STANDARD);
        g_assert_cmpint(song.generated.dodge.rating, >, last + (step > 0));
        last = song.generated.dodge.rating;
    }
    g_assert_cmpint(last, >=, 9);
}

static void test_first_lights_charts_are_in_order(void) {
    static const char *const NAMES[] = {"normal", "hyper", "another"};
    int last = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *name = g_strdup_printf("charts/first-light/%s.bms", NAMES[i]);
        g_autofree char *path = support_source_path(name), *text = NULL;
        g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
        g_auto(Song) song = song_of(text, DIFFICULTY_STANDARD);
        int estimate = rating_of_generated(song.chart->note_count, song.chart->notes_end_s,
                                           DIFFICULTY_STANDARD);
        g_assert_cmpint(song.generated.dodge.rating, >, last);
        last = song.generated.dodge.rating;
        g_assert_cmpint(abs(last - estimate), <=, 1);
    }
}

static void test_a_novice_clears_a_dense_chart_only_on_easy(void) {
    g_autoptr(GString) text = band("Novice");
    add_chorus(text, 1, 49);
    g_auto(Song) easy = song_of(text->str, DIFFICULTY_EASY);
    g_auto(Song) standard = song_of(text->str, DIFFICULTY_STANDARD);
    g_assert_true(novice_fly(easy.generated.plan).cleared);
    g_assert_false(novice_fly(standard.generated.plan).cleared);
}

// A misspelt name or shot would otherwise show only in the songs that draw it.
static void test_every_cast_is_sound(void) {
    g_autoptr(GString) text = band("Casts");
    fill(text, 0, 28, 11, "0102");
    g_autoptr(Chart) chart = chart_parse("song.bms", text->str, text->len, NULL, NULL, NULL);
    g_autoptr(GHashTable) bosses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    enum { SEEDS = 16 };
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Diagnostics) flaws = diagnostics_new();
        g_auto(GeneratedStage) generated = {0};
        g_assert_true(stage_generate(chart, &(GenerateOptions){.seed = seed}, &generated, flaws));
        g_autoptr(Stage) stage = stage_parse("again", generated.text, NULL, flaws);
        stage_plan_free(stage_plan_new(stage, chart, DIFFICULTY_HYPER, seed, flaws));
        diagnostics_print(flaws, stderr);
        g_assert_cmpuint(diagnostics_count(flaws), ==, 0);
        const char *name = strstr(g_strrstr(generated.text, "entityName"), "\"") + 1;
        g_hash_table_add(bosses, g_strndup(name, strcspn(name, "\"")));
    }
    g_assert_cmpuint(g_hash_table_size(bosses), ==, SEEDS);
}

static void test_the_repertoire_is_the_library(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GArray) library = stage_library_patterns(diagnostics);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < library->len; i++)
        g_hash_table_add(names, g_array_index(library, LibraryPattern, i).name);
    for (size_t i = 0; i < ATTACK_COUNT; i++)
        g_assert_true(ATTACKS[i].shots || g_hash_table_remove(names, ATTACKS[i].name));
    g_assert_cmpuint(g_hash_table_size(names), ==, 0);
}

static void test_one_song_gives_one_stage(void) {
    g_autoptr(GString) text = short_song("Same"), other_text = short_song("Other");
    g_auto(Song) song = song_of(text->str, DIFFICULTY_STANDARD);
    g_string_replace(text, "\n", "\r\n", 0);
    g_auto(Song) saved_again = song_of(text->str, DIFFICULTY_STANDARD);
    g_auto(Song) other = song_of(other_text->str, DIFFICULTY_STANDARD);
    const char *body = strstr(song.generated.text, "terrain");
    g_assert_cmpstr(body, ==, strstr(saved_again.generated.text, "terrain"));
    g_assert_cmpstr(body, !=, strstr(other.generated.text, "terrain"));
}

static void test_shooting_only_takes_bullets_away(void) {
    g_autoptr(GString) text = short_song("Fight");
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
    Audit audit = audit_stage(&song->generated, NULL);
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
        g_assert_cmpint(audit.fewest_idle_hits, >=, difficulty == DIFFICULTY_EASY ? 2 : 5);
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
        g_assert_cmpfloat((double)info->volley_count, <=, 40 * (song.chart->end_s + 1));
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
    g_assert_nonnull(find_volley(&song, 1, 2, NULL));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/generator/follows-song", test_the_stage_follows_the_song);
    g_test_add_func("/generator/gestures", test_scratches_long_notes_and_fills);
    g_test_add_func("/generator/harder", test_a_harder_chart_gives_a_harder_stage);
    g_test_add_func("/generator/first-light", test_first_lights_charts_are_in_order);
    g_test_add_func("/generator/novice", test_a_novice_clears_a_dense_chart_only_on_easy);
    g_test_add_func("/generator/casts", test_every_cast_is_sound);
    g_test_add_func("/generator/repertoire", test_the_repertoire_is_the_library);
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
