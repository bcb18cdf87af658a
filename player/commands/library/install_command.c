#include "commands/library/interruption.h"
#include "commands/library/library_commands.h"
#include "commands/output.h"
#include "library/install/install.h"
#include "screens/library_setup.h"

// Returns the row to print, or NULL once it has reported a failure.
static json_t *install(Settings *settings, const char *path, bool json) {
    g_autoptr(LibraryPlaces) places = library_setup_places(settings);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_auto(InstallResult) result = {0};
    g_autoptr(GError) error = NULL;
    Interruption *interruption = interruption_hold();
    bool succeeded =
        install_run(places, path, interruption_flag(interruption), &result, diagnostics, &error);
    interruption_release(interruption);
    diagnostics_print(diagnostics, stderr);
    if (!succeeded || (result.kind == INSTALL_SONG_FOLDER &&
                       !library_setup_add_folder(settings, result.destination, &error))) {
        library_commands_fail(path, error, json);
        return NULL;
    }

    g_autoptr(LibraryPlaces) new_places = library_setup_places(settings);
    ScanResult scanned = {0};
    if (result.kind != INSTALL_SKIN &&
        !library_commands_scan(new_places, result.destination, &scanned))
        return NULL;
    size_t charts = result.kind == INSTALL_SONG_FOLDER ? scanned.added : result.charts;
    return json_pack("{s:o, s:s, s:I, s:I, s:I, s:o}", "file", output_string(path), "kind",
                     install_kind_name(result.kind), "charts", (json_int_t)charts, "skins",
                     (json_int_t)result.skins, "new_files", (json_int_t)result.new_files,
                     "destination", output_string(result.destination));
}

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(Settings) settings = library_commands_load_settings();
    g_autoptr(json_t) rows = json_array();
    Status status = STATUS_DONE;
    for (char **path = invocation->arguments; *path != NULL; path++) {
        g_autoptr(json_t) row = install(settings, *path, invocation->json);
        if (row == NULL)
            status = STATUS_FAILED;
        else if (invocation->json)
            output_record(row, true);
        else
            json_array_append(rows, row);
    }
    library_commands_print(rows, false);
    return status;
}

const Command install_command = {
    .name = "install",
    .arguments = "ARCHIVE…",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .summary = "Install songs, extra charts, skins or stages from archives, folders or files",
    .example = "install ~/Downloads/pack.zip",
    .run = run,
};
