// Studying a replay: its survey, its pace, and taking it over. A take-over that is fed the replay's
// own keys must end as the replay does, wherever it begins.
#include "base/rng.h"
#include "rules/autoplay.h"
#include "session/session.h"
#include "signals.h"
#include "support/support.h"

enum { RATE_HZ = 44100, ROUNDS = 12, FRAME_US = 16667, SECOND_US = 1000000 };

typedef struct {
    Settings *settings;
    Speaker *speaker;
    Session *session;
    GArray *keys;
} Table;

static void table_clear(Table *table) {
    session_free(table->session);
    speaker_free(table->speaker);
    settings_free(table->settings);
    g_array_unref(table->keys);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

// Takes `keys`.
static Table watch(SessionRequest request, GArray *keys) {
    Table table = {settings_new(), speaker_new_virtual(RATE_HZ), .keys = keys};
    request.source = SOURCE_REPLAY;
    request.events = g_array_ref(keys);
    table.session = session_new(&request, table.speaker, table.settings);
    session_prepare_study(table.session);
    session_update(table.session);
    session_start(table.session);
    return table;
}

static Chart *load(const char *text) {
    g_autofree char *path = support_write("song.bme", text);
    return chart_load(path, NULL, NULL, NULL);
}

static void run_for(Table *table, int64_t span_us) {
    speaker_advance(table->speaker, span_us);
    speaker_update(table->speaker);
    session_update(table->session);
}

// Plays those of `keys` that come after `after_us` as a person does: each between two frames.
static void play_to_the_end(Table *table, const KeyEvent *keys, guint count, int64_t after_us) {
    guint next = 0;
    while (next < count && keys[next].time_us <= after_us)
        next++;
    while (!session_result(table->session)) {
        int64_t to_system_us =
            speaker_system_time_us(table->speaker) - session_time_us(table->session);
        speaker_advance(table->speaker, FRAME_US);
        for (; next < count &&
               keys[next].time_us + to_system_us <= speaker_system_time_us(table->speaker);
             next++)
            session_key(table->session, keys[next].key, keys[next].down,
                        keys[next].time_us + to_system_us);
        run_for(table, 0);
    }
    session_update(table->session);
}

static char *describe_result(const Session *session) {
    const SessionResult *result = session_result(session);
    if (session_request(session)->game == GAME_SHMUP)
        return g_strdup_printf("%d %s", result->ending, result->run.totals.state_hash);
    const Totals *totals = &result->play.totals;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d %s %.6f %d %" G_GINT64_FORMAT, result->ending,
                    LAMP_NAMES[result->play.lamp], result->play.gauge, totals->max_combo,
                    totals->error_sum_us);
    for (Grade grade = 0; grade < GRADE_COUNT; grade++)
        g_string_append_printf(text, " %d", totals->grades[grade]);
    return g_string_free(text, FALSE);
}

// ---- The property ----

static Chart *busy_chart(void) {
    g_autoptr(GString) text = g_string_new("#BPM 150\n");
    for (int measure = 1; measure < 9; measure++)
        g_string_append_printf(text,
                               "#%03d1%d:0101010101010101\n#%03d58:01000100\n#%03d56:00010001\n"
                               "#%03d59:0101\n#%03dD%d:0005\n#%03d03:%s\n",
                               measure, 1 + measure % 3, measure, measure, measure, measure,
                               4 + measure % 2, measure, measure % 2 ? "96" : "B4");
    return load(text->str);
}

// Keeps each key's downs and ups in turn, as a device does.
static GArray *alternating(GArray *keys) {
    bool is_down[KEY_COUNT] = {0};
    g_array_sort(keys, key_event_order);
    for (guint i = 0; i < keys->len; i++) {
        KeyEvent *event = &g_array_index(keys, KeyEvent, i);
        event->down = is_down[event->key] = !is_down[event->key];
    }
    return keys;
}

static GArray *sloppy_keys(const SessionRequest *request, Rng *rng) {
    g_autoptr(Sheet) sheet = sheet_new(request->chart, &request->play.options);
    GArray *keys = autoplay_events(sheet);
    for (guint i = 0; i < keys->len; i++) {
        KeyEvent *event = &g_array_index(keys, KeyEvent, i);
        double reach_us = rng_unit(rng) < 0.08 ? 600000 : 50000;
        event->time_us += (int64_t)((rng_unit(rng) - 0.5) * reach_us);
    }
    return alternating(keys);
}

static GArray *wandering_keys(Rng *rng) {
    static const Key KEYS[] = {KEY_LEFT,  KEY_RIGHT, KEY_UP,     KEY_DOWN,  KEY_FIRE,
                               KEY_FOCUS, KEY_BOMB,  KEY_STRIKE, KEY_STRIKE};
    size_t key_count = G_N_ELEMENTS(KEYS);
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    for (int64_t time_us = 0; time_us < 14000000; time_us += 70001) {
        KeyEvent event = {time_us, KEYS[(size_t)(rng_unit(rng) * (double)key_count)], false};
        g_array_append_val(keys, event);
    }
    return alternating(keys);
}

static Table watch_a_random_play(Rng *rng, int round) {
    static const LaneOption LANES[] = {LANES_S_RANDOM, LANES_RANDOM, LANES_NORMAL};
    SessionRequest request = {.chart = busy_chart(), .play.options = play_options_default(MODE_7K)};
    PlayOptions *options = &request.play.options;
    options->rules = round % 4 == 0 ? RULES_LR2 : RULES_BEATORAJA;
    options->ln = (LnMode)(round % 4 % LN_MODE_COUNT);
    options->lanes = LANES[round % 3];
    options->gauge = round % 5 == 4 ? GAUGE_EXHARD : GAUGE_NORMAL;
    options->seed = (uint64_t)round;
    return watch(request, sloppy_keys(&request, rng));
}

static Table watch_a_random_run(Rng *rng, int round) {
    SessionRequest request = {.game = GAME_SHMUP,
                              .chart = busy_chart(),
                              .run = {.seed = (uint64_t)round, .options.no_fail = true}};
    return watch(request, wandering_keys(rng));
}

static void test_fed_its_own_keys_it_ends_the_same(const void *data) {
    bool is_shmup = GPOINTER_TO_INT(data) == GAME_SHMUP;
    Rng rng = rng_new(19);
    for (int round = 0; round < (is_shmup ? 2 : ROUNDS); round++) {
        g_auto(Table) table =
            is_shmup ? watch_a_random_run(&rng, round) : watch_a_random_play(&rng, round);
        Session *session = table.session;
        play_to_the_end(&table, NULL, 0, 0);
        g_autofree char *watched = describe_result(session);

        for (int attempt = 0; attempt < 6; attempt++) {
            session_take_over(session, (int64_t)(rng_unit(&rng) * 14 * SECOND_US));
            // A ship steers by the keys that are held, so its player holds them from before.
            bool plays_along = is_shmup || attempt % 2 == 0;
            play_to_the_end(&table, key_events(table.keys), table.keys->len,
                            plays_along ? INT64_MIN : session_hand_over_us(session));
            g_autofree char *taken_over = describe_result(session);
            g_assert_cmpstr(taken_over, ==, watched);
            g_assert_cmpint(session_result(session)->id, ==, 0);
        }

        // Idle hands end otherwise, and leave no trace in the replay.
        session_take_over(session, 0);
        play_to_the_end(&table, NULL, 0, 0);
        g_autofree char *idle = describe_result(session);
        g_assert_cmpstr(idle, !=, watched);
        session_hand_back(session);
        session_resume(session);
        play_to_the_end(&table, NULL, 0, 0);
        g_autofree char *again = describe_result(session);
        g_assert_cmpstr(again, ==, watched);
    }
}

// ---- Joining hands ----

#define DOWN(ms, lane) \
    { (ms) * INT64_C(1000), (Key)(lane), true }
#define UP(ms, lane) \
    { (ms) * INT64_C(1000), (Key)(lane), false }

// Lane 1 has a long note from 4 to 5 s, and lane 2 notes at 4.5 and 5.5 s. The replay holds the
// first, misses the second and is 30 ms late for the third.
static Table watch_a_hold(void) {
    static const KeyEvent KEYS[] = {DOWN(4000, LANE_1), UP(5000, LANE_1), DOWN(5530, LANE_1 + 1),
                                    UP(5600, LANE_1 + 1)};
    SessionRequest request = {.chart = load("#BPM 120\n#00251:01000100\n#00212:00010001\n"),
                              .play.options = play_options_default(MODE_7K)};
    return watch(request, g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(KeyEvent)), KEYS,
                                              G_N_ELEMENTS(KEYS)));
}

static void test_the_hands_are_joined(void) {
    static const struct {
        const char *situation;
        int at_ms;
        KeyEvent keys[2];
        guint count;
        Grade hold, note;
    } CASES[] = {
        {"the replay sees its hold through", 4300, {{0}}, 0, GRADE_PGREAT, GRADE_POOR},
        {"held from the count-in, it is the player's to drop",
         4300,
         {DOWN(4100, LANE_1), UP(4400, LANE_1)},
         2,
         GRADE_BAD,
         GRADE_POOR},
        {"taken up later, likewise",
         4300,
         {DOWN(4400, LANE_1), UP(4500, LANE_1)},
         2,
         GRADE_BAD,
         GRADE_POOR},
        {"a slip in the count-in costs nothing",
         4300,
         {DOWN(4100, LANE_1), UP(4200, LANE_1)},
         2,
         GRADE_PGREAT,
         GRADE_POOR},
        {"a press just too soon counts",
         4500,
         {DOWN(4490, LANE_1 + 1)},
         1,
         GRADE_PGREAT,
         GRADE_PGREAT},
        {"a resting finger does not", 4500, {DOWN(3000, LANE_1 + 1)}, 1, GRADE_PGREAT, GRADE_POOR},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_test_message("%s", CASES[i].situation);
        g_auto(Table) table = watch_a_hold();
        session_take_over(table.session, CASES[i].at_ms * INT64_C(1000));
        play_to_the_end(&table, CASES[i].keys, CASES[i].count, INT64_MIN);
        const NoteOutcome *outcomes = judge_outcomes(session_rhythm(table.session)->judge);
        g_assert_cmpint(outcomes[0].grade, ==, CASES[i].hold);
        g_assert_cmpint(outcomes[1].grade, ==, CASES[i].note);
        g_assert_cmpint(outcomes[2].state, ==, NOTE_MISSED);
    }
}

// ---- The survey, and the pace ----

static void test_the_survey_has_each_press(void) {
    g_auto(Table) table = watch_a_hold();
    const Survey *survey = session_survey(table.session);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < survey->presses->len; i++) {
        const Press *press = &g_array_index(survey->presses, Press, i);
        g_string_append_printf(text, "%c%d %s %+d; ", "v^x"[press->kind],
                               (int)(press->time_us / 1000), GRADE_NAMES[press->grade],
                               press -> error_us / 1000);
    }
    g_assert_cmpstr(text->str, ==, "v4000 pgreat +0; x4500 poor +0; v5530 great +30; ");
    g_assert_cmpuint(survey->misses_us->len, ==, 1);
    g_assert_cmpint(g_array_index(survey->misses_us, int64_t, 0), ==, 4500000);
}

static double pitch_hz(Table *table) {
    enum { FRAMES = RATE_HZ / 5 };
    g_autofree float *sound = g_new(float, 2 * (size_t)FRAMES);
    speaker_render(table->speaker, sound, FRAMES);
    int rises = 0;
    for (size_t i = 1; i < FRAMES; i++)
        rises += sound[2 * i - 2] < 0 && sound[2 * i] >= 0;
    return rises * 5.0;
}

static void test_another_pace_starts_at_once_and_comes_into_tune(void) {
    static const struct {
        int percent;
        double tuned_hz; // sounds stretch only from 50% to 200%
    } PACES[] = {{50, 400}, {25, 200}, {300, 600}, {100, 400}};
    g_free(tone_write("pad.wav", (Tone){.hz = 400, .level = 0.2, .seconds = 6}));
    SessionRequest request = {.chart = load("#BPM 120\n#WAV01 pad.wav\n#00001:01\n#00311:01\n"),
                              .play.options = play_options_default(MODE_7K)};
    g_auto(Table) table = watch(request, g_array_new(FALSE, FALSE, sizeof(KeyEvent)));
    run_for(&table, 3 * SECOND_US / 2);
    for (size_t i = 0; i < G_N_ELEMENTS(PACES); i++) {
        int64_t from_us = session_time_us(table.session);
        session_set_pace(table.session, PACES[i].percent);
        g_assert_cmpfloat(pitch_hz(&table), >, 100);
        session_update(table.session);
        g_assert_cmpfloat_with_epsilon(pitch_hz(&table), PACES[i].tuned_hz, 15);
        session_update(table.session);
        g_assert_cmpfloat_with_epsilon(us_to_seconds(session_time_us(table.session) - from_us),
                                       0.4 * PACES[i].percent / 100, 0.002);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_data_func("/take-over/play", GINT_TO_POINTER(GAME_RHYTHM),
                         test_fed_its_own_keys_it_ends_the_same);
    g_test_add_data_func("/take-over/run", GINT_TO_POINTER(GAME_SHMUP),
                         test_fed_its_own_keys_it_ends_the_same);
    g_test_add_func("/take-over/hands", test_the_hands_are_joined);
    g_test_add_func("/take-over/survey", test_the_survey_has_each_press);
    g_test_add_func("/take-over/pace", test_another_pace_starts_at_once_and_comes_into_tune);
    return g_test_run();
}
