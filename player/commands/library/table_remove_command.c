#include "commands/library/library_commands.h"
#include "commands/output.h"
#include "library/tables/table_store.h"

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(LibraryPlaces) places = library_commands_places();
    g_autoptr(GPtrArray) tables = library_commands_find_tables(places, invocation->arguments);
    if (tables == NULL)
        return STATUS_FAILED;
    for (guint i = 0; i < tables->len; i++) {
        const Table *table = tables->pdata[i];
        g_autoptr(GError) error = NULL;
        if (!table_store_remove(places, table->id, &error))
            return command_fail(table->name, error);
        g_autoptr(json_t) record = json_pack("{s:s}", "removed", table->name);
        output_record(record, invocation->json);
    }
    return STATUS_DONE;
}

const Command table_remove_command = {
    .name = "table remove",
    .arguments = "NAME…",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .summary = "Remove difficulty tables; scores and course results stay",
    .example = "table remove Satellite",
    .run = run,
};
