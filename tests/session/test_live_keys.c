// Live keys against a game that is slow to look at them: their sounds need no update, and the
// result is still that of the replay.
#include "session/session.h"
#include "support/support.h"

#include <math.h>
#include <sndfile.h>

enum { RATE_HZ = 44100, WAV_COUNT = 8, SOUND_FRAMES = 10 };

typedef struct {
    Speaker *speaker;
    Settings *settings;
    Session *session;
    GString *heard; // the number of each sound, as it began
    float last_level;
} Table;

// Sound N is a short, level step of N / 16.
static void write_sounds(GString *chart) {
    for (int number = 1; number <= WAV_COUNT; number++) {
        g_autofree char *name = g_strdup_printf("%d.wav", number);
        g_autofree char *path = support_scratch_path(name);
        SF_INFO format = {
            .samplerate = RATE_HZ, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
        SNDFILE *file = sf_open(path, SFM_WRITE, &format);
        for (int frame = 0; frame < SOUND_FRAMES; frame++)
            sf_writef_float(file, &(float){(float)number / 16}, 1);
        sf_close(file);
        g_string_append_printf(chart, "#WAV0%d %s\n", number, name);
    }
}

// At 120 BPM measure 001 starts at 2 s.
static Table sit_down(const char *notes) {
    g_autoptr(GString) text = g_string_new("#BPM 120\n");
    write_sounds(text);
    g_autofree char *path = support_write("chart.bms", g_string_append(text, notes)->str);
    Chart *chart = chart_load(path, NULL, NULL, NULL);
    SessionRequest request = {
        .chart = chart, .play.options = play_options_default(chart->mode), .source = SOURCE_LIVE};
    Table table = {speaker_new_virtual(RATE_HZ), settings_new(), .heard = g_string_new(NULL)};
    table.session = session_new(&request, table.speaker, table.settings);
    session_update(table.session);
    session_start(table.session);
    return table;
}

static void leave(Table *table) {
    session_free(table->session);
    speaker_free(table->speaker);
    settings_free(table->settings);
    g_string_free(table->heard, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, leave)

static void listen_for(Table *table, double seconds) {
    size_t frames = (size_t)lround(seconds * RATE_HZ);
    g_autofree float *stereo = g_new(float, 2 * frames);
    speaker_render(table->speaker, stereo, frames);
    for (size_t i = 0; i < frames; i++) {
        if (stereo[2 * i] != 0 && table->last_level == 0)
            g_string_append_printf(table->heard, "%ld", lroundf(stereo[2 * i] * 16));
        table->last_level = stereo[2 * i];
    }
}

static void listen_until(Table *table, double song_s) {
    listen_for(table, song_s - us_to_seconds(speaker_song_time_us(table->speaker)));
}

static void tap(Table *table, Key key) {
    int64_t now_us = speaker_system_time_us(table->speaker);
    session_key(table->session, key, true, now_us);
    session_key(table->session, key, false, now_us);
    listen_for(table, 0.001);
}

static const Judge *judge_of(const Table *table) {
    return session_rhythm(table->session)->judge;
}

static void test_each_note_sounds_once_through_a_stall(void) {
    g_auto(Table) table = sit_down("#00111:01020304\n#00211:05060708\n");
    for (int note = 0; note < WAV_COUNT; note++) {
        listen_until(&table, 2 + 0.5 * note);
        if (note != 2 && note != 3) // which are missed, unseen by the game
            tap(&table, (Key)1);
    }
    g_assert_cmpstr(table.heard->str, ==, "125678");
    g_assert_cmpint(judge_totals(judge_of(&table))->notes_judged, ==, 0);

    session_update(table.session);
    listen_for(&table, 0.1);
    g_assert_cmpstr(table.heard->str, ==, "125678");
    g_assert_cmpint(judge_totals(judge_of(&table))->grades[GRADE_PGREAT], ==, 6);
    g_assert_cmpint(judge_totals(judge_of(&table))->grades[GRADE_POOR], ==, 2);
    g_assert_cmpint(llabs(judge_totals(judge_of(&table))->error_sum_us), <, 200);
}

static void test_keys_follow_a_pause_a_stop_and_a_retry(void) {
    g_auto(Table) table = sit_down("#00111:01020304\n");
    listen_until(&table, 2);
    session_pause(table.session);
    tap(&table, (Key)1);
    listen_for(&table, 1);
    session_resume(table.session);
    tap(&table, (Key)1);
    session_stop(table.session);
    g_assert_cmpint(session_result(table.session)->play.totals.grades[GRADE_PGREAT], ==, 1);
    listen_until(&table, 2.5);
    tap(&table, (Key)1);
    session_update(table.session);
    g_assert_cmpint(judge_totals(judge_of(&table))->notes_judged, ==, 1);

    session_retry(table.session, NULL);
    tap(&table, (Key)1); // before the start
    session_start(table.session);
    listen_until(&table, 3);
    tap(&table, (Key)1);
    g_assert_cmpstr(table.heard->str, ==, "13");
}

static void set_key(Table *table, Key key, bool down) {
    session_key(table->session, key, down, speaker_system_time_us(table->speaker));
}

static void test_a_long_note_can_be_taken_up_again_in_a_pause(void) {
    g_auto(Table) table = sit_down("#00151:0101\n#00152:0202\n#00153:0303\n");
    listen_until(&table, 2);
    for (int key = 1; key <= 3; key++)
        set_key(&table, (Key)key, true);
    listen_until(&table, 2.3);
    session_pause(table.session);
    set_key(&table, (Key)1, false); // and held again in time
    set_key(&table, (Key)2, false); // and not; the third is held throughout
    listen_for(&table, 1);
    session_update(table.session);
    tap(&table, (Key)2);
    set_key(&table, (Key)1, true);
    session_resume(table.session);
    listen_until(&table, 3.5);
    session_update(table.session);

    g_assert_cmpint(judge_totals(judge_of(&table))->grades[GRADE_PGREAT], ==, 2);
    g_assert_cmpint(judge_totals(judge_of(&table))->grades[GRADE_BAD], ==, 1);
}

// ---- Against another thread ----

typedef struct {
    Session *session;
    atomic_int_least64_t now_us;
    atomic_int keys_wanted;
    atomic_bool is_over;
} Player;

// Its keys are up to 300 ms old, so many come after their note has been missed.
static void *press_late(void *data) {
    Player *player = data;
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    while (!player->is_over) {
        if (player->keys_wanted == 0) {
            g_usleep(50);
            continue;
        }
        Key key = (Key)g_rand_int_range(dice, 1, 4);
        bool down = g_rand_boolean(dice);
        session_key(player->session, key, down, player->now_us - g_rand_int_range(dice, 0, 300000));
        player->keys_wanted--;
    }
    return NULL;
}

static void assert_same_judgements(const Judge *live, const Judge *again) {
    size_t count = 0, count_again = 0;
    const Judgement *first = judge_judgements(live, &count);
    const Judgement *second = judge_judgements(again, &count_again);
    g_assert_cmpuint(count, ==, count_again);
    for (size_t i = 0; i < count; i++) {
        g_assert_cmpint(first[i].time_us, ==, second[i].time_us);
        g_assert_cmpint(first[i].note, ==, second[i].note);
        g_assert_cmpint(first[i].grade, ==, second[i].grade);
        g_assert_cmpint(first[i].error_us, ==, second[i].error_us);
    }
}

static void test_late_keys_from_a_thread_match_their_replay(void) {
    g_autoptr(GString) notes = g_string_new(NULL);
    for (int measure = 1; measure <= 9; measure++)
        g_string_append_printf(notes, "#00%d11:0102030405060708\n#00%d52:01020304\n#00%dD3:0101\n",
                               measure, measure, measure);
    g_auto(Table) table = sit_down(notes->str);
    Player player = {.session = table.session};
    GThread *thread = g_thread_new("player", press_late, &player);
    while (session_phase(table.session) == PHASE_RUNNING) {
        while (player.keys_wanted > 0)
            g_usleep(50);
        speaker_advance(table.speaker, 100000);
        player.now_us = speaker_system_time_us(table.speaker);
        player.keys_wanted = 4;
        g_usleep(50);
        speaker_update(table.speaker);
        session_update(table.session);
    }
    player.is_over = true;
    g_thread_join(thread);

    size_t count = 0;
    const Judge *live = judge_of(&table);
    const KeyEvent *keys = judge_events(live, &count);
    g_autoptr(Judge) again = judge_replay(judge_sheet(live), keys, count, JUDGE_FOREVER);
    g_assert_cmpuint(count, >, 500);
    assert_same_judgements(live, again);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/live-keys/stall", test_each_note_sounds_once_through_a_stall);
    g_test_add_func("/live-keys/pause-stop-retry", test_keys_follow_a_pause_a_stop_and_a_retry);
    g_test_add_func("/live-keys/pause-in-long-note",
                    test_a_long_note_can_be_taken_up_again_in_a_pause);
    g_test_add_func("/live-keys/late", test_late_keys_from_a_thread_match_their_replay);
    return g_test_run();
}
