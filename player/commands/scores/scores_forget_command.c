#include "base/error.h"
#include "commands/scores/score_options.h"
#include "db/scores/forget.h"
#include "db/scores/imports.h"
#include "library/places.h"

typedef enum { BY_PATH, BY_NAME, BY_PROGRAM, WAY_COUNT } Way;

static bool is_named(const ScoreImport *import, const char *name, Way way) {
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
    for (Way way = 0; way < WAY_COUNT && ids->len == 0; way++) {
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

static void print_outcome(const Forgotten *forgotten, bool json) {
    g_autoptr(json_t) record =
        json_pack("{sI sI so}", "forgotten", (json_int_t)forgotten->count, "also_in_other_imports",
                  (json_int_t)forgotten->shared, "kept_in", output_string(forgotten->kept_in));
    output_record(record, json);
    if (!json && forgotten->kept_in)
        puts("To bring them back, give that file to `beatfall scores import`.");
}

static Status run(Invocation *invocation) {
    gboolean stages = FALSE, courses = FALSE;
    g_autofree char *import = NULL;
    const GOptionEntry entries[] = {
        {"stages", 0, 0, G_OPTION_ARG_NONE, &stages, "The ids are of shmup runs", NULL},
        {"courses", 0, 0, G_OPTION_ARG_NONE, &courses, "The ids are of attempts at courses", NULL},
        {"import", 0, 0, G_OPTION_ARG_FILENAME, &import,
         "A whole import: its file, folder or name in `scores imports`, or lr2 or beatoraja for "
         "all from that program",
         "IMPORT"},
        {0},
    };
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
    if (!command_parse(invocation, entries) || !read_ids(invocation, ids))
        return STATUS_USAGE;
    if (stages + courses + (import != NULL) > 1)
        return command_usage_error(invocation, "choose one of --stages, --courses and --import");
    if ((ids->len > 0) == (import != NULL))
        return command_usage_error(invocation,
                                   "expected either ids from `scores list` or --import");
    g_autoptr(ScoreDb) scores = score_options_open_database();
    if (!scores)
        return STATUS_FAILED;

    ForgetKind kind = import    ? FORGET_IMPORTS
                      : stages  ? FORGET_RUNS
                      : courses ? FORGET_COURSES
                                : FORGET_PLAYS;
    g_auto(Forgotten) forgotten = {0};
    g_autoptr(GError) error = NULL;
    if ((import && !find_imports(scores, import, ids, &error)) ||
        !scores_forget(scores, kind, (const int64_t *)(void *)ids->data, ids->len, &forgotten,
                       &error))
        return score_options_fail(error);
    print_outcome(&forgotten, invocation->json);
    return STATUS_DONE;
}

const Command scores_forget_command = {
    .name = "scores forget",
    .arguments = "[ID…]",
    .max_arguments = ANY_NUMBER,
    .summary = "Remove plays, shmup runs or a whole import, and the bests that they set",
    .example = "scores forget 41 42",
    .run = run,
};
