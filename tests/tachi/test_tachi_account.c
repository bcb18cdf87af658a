#include "base/own_data.h"
#include "base/profiles.h"
#include "player.h"

#include <glib/gstdio.h>

// Only the text is looked at: nothing is contacted.
static void test_addresses(void) {
    const char *const cases[][2] = {
        {" Tachi.Example/ \r\n", "https://tachi.example"},
        {"HTTPS://tachi.example:443/api/v1/", "https://tachi.example"},
        {"https://tachi.example:8443/boku/?a#b", "https://tachi.example:8443/boku"},
        {"ｔａｃｈｉ．ｅｘａｍｐｌｅ", "https://tachi.example"},
        {"http://localhost:80", "http://localhost:80"},
        {"http://127.0.0.2:1", "http://127.0.0.2:1"},
        {"http://[::1]:8080/", "http://[::1]:8080"},
        {"http://tachi.example"},
        {"http://192.0.2.1"},
        {"http://localhost.example"},
        {"http://127.0.0.1.example"},
        {"http://127.0.0.1@tachi.example"},
        {"http://tachi.example\\@127.0.0.1"},
        {"http://tachi.example#@127.0.0.1"},
        {"https://me:word@tachi.example"},
        {"https://tachi.example/a b"},
        {"ftp://localhost"},
        {"https://"},
        {""},
        {"\xff"},
        {TACHI_KEY},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *address = tachi_server_address(cases[i][0], &error);
        g_assert_cmpstr(address, ==, cases[i][1]);
        g_assert_true(address || !strstr(error->message, TACHI_KEY));
        g_autofree char *again = address ? tachi_server_address(address, NULL) : NULL;
        g_assert_cmpstr(again, ==, address);
    }
}

static void test_keys(void) {
    g_autofree char *endless = g_strnfill(513, 'a');
    const char *const cases[][2] = {
        {"\xef\xbb\xbf ab12\r\n", "ab12"}, {"ab\r\nHost: x"}, {"a b"}, {" "}, {endless}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *key = tachi_key_from_text(cases[i][0], NULL);
        g_assert_cmpstr(key, ==, cases[i][1]);
    }
}

// Returns all that it printed.
static char *link_by_command(const TachiServer *server, const char *input, bool succeeds) {
    g_autoptr(GSubprocess) program = start_program(
        input, (const char *[]){"tachi", "link", tachi_server_url(server), "--json", NULL});
    char out[4096] = "", err[4096] = "";
    g_input_stream_read_all(g_subprocess_get_stdout_pipe(program), out, sizeof out - 1, NULL, NULL,
                            NULL);
    g_input_stream_read_all(g_subprocess_get_stderr_pipe(program), err, sizeof err - 1, NULL, NULL,
                            NULL);
    g_assert_cmpint(g_subprocess_wait_check(program, NULL, NULL), ==, succeeds);
    return g_strconcat(out, err, NULL);
}

static int files_with_key(const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    int count = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        count += files_with_key(inner);
    }
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (folder || !g_file_get_contents(path, &bytes, &size, NULL))
        return count;
    for (gsize i = 0; i < size; i++)
        if (g_str_has_prefix(bytes + i, TACHI_KEY))
            return 1;
    return 0;
}

static int files_with_key_at_home(void) {
    return files_with_key(g_get_user_data_dir()) + files_with_key(g_get_user_config_dir()) +
           files_with_key(g_get_user_cache_dir());
}

static void test_linking_by_command(void) {
    g_autoptr(TachiServer) server = tachi_server_new();
    g_autoptr(ProgramRun) as_argument =
        support_run("tachi", "link", tachi_server_url(server), TACHI_KEY, NULL);
    g_assert_cmpint(as_argument->status, ==, 2);
    g_assert_null(strstr(as_argument->err, TACHI_KEY));
    g_autofree char *none = link_by_command(server, "", false);
    assert_contains(none, "no key was given");
    g_assert_cmpint(tachi_server_count(server, ""), ==, 0);
    g_autofree char *wrong = link_by_command(server, "wrong\n", false);
    assert_contains(wrong, "does not know this key");
    g_assert_null(tachi_account_load(NULL));

    g_autofree char *linked = link_by_command(server, "\r\n" TACHI_KEY "\r\n", true);
    assert_contains(linked, "\"Me\"");
    save(live_play(200));
    g_autoptr(ProgramRun) off = support_run("tachi", "send", NULL);
    assert_contains(off->err, "sending is off");
    g_autoptr(ProgramRun) on = support_run("tachi", "sending", "on", NULL);
    assert_contains(on->err, "operators decide which programs they accept");
    save(live_play(201));
    save(live_play(TACHI_EX_ORPHAN));
    g_autoptr(ProgramRun) sent = support_run("tachi", "send", "--json", NULL);
    g_assert_cmpfloat(support_number(sent, "sent"), ==, 1);
    g_autoptr(ProgramRun) queue = support_run("tachi", "queue", "--json", NULL);
    g_assert_cmpstr(support_text(queue, "state"), ==, "unknown_chart");
    g_autoptr(ProgramRun) retried = support_run("tachi", "retry", "3", "--json", NULL);
    g_assert_cmpstr(support_text(retried, "state"), ==, "waiting");
    g_autoptr(ProgramRun) unknown = support_run("tachi", "discard", "9", NULL);
    g_assert_cmpint(unknown->status, ==, 1);
}

static void test_the_key_is_in_one_private_file(Player *player, gconstpointer unused) {
    g_autofree char *path = tachi_account_path();
    g_assert_cmpint(g_chmod(path, 0644), ==, 0);
    player_link(player, player->server, TACHI_KEY);
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    g_assert_true(SUPPORT_IS_WINDOWS || (status.st_mode & 0777) == 0600);
    g_assert_true(own_data_includes(path));

    save(live_play(200));
    tachi_server_set_mood(player->server, TACHI_REVOKED); // its answer repeats the key
    g_autofree char *backup = support_scratch_path("backup.db");
    const char *const commands[][5] = {
        {"tachi", "send"},
        {"tachi", "status"},
        {"tachi", "queue"},
        {"settings", "list"},
        {"settings", "set", "play.gauge", "hard"},
        {"scores", "backup", backup},
        {"scores", "export", "--format", "tachi"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(ProgramRun) run = support_run_argv(commands[i]);
        g_assert_cmpint(run->status, ==, i == 0);
        g_assert_false(strstr(run->out, TACHI_KEY) || strstr(run->err, TACHI_KEY));
    }
    g_assert_cmpint(files_with_key_at_home(), ==, 1);
    g_assert_true(tachi_unlink(NULL));
    g_assert_cmpint(files_with_key_at_home(), ==, 0);
}

static void test_a_failed_link_changes_nothing(Player *player, gconstpointer unused) {
    g_autoptr(TachiServer) second = tachi_server_new();
    g_autofree char *redirect =
        g_strconcat("302 Found\r\nLocation: ", tachi_server_url(player->server), "/moved", NULL);
    const char *const answers[][2] = {{redirect, ""},
                                      {"200 OK", SUCCESS("{'whoami':null}")},
                                      {"200 OK", SUCCESS("{'whoami':1e99}")},
                                      {"200 OK", "<html>"}};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        tachi_server_script(second, "/status", answers[i][0], answers[i][1]);
        g_assert_null(tachi_link(tachi_server_url(second), TACHI_OTHER_KEY, NULL, NULL));
    }
    g_assert_cmpint(tachi_server_count(player->server, "/moved"), ==, 0);
    g_autoptr(TachiAccount) account = tachi_account_load(NULL);
    g_assert_cmpstr(account->server, ==, tachi_server_url(player->server));
    g_assert_cmpstr(account->key, ==, TACHI_KEY);
}

static void test_a_key_that_may_only_read(Player *player, gconstpointer unused) {
    tachi_server_script(player->server, "/status", "200 OK",
                        SUCCESS("{'whoami':8,'permissions':[]}"));
    player_link(player, player->server, TACHI_OTHER_KEY);
    g_autoptr(GError) error = NULL;
    g_assert_false(tachi_outbox_set_sending(player->account, true, &error));
    assert_contains(error->message, "submit_score");
}

static void test_plain_http_passes_no_proxy(Player *player, gconstpointer unused) {
    g_autoptr(TachiServer) proxy = tachi_server_new();
    g_setenv("http_proxy", tachi_server_url(proxy), TRUE);
    g_setenv("no_proxy", "none", TRUE);
    g_free(link_by_command(player->server, TACHI_KEY, true));
    g_unsetenv("http_proxy");
    g_assert_cmpint(tachi_server_count(proxy, ""), ==, 0);
}

static void test_another_profile_is_not_linked(Player *player, gconstpointer unused) {
    g_assert_true(profile_create("guest", NULL));
    g_autoptr(ProgramRun) run = support_run("--profile", "guest", "tachi", "send", NULL);
    assert_contains(run->err, "no Tachi account is linked");
    g_assert_cmpint(files_with_key_at_home(), ==, 1);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/tachi/account/addresses", test_addresses);
    g_test_add_func("/tachi/account/keys", test_keys);
    g_test_add_func("/tachi/account/by-command", test_linking_by_command);
    add_player_test("/tachi/account/one-private-file", test_the_key_is_in_one_private_file);
    add_player_test("/tachi/account/failed-link", test_a_failed_link_changes_nothing);
    add_player_test("/tachi/account/read-only-key", test_a_key_that_may_only_read);
    add_player_test("/tachi/account/no-proxy", test_plain_http_passes_no_proxy);
    add_player_test("/tachi/account/another-profile", test_another_profile_is_not_linked);
    return g_test_run();
}
