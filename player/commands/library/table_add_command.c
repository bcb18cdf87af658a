#include "commands/library/library_commands.h"

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    return library_commands_add_tables((const char *const *)invocation->arguments,
                                       invocation->json);
}

const Command table_add_command = {
    .name = "table add",
    .arguments = "ADDRESS|FILE…",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .summary = "Add a difficulty table by its page or its header",
    .example = "table add https://example.org/table.html",
    .run = run,
};
