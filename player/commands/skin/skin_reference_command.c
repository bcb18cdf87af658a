#include "commands/command.h"
#include "commands/output.h"
#include "screens/names/scenes.h"
#include "skin/reference.h"

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autofree char *page = skin_reference(ALL_SCENES);
    g_autoptr(json_t) record = json_pack("{s:s}", "markdown", page);
    if (invocation->json)
        output_record(record, true);
    else
        fputs(page, stdout);
    return STATUS_DONE;
}

const Command skin_reference_command = {
    .name = "skin reference",
    .arguments = "",
    .summary = "Print every element, parameter and name of the skin language, as Markdown",
    .example = "skin reference",
    .run = run,
};
