// The commands that look after scores.db: `scores backup`, `restore`, `verify`, `import`,
// `imports` and `forget`.
#include "base/error.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/output_guard.h"
#include "commands/player_data.h"
#include "commands/score_selection.h"
#include "db/scores/backups.h"
#include "db/scores/forget.h"
#include "db/scores/imports.h"
#include "db/scores/transfer.h"
#include "history/import.h"
#include "history/verify.h"
#include "library/library_config.h"
#include "library/scan.h"
#include "library/score_charts.h"
#include "platform/platform.h"
#include "rules/options.h"

#include <inttypes.h>

// ---- scores backup ----

static Status run_scores_backup(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    const char *path = invocation->arguments[0];
    if (!output_guard_allows(invocation, path, WRITES_BACKUP, NULL))
        return STATUS_FAILED;
    g_autoptr(ScoreDb) scores = command_open_scores();
    if (!scores)
        return STATUS_FAILED;

    g_autoptr(GError) error = NULL;
    // Ctrl-C waits for the copy, so that no half of one is left.
    atomic_bool is_interrupted = false;
    PlatformInterruption *interruption = platform_hold_interruption(&is_interrupted);
    bool copied = scores_back_up(scores, path, invocation->force, &error);
    platform_release_interruption(interruption);
    if (!copied)
        return g_error_matches(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED)
                   ? command_fail_scores(error)
                   : command_fail(path, error);
    g_autoptr(json_t) record = json_pack("{so}", "file", output_string(path));
    output_record(record, invocation->json);
    return STATUS_DONE;
}

// ---- scores restore ----

static bool is_our_backup(const char *file, GError **error) {
    ScoreFileKind kind = SCORE_FILE_OTHER;
    return score_file_kind(file, &kind, error) &&
           (kind == SCORE_FILE_BEATFALL ||
            error_set(error, ERROR_BAD_INPUT, "this is not a backup of Beatfall's scores"));
}

static Status restore(const char *path, const char *own_backup, bool json) {
    g_autoptr(GError) error = NULL;
    if (own_backup && !is_our_backup(own_backup, &error))
        return command_fail(own_backup, error);
    g_auto(Restoration) result = {0};
    if (!scores_restore(path, own_backup, &result, &error))
        return command_fail(path, error);
    g_autoptr(LibraryConfig) config = command_library_config();
    config->review_rivals(config, false, NULL);
    if (result.unreadable > 0)
        command_warn(path, "records that could not be read, and were in no backup: %" PRId64,
                     result.unreadable);
    g_autoptr(json_t) record = json_pack(
        "{sI sI sI sI so}", "plays", (json_int_t)result.plays, "stage_runs",
        (json_int_t)result.runs, "unreadable", (json_int_t)result.unreadable, "without_replay",
        (json_int_t)result.without_replay, "damaged_file", output_string(result.damaged_file));
    output_record(record, json);
    return STATUS_DONE;
}

static Status set_aside(const char *path, bool json) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = scores_set_backups_aside(path, &error);
    if (!folder)
        return command_fail(path, error);
    g_autoptr(json_t) record = json_pack("{so}", "set_aside", output_string(folder));
    output_record(record, json);
    return STATUS_DONE;
}

static Status run_scores_restore(Invocation *invocation) {
    gboolean declines = FALSE;
    const GOptionEntry entries[] = {
        {"decline", 0, 0, G_OPTION_ARG_NONE, &declines,
         "Restore nothing: set the backups aside, and go on without their scores", NULL},
        {0},
    };
    if (!command_parse(invocation, entries))
        return STATUS_USAGE;
    const char *own_backup = invocation->arguments[0];
    if (declines && own_backup)
        return command_usage_error(invocation, "--decline takes no file");
    g_autofree char *path = scores_default_path();
    return declines ? set_aside(path, invocation->json)
                    : restore(path, own_backup, invocation->json);
}

// ---- scores verify ----

static Status run_scores_verify(Invocation *invocation) {
    g_auto(ScoreSelection) selection = {0};
    Status status = score_selection_parse(invocation, NULL, &selection);
    if (status != STATUS_DONE)
        return status;
    g_auto(Verification) verification = {0};
    g_autoptr(GError) error = NULL;
    if (!verify_scores(selection.scores, &selection.filter, &verification, &error))
        return command_fail_scores(error);

    for (guint i = 0; i < verification.problems->len; i++) {
        GError problem = {.message = verification.problems->pdata[i]};
        status = command_fail_scores(&problem);
    }
    g_autoptr(json_t) record =
        json_pack("{si si si si}", "checked", verification.plays + verification.runs, "mismatched",
                  (int)verification.problems->len, "plays", verification.plays, "stage_runs",
                  verification.runs);
    output_record(record, invocation->json);
    return status;
}

// ---- scores import ----

static bool import_one(ScoreDb *scores, const char *path, const char *player, const char *rules,
                       bool json) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    ImportCounts counts = import_scores_of(scores, path, player, rules, diagnostics);
    const Diagnostic *failure = diagnostics_first_error(diagnostics);
    if (failure && counts.imported + counts.known == 0) {
        output_failed_file(path, diagnostics, json);
        return false;
    }
    diagnostics_print(diagnostics, stderr);
    g_autoptr(json_t) record = json_pack(
        "{so sI sI sI sI sI so*}", "file", output_string(path), "imported",
        (json_int_t)counts.imported, "skipped", (json_int_t)counts.known + counts.unusable,
        "already_here", (json_int_t)counts.known, "courses_or_unplayed",
        (json_int_t)counts.unusable, "unreadable", (json_int_t)counts.unreadable, "error",
        failure ? output_string(failure->message) : NULL);
    output_record(record, json);
    return !failure;
}

// The song library knows both hashes and the title of every installed chart, and its tables the
// titles of others. The scores are in whether or not this works, and the next scan tries again.
static void name_charts(void) {
    g_autoptr(LibraryConfig) config = command_library_config();
    g_autoptr(Catalog) catalog = scan_load_catalog(config, NULL);
    score_charts_identify(config, catalog, NULL);
    config->review_rivals(config, false, NULL); // those of another scores.db
}

static Status run_scores_import(Invocation *invocation) {
    g_autofree char *rules_name = NULL;
    g_autofree char *player = NULL;
    const GOptionEntry entries[] = {
        {"rules", 0, 0, G_OPTION_ARG_STRING, &rules_name,
         "What a beatoraja file was played under: beatoraja, or lr2 for LR2oraja", "RULES"},
        {"player", 0, 0, G_OPTION_ARG_STRING, &player,
         "The player to import, where a folder holds several", "NAME"},
        {0},
    };
    int rules = -1;
    if (!command_parse(invocation, entries) ||
        !command_choose(invocation, "--rules", rules_name, RULES_NAMES, RULES_COUNT, &rules))
        return STATUS_USAGE;
    g_autoptr(ScoreDb) scores = command_open_or_start_scores();
    if (!scores)
        return STATUS_FAILED;

    Status status = STATUS_DONE;
    for (char **path = invocation->arguments; *path; path++)
        if (!import_one(scores, *path, player, rules < 0 ? NULL : RULES_NAMES[rules],
                        invocation->json))
            status = STATUS_FAILED;
    name_charts();
    return status;
}

// ---- scores imports ----

static Status run_scores_imports(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(ScoreDb) scores = command_open_scores();
    if (!scores)
        return STATUS_FAILED;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) imports = scores_list_imports(scores, &error);
    if (!imports)
        return command_fail_scores(error);

    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < imports->len; i++) {
        const ScoreImport *import = imports->pdata[i];
        json_array_append_new(
            rows, json_pack("{so so sI so so}", "name", output_string(import->name), "origin",
                            output_string(import->origin), "records", (json_int_t)import->records,
                            "imported_at", output_string(import->imported_at), "path",
                            output_string(import->path)));
    }
    if (imports->len > 0)
        output_table(rows, invocation->json ? OUTPUT_JSON : OUTPUT_TEXT);
    else if (!invocation->json)
        puts("No imports.");
    return STATUS_DONE;
}

// ---- scores forget ----

typedef enum { BY_PATH, BY_NAME, BY_PROGRAM, IMPORT_MATCH_COUNT } ImportMatch;

static bool is_named(const ScoreImport *import, const char *name, ImportMatch way) {
    if (way == BY_NAME)
        return g_str_equal(import->name, name);
    if (way == BY_PROGRAM) // what came from another scores.db may well be the player's own
        return g_ascii_strcasecmp(import->origin, name) == 0 &&
               !g_str_equal(import->origin, "beatfall");
    if (!import->path || *name == '\0')
        return false;
    ScoreFileKind kind =
        g_str_equal(import->origin, "beatoraja") && g_file_test(name, G_FILE_TEST_IS_REGULAR)
            ? SCORE_FILE_BEATORAJA
            : SCORE_FILE_OTHER;
    g_autofree char *player = score_file_player_path(name, kind);
    g_autofree char *given = library_real_path(player);
    g_autofree char *imported = library_real_path(import->path);
    return library_path_is_within(imported, given);
}

static bool find_imports(ScoreDb *scores, const char *name, GArray *ids, GError **error) {
    g_autoptr(GPtrArray) imports = scores_list_imports(scores, error);
    if (!imports)
        return false;
    for (ImportMatch way = 0; way < IMPORT_MATCH_COUNT && ids->len == 0; way++) {
        for (guint i = 0; i < imports->len; i++) {
            const ScoreImport *import = imports->pdata[i];
            if (is_named(import, name, way))
                g_array_append_val(ids, import->id);
        }
        if (way == BY_NAME && ids->len > 1)
            return error_set(error, ERROR_BAD_INPUT,
                             "%u imports are named '%s'; give the path that `beatfall scores "
                             "imports` shows",
                             ids->len, name);
    }
    return ids->len > 0 ||
           error_set(error, ERROR_NOT_FOUND,
                     "nothing was imported from '%s'; `beatfall scores imports` lists the imports",
                     name);
}

static bool read_ids(const Invocation *invocation, GArray *ids) {
    for (char **text = invocation->arguments; *text; text++) {
        gint64 id = 0;
        if (!g_ascii_string_to_signed(*text, 10, 1, G_MAXINT64, &id, NULL)) {
            command_usage_error(invocation,
                                "'%s' is not an id from `scores list`; an import needs --import",
                                *text);
            return false;
        }
        g_array_append_val(ids, id);
    }
    return true;
}

static void print_forgotten(const Forgotten *forgotten, bool json) {
    g_autoptr(json_t) record =
        json_pack("{sI sI so}", "forgotten", (json_int_t)forgotten->count, "also_in_other_imports",
                  (json_int_t)forgotten->shared, "kept_in", output_string(forgotten->kept_in));
    output_record(record, json);
    if (!json && forgotten->kept_in)
        puts("To bring them back, give that file to `beatfall scores import`.");
}

static Status run_scores_forget(Invocation *invocation) {
    gboolean stages = FALSE, courses = FALSE, tours = FALSE;
    g_autofree char *import = NULL;
    const GOptionEntry entries[] = {
        {"stages", 0, 0, G_OPTION_ARG_NONE, &stages,
         "Take the ids as those of shmup runs, not plays", NULL},
        {"courses", 0, 0, G_OPTION_ARG_NONE, &courses,
         "Take the ids as those of attempts at courses, not plays", NULL},
        {"tours", 0, 0, G_OPTION_ARG_NONE, &tours,
         "Take the ids as those of attempts at shmup tours, not plays", NULL},
        {"import", 0, 0, G_OPTION_ARG_FILENAME, &import,
         "Forget a whole import: its file, folder or name in `scores imports`, or lr2 or beatoraja "
         "for "
         "all from that program",
         "IMPORT"},
        {0},
    };
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
    if (!command_parse(invocation, entries) || !read_ids(invocation, ids))
        return STATUS_USAGE;
    if (stages + courses + tours + (import != NULL) > 1)
        return command_usage_error(invocation,
                                   "choose one of --stages, --courses, --tours and --import");
    if ((ids->len > 0) == (import != NULL))
        return command_usage_error(invocation,
                                   "expected either ids from `scores list` or --import");
    g_autoptr(ScoreDb) scores = command_open_scores();
    if (!scores)
        return STATUS_FAILED;

    ForgetKind kind = import    ? FORGET_IMPORTS
                      : stages  ? FORGET_RUNS
                      : courses ? FORGET_COURSES
                      : tours   ? FORGET_TOURS
                                : FORGET_PLAYS;
    g_auto(Forgotten) forgotten = {0};
    g_autoptr(GError) error = NULL;
    if ((import && !find_imports(scores, import, ids, &error)) ||
        !scores_forget(scores, kind, (const int64_t *)(void *)ids->data, ids->len, &forgotten,
                       &error))
        return command_fail_scores(error);
    print_forgotten(&forgotten, invocation->json);
    return STATUS_DONE;
}

const Command SCORES_UPKEEP_COMMANDS[] = {
    {
        .name = "scores backup",
        .arguments = "FILE",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Make a checked copy of the score database, even while the game runs",
        .example = "scores backup scores-2026-03-31.db",
        .writes_files = true,
        .run = run_scores_backup,
    },
    {
        .name = "scores restore",
        .arguments = "[FILE]",
        .max_arguments = 1,
        .summary =
            "Bring back the scores in the backups, and in FILE, keeping the plays made since",
        .example = "scores restore",
        .run = run_scores_restore,
    },
    {
        .name = "scores verify",
        .summary = "Judge every stored replay again, and compare it with its result",
        .example = "scores verify",
        .run = run_scores_verify,
    },
    {
        .name = "scores import",
        .arguments = "FILE|DIR…",
        .min_arguments = 1,
        .max_arguments = ANY_NUMBER,
        .takes_paths = true,
        .summary = "Take in the scores of LR2, beatoraja or another scores.db",
        .example = "scores import ~/games/lr2oraja --rules lr2",
        .run = run_scores_import,
    },
    {
        .name = "scores imports",
        .summary = "List where imported scores came from",
        .example = "scores imports",
        .run = run_scores_imports,
    },
    {
        .name = "scores forget",
        .arguments = "[ID…]",
        .max_arguments = ANY_NUMBER,
        .summary = "Remove plays, shmup runs or a whole import, and the bests that they set",
        .example = "scores forget 1",
        .run = run_scores_forget,
    },
    {0},
};
