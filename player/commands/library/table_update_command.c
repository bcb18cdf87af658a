#include "commands/library/library_commands.h"

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(LibraryPlaces) places = library_commands_places();
    g_autoptr(GPtrArray) tables = library_commands_find_tables(places, invocation->arguments);
    if (tables == NULL)
        return STATUS_FAILED;
    g_autofree const char **sources = g_new0(const char *, tables->len + 1);
    for (guint i = 0; i < tables->len; i++)
        sources[i] = ((const Table *)tables->pdata[i])->source;
    return library_commands_add_tables(sources, invocation->json);
}

const Command table_update_command = {
    .name = "table update",
    .arguments = "[NAME…]",
    .max_arguments = ANY_NUMBER,
    .summary = "Fetch difficulty tables again: those named, or all",
    .example = "table update",
    .run = run,
};
