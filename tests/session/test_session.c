// The session alone, on a virtual clock whose output can be listened to.
#include "session/preferences.h"
#include "session/session.h"
#include "support/support.h"

#include <math.h>
#include <sndfile.h>

enum { RATE_HZ = 44100, FRAME_US = 10000 };

// At 120 BPM measure 001 starts at 2 s.
#define FOUR_NOTES "#BPM 120\n#WAV01 click.wav\n#00111:01010101\n"

typedef struct {
    Speaker *speaker;
    Settings *settings;
    Session *session;
    GArray *results; // SessionResults, as reported
} Table;

static void write_sound(const char *name, double seconds) {
    g_autofree char *path = support_scratch_path(name);
    SF_INFO format = {
        .samplerate = RATE_HZ, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(path, SFM_WRITE, &format);
    const float level = 0.25F;
    for (int frame = 0; frame < (int)(seconds * RATE_HZ); frame++)
        sf_writef_float(file, &level, 1);
    sf_close(file);
}

static void collect(void *results, const SessionResult *result) {
    g_array_append_vals(results, result, 1);
}

static SessionRequest request_for(const char *chart_text, KeySource source) {
    write_sound("click.wav", 0.005);
    g_autofree char *path = support_write("chart.bms", chart_text);
    Chart *chart = chart_load(path, NULL, NULL, NULL);
    return (SessionRequest){
        .chart = chart, .play.options = play_options_default(chart->mode), .source = source};
}

static void frame(Table *table) {
    speaker_advance(table->speaker, FRAME_US);
    speaker_update(table->speaker);
    session_update(table->session);
}

static void start(Table *table) {
    session_update(table->session);
    session_start(table->session);
}

static Table sit_down(SessionRequest request) {
    Table table = {speaker_new_virtual(RATE_HZ), settings_new(), NULL,
                   g_array_new(FALSE, FALSE, sizeof(SessionResult))};
    request.report = collect;
    request.report_data = table.results;
    table.session = session_new(&request, table.speaker, table.settings);
    start(&table);
    return table;
}

static void leave(Table *table) {
    session_free(table->session);
    speaker_free(table->speaker);
    settings_free(table->settings);
    g_array_unref(table->results);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, leave)

static void run_until(Table *table, double time_s) {
    while (speaker_song_time_us(table->speaker) < seconds_to_us(time_s))
        frame(table);
}

static const SessionResult *finish(Table *table) {
    while (session_phase(table->session) != PHASE_OVER)
        frame(table);
    return session_result(table->session);
}

// The key goes down at `time_s`, and the game hears of it a frame or two later.
static void tap(Table *table, Key key, double time_s) {
    run_until(table, time_s + 0.015);
    int64_t system_us = speaker_system_time_us(table->speaker) -
                        (speaker_song_time_us(table->speaker) - seconds_to_us(time_s));
    session_key(table->session, key, true, system_us);
    session_key(table->session, key, false, system_us + 1000);
}

static void test_a_live_key_is_judged_at_its_own_time_less_the_offset(void) {
    g_auto(Table) table = sit_down(request_for(FOUR_NOTES, SOURCE_LIVE));
    settings_set_number(table.settings, SETTING_TIMING_AUDIO_OFFSET, 30);
    for (int note = 0; note < 4; note++)
        tap(&table, (Key)1, 2.033 + 0.5 * note);
    const SessionResult *result = finish(&table);
    g_assert_cmpint(result->play.totals.grades[GRADE_PGREAT], ==, 4);
    g_assert_cmpfloat_with_epsilon((double)result->play.totals.error_sum_us, 4 * 3000, 100);
    g_assert_cmpint(result->id, ==, 1);
}

static void test_autoplay_sounds_start_on_their_frames(void) {
    g_auto(Table) table =
        sit_down(request_for("#BPM 137\n#WAV01 click.wav\n#00111:010101\n", SOURCE_AUTO));
    int64_t first_frame = llround(us_to_seconds(session_time_us(table.session)) * RATE_HZ);
    g_autoptr(GArray) onsets = g_array_new(FALSE, FALSE, sizeof(int64_t));
    float block[2 * 256], previous = 0;
    for (int64_t at = first_frame; session_phase(table.session) != PHASE_OVER;) {
        session_update(table.session);
        speaker_render(table.speaker, block, 256);
        for (size_t i = 0; i < 256; i++, at++) {
            if (block[2 * i] > 0.01F && previous <= 0.01F)
                g_array_append_val(onsets, at);
            previous = block[2 * i];
        }
    }
    g_assert_cmpuint(onsets->len, ==, 3);
    for (guint i = 0; i < onsets->len; i++)
        g_assert_cmpfloat_with_epsilon((double)g_array_index(onsets, int64_t, i),
                                       (4 + i * 4.0 / 3) * 60 / 137 * RATE_HZ, 1.01);
}

static void test_a_long_outro_is_heard_unless_it_is_skipped(void) {
    const char *chart = FOUR_NOTES "#WAV02 outro.wav\n#00801:02\n";
    write_sound("outro.wav", 10);
    g_auto(Table) patient = sit_down(request_for(chart, SOURCE_AUTO));
    finish(&patient);
    g_assert_cmpfloat_with_epsilon(us_to_seconds(session_time_us(patient.session)), 26, 0.02);

    g_auto(Table) hasty = sit_down(request_for(chart, SOURCE_AUTO));
    run_until(&hasty, 3.8);
    session_stop(hasty.session);
    g_assert_cmpint(finish(&hasty)->play.lamp, ==, LAMP_MAX);
    g_assert_cmpint(session_time_us(hasty.session), <, 4000000);
}

static void test_an_abandoned_play_is_kept_and_replays_to_the_same_point(void) {
    g_auto(Table) table = sit_down(request_for(FOUR_NOTES, SOURCE_LIVE));
    tap(&table, (Key)1, 2);
    run_until(&table, 2.9);
    session_stop(table.session);
    const SessionResult *result = finish(&table);
    g_assert_cmpint(result->ending, ==, ENDING_ABANDONED);

    SessionRequest request = {0};
    g_assert_true(request_replay_play(&request, result->id, NULL, NULL));
    g_auto(Table) again = sit_down(request);
    const SessionResult *replayed = finish(&again);
    g_assert_cmpint(replayed->ending, ==, ENDING_ABANDONED);
    g_assert_cmpint(replayed->id, ==, 0);
    g_assert_cmpint(replayed->play.totals.grades[GRADE_PGREAT], ==, 1);
    g_assert_cmpint(replayed->play.totals.grades[GRADE_POOR], ==, 1);
}

static Lane lane_of_first_note(const Table *table) {
    return session_rhythm(table->session)->sheet->notes[0].lane;
}

static void test_retry_keeps_the_shuffle_and_saves_the_attempt_before(void) {
    SessionRequest request = request_for(FOUR_NOTES "#00219:01\n", SOURCE_LIVE);
    request.play.options.lanes = LANES_RANDOM;
    request.play.options.seed = 5;
    g_auto(Table) table = sit_down(request);
    Lane lane = lane_of_first_note(&table);
    g_assert_cmpint(lane, !=, LANE_1);
    tap(&table, (Key)lane, 2);

    session_retry(table.session, NULL);
    g_assert_cmpint(session_phase(table.session), ==, PHASE_READY);
    g_assert_cmpint(g_array_index(table.results, SessionResult, 0).id, ==, 1);
    g_assert_cmpint(session_personal_best(table.session)->bests.ex_score, ==, 2);
    g_assert_cmpint(lane_of_first_note(&table), ==, lane);
    start(&table);
    tap(&table, (Key)lane, 2);
    tap(&table, (Key)lane, 2.5);

    SessionRequest replay = {0};
    g_assert_true(request_replay_play(&replay, finish(&table)->id, NULL, NULL));
    g_auto(Table) again = sit_down(replay);
    g_assert_cmpint(lane_of_first_note(&again), ==, lane);
    g_assert_cmpint(totals_ex_score(&finish(&again)->play.totals), ==, 4);
}

// The run is saved on another thread, while practice is already being set up.
static void test_a_run_is_stored_with_the_options_that_it_had(void) {
    SessionRequest request = request_for(FOUR_NOTES "#00811:01\n", SOURCE_LIVE);
    request.game = GAME_SHMUP;
    request.run.stage = stage_parse(
        "s.stage", "Stage \"s\" { chart = \"chart.bms\" Volley { beat = 2 pattern = rain } }", NULL,
        NULL);
    request.run.options.health_percent = 50;
    g_auto(Table) table = sit_down(request);
    run_until(&table, 3);
    session_retry_run(table.session, &(ShmupOptions){.is_practice = true, .no_fail = true});

    SessionRequest replay = {0};
    g_assert_true(request_replay_run(&replay, 1, NULL, NULL));
    g_assert_false(replay.run.options.no_fail);
    g_assert_cmpint(replay.run.options.health_percent, ==, 50);
    request_clear(&replay);
}

static void test_the_pacemaker_follows_the_best_replay(void) {
    g_auto(Table) table = sit_down(request_for(FOUR_NOTES, SOURCE_LIVE));
    tap(&table, (Key)1, 3);
    tap(&table, (Key)1, 3.5);
    finish(&table);
    session_retry(table.session, NULL);
    const PersonalBest *best = session_personal_best(table.session);
    const Totals halfway = {.notes = 4, .notes_judged = 2};
    g_assert_cmpint(pacemaker_pace(best, "best", &halfway).score, ==, 0);
    g_assert_cmpint(pacemaker_pace(best, "best", &halfway).final_score, ==, 4);
    g_assert_cmpint(pacemaker_pace(best, "aaa", &halfway).score, ==, 4);
    g_assert_null(pacemaker_pace(best, "off", &halfway).name);
}

static void next_pass(Table *table) {
    PlayOptions options = rhythm_game_next_pass(session_rhythm(table->session));
    session_retry(table->session, &options);
}

static void test_practice_speeds_up_after_a_clean_pass_and_is_not_stored(void) {
    SessionRequest request = request_for(FOUR_NOTES "#00211:01\n", SOURCE_LIVE);
    request.play.options.practice = true;
    request.play.options.practice_from = request.play.options.practice_to = 2;
    g_auto(Table) table = sit_down(request);
    settings_set_number(table.settings, SETTING_PRACTICE_SPEED_UP, 5);
    g_assert_cmpint(finish(&table)->play.totals.grades[GRADE_POOR], ==, 1);
    next_pass(&table);
    g_assert_cmpint(session_request(table.session)->play.options.speed_percent, ==, 100);

    start(&table);
    tap(&table, (Key)1, 4);
    g_assert_cmpint(finish(&table)->id, ==, 0);
    next_pass(&table);
    g_assert_cmpint(session_request(table.session)->play.options.speed_percent, ==, 105);
}

static void test_every_choice_in_the_settings_is_one_that_the_rules_know(void) {
    enum { MOST_CHOICES = LANES_COUNT };
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int turn = 0; turn < MOST_CHOICES; turn++) {
        for (SettingId id = SETTING_PLAY_RULES; id <= SETTING_PLAY_PRIORITY; id++)
            settings_step(settings, id, 1);
        PlayOptions options = preferences_play_options(settings, MODE_14K);
        g_hash_table_add(seen, play_options_to_text(&options));
    }
    g_assert_cmpuint(g_hash_table_size(seen), ==, MOST_CHOICES);
}

static void test_a_missed_last_note_is_waited_for_however_wide_the_judge(void) {
    SessionRequest request = request_for(FOUR_NOTES "#DEFEXRANK 2000\n", SOURCE_LIVE);
    request.play.options.rules = RULES_BEATORAJA;
    g_auto(Table) table = sit_down(request);
    for (int note = 0; note < 3; note++)
        tap(&table, (Key)1, 2 + 0.5 * note);
    const SessionResult *result = finish(&table);
    g_assert_cmpint(result->play.totals.grades[GRADE_POOR], ==, 1);
    g_assert_cmpint(result->play.lamp, ==, LAMP_NORMAL);
}

static void test_practice_does_not_wait_out_a_final_stop_of_years(void) {
    SessionRequest request =
        request_for(FOUR_NOTES "#STOP01 99999999999\n#00109:00000001\n", SOURCE_AUTO);
    request.play.options.practice = true;
    request.play.options.practice_from = request.play.options.practice_to = 1;
    g_auto(Table) table = sit_down(request);
    run_until(&table, 15);
    g_assert_cmpint(session_phase(table.session), ==, PHASE_OVER);
    g_assert_cmpint(session_result(table.session)->play.lamp, ==, LAMP_MAX);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/session/live-key", test_a_live_key_is_judged_at_its_own_time_less_the_offset);
    g_test_add_func("/session/exact-sounds", test_autoplay_sounds_start_on_their_frames);
    g_test_add_func("/session/outro", test_a_long_outro_is_heard_unless_it_is_skipped);
    g_test_add_func("/session/abandoned",
                    test_an_abandoned_play_is_kept_and_replays_to_the_same_point);
    g_test_add_func("/session/retry", test_retry_keeps_the_shuffle_and_saves_the_attempt_before);
    g_test_add_func("/session/run-options", test_a_run_is_stored_with_the_options_that_it_had);
    g_test_add_func("/session/pacemaker", test_the_pacemaker_follows_the_best_replay);
    g_test_add_func("/session/practice",
                    test_practice_speeds_up_after_a_clean_pass_and_is_not_stored);
    g_test_add_func("/session/preferences",
                    test_every_choice_in_the_settings_is_one_that_the_rules_know);
    g_test_add_func("/session/wide-judge",
                    test_a_missed_last_note_is_waited_for_however_wide_the_judge);
    g_test_add_func("/session/endless-stop", test_practice_does_not_wait_out_a_final_stop_of_years);
    return g_test_run();
}
