// The commands that exchange scores with friends: `scores share`, and `rival add`, `list` and
// `remove`.
#include "base/error.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/output_guard.h"
#include "commands/player_data.h"
#include "history/sharing.h"
#include "library/scan.h"
#include "rules/options.h"
#include "screens/library_setup.h"
#include "tachi/bests.h"

#include <inttypes.h>

static bool is_usable_name(const Invocation *invocation, const char *name) {
    g_autofree char *clean = name ? rival_name_clean(name) : NULL;
    if (name && !clean)
        command_usage_error(invocation, "--name needs a name");
    return !name || clean;
}

// ---- scores share ----

static Status run_scores_share(Invocation *invocation) {
    g_autofree char *path = NULL;
    g_autofree char *name = NULL;
    gint64 play_id = G_MININT64, run_id = G_MININT64;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, "The file to write", "FILE"},
        {"name", 0, 0, G_OPTION_ARG_STRING, &name,
         "Your name in it; by default the setting rivals.own_name", "NAME"},
        {"play", 0, 0, G_OPTION_ARG_INT64, &play_id, "Only this play, from `scores list`", "ID"},
        {"run", 0, 0, G_OPTION_ARG_INT64, &run_id,
         "Only this shmup run, from `scores list --stages`", "ID"},
        {0},
    };
    if (!command_parse(invocation, entries) || !is_usable_name(invocation, name))
        return STATUS_USAGE;
    if (!path)
        return command_usage_error(invocation, "name the file with -o FILE");
    bool has_play = play_id != G_MININT64, has_run = run_id != G_MININT64;
    if (has_play && has_run)
        return command_usage_error(invocation, "choose one of --play and --run");
    if ((has_play && play_id < 1) || (has_run && run_id < 1))
        return command_usage_error(invocation, "an id from `scores list` is 1 or more");
    if (!output_guard_allows(invocation, path, WRITES_SHARE, NULL))
        return STATUS_FAILED;
    g_autoptr(ScoreDb) scores = command_open_scores();
    if (!scores)
        return STATUS_FAILED;

    g_autoptr(Settings) settings = command_load_settings();
    g_autoptr(GError) error = NULL;
    g_autoptr(Share) share =
        sharing_write(scores, name ? name : settings_text(settings, SETTING_RIVALS_OWN_NAME),
                      (ShareChoice){MAX(play_id, 0), MAX(run_id, 0)}, path, &error);
    if (!share)
        return error->domain == DATABASE_ERROR ? command_fail_scores(error)
                                               : command_fail(path, error);
    g_autoptr(json_t) record =
        json_pack("{so so sI sI sI}", "file", output_string(path), "name",
                  output_string(share->name), "bests", (json_int_t)share->bests, "replays",
                  (json_int_t)share->plays, "stage_runs", (json_int_t)share->runs);
    output_record(record, invocation->json);
    return STATUS_DONE;
}

// ---- rival add ----

static Status add_file(ScoreDb *scores, const char *path, const char *name, const char *rules,
                       bool json) {
    g_autoptr(LibraryConfig) config = command_library_config();
    g_autoptr(Catalog) catalog = scan_load_catalog(config, NULL);
    OwnCharts charts = library_setup_own_charts(catalog, NULL);
    g_auto(RivalAdded) added = {0};
    g_autoptr(GError) error = NULL;
    if (!rivals_add_file(scores, path, name, rules, &charts, &added, &error))
        return output_failure(path, error, json);
    if (added.has_guessed_rules)
        command_warn(path, "nothing in the file says which rules it was played under, so they are "
                           "taken as beatoraja's; for LR2oraja, add it again with --rules lr2");
    if (added.verified < added.replays)
        command_warn(path, "replays that do not give their result, and are not verified: %" PRId64,
                     added.replays - added.verified);
    if (added.overstated_bests > 0)
        command_warn(path,
                     "bests that are not what their replays give, and are not verified: %" PRId64,
                     added.overstated_bests);
    g_autoptr(json_t) record =
        json_pack("{so so sI sI sI}", "file", output_string(path), "name",
                  output_string(added.name), "bests", (json_int_t)added.bests, "replays",
                  (json_int_t)added.replays, "verified_replays", (json_int_t)added.verified);
    output_record(record, json);
    return STATUS_DONE;
}

static Status add_from_tachi(const char *source, const char *name, bool json) {
    const char *user = source + strlen(TACHI_RIVAL_PREFIX);
    g_autofree char *clean = rival_name_clean(name ? name : user);
    g_autoptr(GError) error = NULL;
    g_autoptr(TachiAccount) account = tachi_account_require(&error);
    size_t bests = 0;
    if (!account || !tachi_rival_add(account, user, clean, NULL, &bests, &error))
        return output_failure(source, error, json);
    g_autoptr(json_t) record = json_pack("{so so sI}", "file", output_string(source), "name",
                                         output_string(clean), "bests", (json_int_t)bests);
    output_record(record, json);
    return STATUS_DONE;
}

static Status run_rival_add(Invocation *invocation) {
    g_autofree char *name = NULL;
    g_autofree char *rules_name = NULL;
    const GOptionEntry entries[] = {
        {"name", 0, 0, G_OPTION_ARG_STRING, &name,
         "What to call them; by default the name in the file, or the file's", "NAME"},
        {"rules", 0, 0, G_OPTION_ARG_STRING, &rules_name,
         "What a beatoraja file was played under: beatoraja, or lr2 for LR2oraja", "RULES"},
        {0},
    };
    int rules = -1;
    if (!command_parse(invocation, entries) || !is_usable_name(invocation, name) ||
        !command_choose(invocation, "--rules", rules_name, RULES_NAMES, RULES_COUNT, &rules))
        return STATUS_USAGE;
    if (g_str_has_prefix(invocation->arguments[0], TACHI_RIVAL_PREFIX))
        return add_from_tachi(invocation->arguments[0], name, invocation->json);
    g_autoptr(ScoreDb) scores = command_open_scores();
    if (!scores)
        return STATUS_FAILED;
    return add_file(scores, invocation->arguments[0], name, rules < 0 ? NULL : RULES_NAMES[rules],
                    invocation->json);
}

// ---- rival list ----

static json_t *rival_record(const Rival *rival) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(rival->changed_at);
    g_autofree char *date = time ? g_date_time_format(time, "%FT%TZ") : NULL;
    return json_pack("{so sI sI sI sI so so}", "name", output_string(rival->name), "bests",
                     (json_int_t)rival->bests, "verified", (json_int_t)rival->verified_bests,
                     "stage_runs", (json_int_t)rival->runs, "bad_replays",
                     (json_int_t)rival->refuted, "updated_at", output_string(date), "address",
                     output_string(rival->address));
}

static Status run_rival_list(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(ScoreDb) scores = command_open_scores();
    if (!scores)
        return STATUS_FAILED;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) rivals = scores_list_rivals(scores, &error);
    if (!rivals)
        return command_fail_scores(error);
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < rivals->len; i++)
        json_array_append_new(rows, rival_record(rivals->pdata[i]));
    if (rivals->len > 0)
        output_table(rows, invocation->json ? OUTPUT_JSON : OUTPUT_TEXT);
    else if (!invocation->json)
        puts("No rivals.");
    return STATUS_DONE;
}

// ---- rival remove ----

static Status run_rival_remove(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(ScoreDb) scores = command_open_scores();
    if (!scores)
        return STATUS_FAILED;
    g_autoptr(GError) error = NULL;
    if (!scores_remove_rival(scores, invocation->arguments[0], &error))
        return command_fail_scores(error);
    g_autoptr(json_t) record =
        json_pack("{so}", "removed", output_string(invocation->arguments[0]));
    output_record(record, invocation->json);
    return STATUS_DONE;
}

const Command RIVAL_COMMANDS[] = {
    {
        .name = "scores share",
        .summary = "Write your bests and their replays to a file, for a friend to add as a rival",
        .example = "scores share -o aki.beatfall --name Aki",
        .writes_files = true,
        .run = run_scores_share,
    },
    {
        .name = "rival add",
        .arguments = "FILE|tachi:USER",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Add or update a rival from shared scores, or from any score database",
        .example = "rival add aki.beatfall --name Aki",
        .run = run_rival_add,
    },
    {
        .name = "rival list",
        .summary = "List your rivals",
        .example = "rival list",
        .run = run_rival_list,
    },
    {
        .name = "rival remove",
        .arguments = "NAME",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Remove a rival, with their scores and replays",
        .example = "rival remove Aki",
        .run = run_rival_remove,
    },
    {0},
};
