#include "commands/output_guard.h"

#include "base/error.h"
#include "base/io/file_draft.h"
#include "base/io/file_identity.h"
#include "base/io/files.h"
#include "base/io/own_data.h"
#include "commands/output.h"
#include "commands/stage/stage_seal.h"
#include "rules/recording/input_script.h"
#include "shmup/stage.h"

#include <glib/gstdio.h>

enum { HEAD_BYTES = 1024 };

static bool holds_keys(const char *path) {
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(GArray) events = input_script_load(path, ignored);
    return events && events->len > 0; // a chart would read as nothing but comments
}

static const struct {
    const char *name;
    const char *opening; // a regular expression over the first bytes
    bool (*is_one)(const char *path);
} KINDS[] = {
    [WRITES_RENDER] = {"a WAV file", .opening = "^RIFF....WAVE"},
    [WRITES_PICTURE] = {"a PNG picture", .opening = "^\\x89PNG\\r\\n"},
    [WRITES_REPORT] = {"an earlier report", .opening = "^<!DOCTYPE html>.*<title>Beatfall "},
    [WRITES_KEYS] = {"a file of keys", .is_one = holds_keys},
    [WRITES_STAGE] = {"a generated stage", .is_one = stage_seal_was_generated},
    [WRITES_BACKUP] = {"an earlier backup", .opening = "^SQLite format 3"},
};

static bool opens_with(const char *path, const char *pattern) {
    FILE *file = g_fopen(path, "rb");
    if (!file)
        return false;
    char head[HEAD_BYTES];
    size_t size = fread(head, 1, sizeof head, file);
    (void)fclose(file);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    return g_regex_match_full(regex, head, (gssize)size, 0, 0, NULL, NULL);
}

static bool check_kind(const char *path, OutputKind kind, const CommandInputs *inputs,
                       GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || status.st_size == 0) {
        // The library would take the new file for a broken one of those.
        bool is_chart = chart_has_extension(path);
        if (is_chart || (stage_has_extension(path) && kind != WRITES_STAGE))
            return error_set(error, ERROR_BAD_INPUT, "that names a %s, not %s",
                             is_chart ? "chart" : "stage", KINDS[kind].name);
        return true;
    }
    if (KINDS[kind].opening ? !opens_with(path, KINDS[kind].opening) : !KINDS[kind].is_one(path))
        return error_set(error, ERROR_BAD_INPUT, "the file exists, and is not %s",
                         KINDS[kind].name);
    return kind != WRITES_STAGE || stage_seal_check(path, inputs->chart_flags, error);
}

// What --force overrides.
static bool check_loss(const char *path, OutputKind kind, const CommandInputs *inputs,
                       GError **error) {
    if (kind == WRITES_SKIN_FOLDER || file_draft_is_stream(path))
        return true;
    g_autofree char *real = file_real_path(path);
    g_autofree char *reader = command_inputs_reader_of(inputs, real);
    if (reader && file_is_same(reader, real))
        return error_set(error, ERROR_BAD_INPUT, "the command reads this file");
    if (reader)
        return error_set(error, ERROR_BAD_INPUT, "%s uses this file", reader);
    return check_kind(real, kind, inputs, error);
}

static bool check_place(const char *path, OutputKind kind, GError **error) {
    if (*path == '\0')
        return error_set(error, ERROR_BAD_INPUT, "the name of the file to write is empty");
    if (own_data_includes(path))
        return error_set(error, ERROR_BAD_INPUT,
                         "the game keeps its own data there; choose another name");
    bool is_folder =
        g_file_test(path, G_FILE_TEST_IS_DIR) || G_IS_DIR_SEPARATOR(path[strlen(path) - 1]);
    if (is_folder && kind != WRITES_SKIN_FOLDER)
        return error_set(error, ERROR_BAD_INPUT, "is a folder, not a file");
    if (kind == WRITES_BACKUP && file_draft_is_stream(path)) // SQLite writes only files
        return error_set(error, ERROR_BAD_INPUT, "is a pipe or a device, not a file");
    return true;
}

bool output_guard_allows(const Invocation *invocation, const char *path, OutputKind kind,
                         const CommandInputs *inputs) {
    g_assert(invocation->command->writes_files);
    g_autoptr(GError) error = NULL;
    bool is_possible = check_place(path, kind, &error);
    if (is_possible && (invocation->force ||
                        check_loss(path, kind, inputs ? inputs : &(CommandInputs){0}, &error)))
        return true;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    diagnostics_error(diagnostics, (Place){.file = *path ? path : NULL}, "%s%s", error->message,
                      is_possible ? "; choose another name, or add --force" : "");
    output_failed_file(path, diagnostics, invocation->json);
    return false;
}
