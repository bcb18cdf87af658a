#include "player.h"

#include "base/unix_time.h"

#include <math.h>

void player_link(Player *player, const TachiServer *server, const char *key) {
    g_autoptr(GError) error = NULL;
    tachi_account_free(player->account);
    player->account = tachi_link(tachi_server_url(server), key, NULL, &error);
    g_assert_no_error(error);
}

void player_start(Player *player, gconstpointer unused) {
    *player = (Player){.server = tachi_server_new(), .now = unix_now()};
    player_link(player, player->server, TACHI_KEY);
    g_assert_true(tachi_outbox_set_sending(player->account, true, NULL));
}

void player_stop(Player *player, gconstpointer unused) {
    tachi_account_free(player->account);
    tachi_server_free(player->server);
}

const char *chart_hash(int number) {
    g_autofree char *hash = g_strdup_printf("%064d", number);
    static GStringChunk *hashes; // GLib leaks a table when thousands are interned
    if (!hashes)
        hashes = g_string_chunk_new(4096);
    return g_string_chunk_insert_const(hashes, hash);
}

PlayRecord live_play(int ex_score) {
    return (PlayRecord){.source = SCORE_SOURCE_LIVE,
                        .chart = {.sha256 = chart_hash(ex_score), .title = "Song", .mode = "7k"},
                        .rules = "lr2",
                        .ln = "ln",
                        .gauge_type = "hard",
                        .lanes = "normal",
                        .lamp = "hard",
                        .ex_score = ex_score,
                        .max_ex_score = 10000,
                        .great = ex_score,
                        .mean_error_ms = NAN,
                        .gauge = 62.3,
                        .finished = true};
}

int64_t save(PlayRecord play) {
    g_autofree char *path = scores_default_path();
    g_auto(SaveOutcome) outcome = scores_save_play(path, &play);
    g_assert_cmpint(outcome.status, ==, SAVE_STORED);
    return outcome.id;
}

SendingStep player_step(Player *player) {
    g_autoptr(GError) error = NULL;
    SendingStep step =
        tachi_outbox_step(player->account, (SendingOptions){.now = player->now}, &error);
    g_assert_cmpint(error != NULL, ==, step.state >= SENDING_FAILED);
    return step;
}

SendingState player_send(Player *player) {
    for (int steps = 0; steps < 100; steps++) {
        SendingStep step = player_step(player);
        if (step.state != SENDING_GOES_ON)
            return step.state;
        player->now += step.wait_s;
    }
    g_error("the sending does not end");
}

static void describe(GString *text, const GPtrArray *plays) {
    static const char *const FATES[] = {[FATE_WAITING] = "waiting",
                                        [FATE_IMPORTING] = "importing",
                                        [FATE_UNKNOWN_CHART] = "unknown",
                                        [FATE_REFUSED] = "refused"};
    for (guint i = 0; i < plays->len; i++) {
        const QueuedPlay *queued = plays->pdata[i];
        g_string_append_printf(text, "%s%s:%d", text->len ? " " : "", FATES[queued->fate],
                               queued->play->ex_score);
    }
}

const char *player_queue(const Player *player) {
    g_autoptr(GError) error = NULL;
    g_autoptr(TachiOutbox) outbox = tachi_outbox_read(player->account, &error);
    g_assert_no_error(error);
    g_autoptr(GString) text = g_string_new(NULL);
    describe(text, outbox->waiting);
    describe(text, outbox->returned);
    return g_intern_string(text->str);
}

GSubprocess *start_program(const char *input, const char *const *arguments) {
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_setenv(launcher, "XDG_DATA_HOME", g_get_user_data_dir(), TRUE);
    g_subprocess_launcher_setenv(launcher, "XDG_CACHE_HOME", g_get_user_cache_dir(), TRUE);
    g_subprocess_launcher_setenv(launcher, "XDG_CONFIG_HOME", g_get_user_config_dir(), TRUE);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, support_program_path());
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    GSubprocess *program = g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, NULL);
    g_assert_nonnull(program);
    GOutputStream *pipe = g_subprocess_get_stdin_pipe(program);
    g_output_stream_write_all(pipe, input, strlen(input), NULL, NULL, NULL);
    g_output_stream_close(pipe, NULL, NULL);
    return program;
}
