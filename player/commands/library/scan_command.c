#include "commands/library/library_commands.h"
#include "commands/output.h"
#include "screens/library_setup.h"

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    Status status = STATUS_DONE;
    g_autoptr(Settings) settings = library_commands_load_settings();
    for (char **folder = invocation->arguments; *folder != NULL; folder++) {
        g_autoptr(GError) error = NULL;
        if (!library_setup_add_folder(settings, *folder, &error))
            status = library_commands_fail(*folder, error, invocation->json);
    }

    g_autoptr(LibraryPlaces) places = library_setup_places(settings);
    ScanResult result;
    if (!library_commands_scan(places, NULL, &result))
        return STATUS_FAILED;
    g_autoptr(json_t) record =
        json_pack("{s:I, s:I, s:I, s:I, s:I, s:I}", "charts", (json_int_t)result.charts, "added",
                  (json_int_t)result.added, "updated", (json_int_t)result.updated, "removed",
                  (json_int_t)result.removed, "failed", (json_int_t)result.failed, "unavailable",
                  (json_int_t)result.unavailable);
    output_record(record, invocation->json);
    return status;
}

const Command scan_command = {
    .name = "scan",
    .arguments = "[DIR…]",
    .max_arguments = ANY_NUMBER,
    .summary = "Add song folders, and bring the library up to date with all of them",
    .example = "scan ~/bms",
    .run = run,
};
