#include "base/error.h"
#include "chart/chart.h"
#include "chart/encoding_choices.h"
#include "commands/library/library_commands.h"
#include "commands/output.h"
#include "screens/library_setup.h"

// With an encoding a chart may be named too, and is not added to the song folders.
static bool take_path(Settings *settings, const char *path, const char *encoding, GError **error) {
    if (encoding == NULL)
        return library_setup_add_folder(settings, path, error);
    g_autofree char *real = library_real_path(path);
    bool is_chart = chart_has_extension(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    if (!is_chart && !g_file_test(real, G_FILE_TEST_IS_DIR))
        return error_set(error, ERROR_NOT_FOUND, "no such folder or chart");
    return (is_chart || library_setup_add_folder(settings, path, error)) &&
           encoding_choices_set(is_chart ? path : real, ENCODING_FOR_ALL, encoding, error);
}

static Status run(Invocation *invocation) {
    g_autofree char *encoding = NULL;
    const GOptionEntry entries[] = {
        {"encoding", 0, 0, G_OPTION_ARG_STRING, &encoding,
         "Remember the encoding of these folders or charts, such as CP949; auto forgets it",
         "NAME"},
        {0},
    };
    if (!command_parse(invocation, entries))
        return STATUS_USAGE;
    if (encoding != NULL && invocation->argument_count == 0)
        return command_usage_error(invocation, "--encoding needs the folders or charts it is for");
    if (encoding != NULL && !encoding_choices_accept(encoding))
        return command_usage_error(
            invocation, "cannot scan in '%s'; try CP932, CP949, GBK, Big5, CP1252, UTF-8 or auto",
            encoding);
    Status status = STATUS_DONE;
    g_autoptr(Settings) settings = library_commands_load_settings();
    for (char **folder = invocation->arguments; *folder != NULL; folder++) {
        g_autoptr(GError) error = NULL;
        if (!take_path(settings, *folder, encoding, &error))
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
