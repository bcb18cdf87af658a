#include "commands/scores/score_options.h"
#include "db/scores/imports.h"

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(ScoreDb) scores = score_options_open_database();
    if (!scores)
        return STATUS_FAILED;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) imports = scores_list_imports(scores, &error);
    if (!imports)
        return score_options_fail(error);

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

const Command scores_imports_command = {
    .name = "scores imports",
    .summary = "List where imported scores came from",
    .example = "scores imports",
    .run = run,
};
